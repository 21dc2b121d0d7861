package files

import (
	"context"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"outrigger/agentd/control"
	"outrigger/agentd/folders"
	"outrigger/shared/daemon"
)

// viewable are the kinds of file that a system shows. Others it might run.
var viewable = []string{".html", ".htm", ".svg", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".txt", ".md"}

func (f *service) open(ctx context.Context, request daemon.PathRequest) (daemon.OpenReply, error) {
	return at(ctx, f, "open", request.Path, f.Folders.Resolve, func(place *folders.Place) (daemon.OpenReply, error) {
		reply := daemon.OpenReply{Path: place.Path, Platform: control.Platform()}
		file, _, err := openFile(spot(place), place.Path)
		if err != nil {
			return reply, err
		}
		file.Close()
		if !slices.Contains(viewable, strings.ToLower(filepath.Ext(place.Path))) {
			return reply, daemon.Fail(daemon.CodeDenied, "Only these kinds of file are opened: %s.", "只能打开以下类型的文件：%s。", strings.Join(viewable, " "))
		}
		if err := show(place.Path); err != nil {
			return reply, daemon.Fail(daemon.CodeInternal, "The system could not open %s (%v). Download it instead.", "系统无法打开 %s（%v）。请改为下载。", place.Path, err)
		}
		return reply, nil
	})
}

// show waits only for a quick failure: xdg-open may last as long as the program that it starts.
func show(path string) error {
	opener := exec.Command("xdg-open", path)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", path)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", path)
	}
	ended := make(chan error, 1)
	go func() { ended <- opener.Run() }()
	select {
	case err := <-ended:
		return err
	case <-time.After(2 * time.Second):
		return nil
	}
}
