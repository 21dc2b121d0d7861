package terminal

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"outrigger/agentd/atomicfile"
	"outrigger/shared/daemon"
)

const maxNameBytes = 200

var (
	notInNames = regexp.MustCompile(`[\p{Cc}\p{Cf}/\\:*?"<>|]`)
	// deviceName is what Windows takes for a device, whatever its ending.
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)
)

// safeName makes a name that a site may have chosen into that of a plain, visible file, which no program takes for an option.
func safeName(name string) string {
	name = strings.TrimRight(strings.TrimLeft(notInNames.ReplaceAllString(name, "_"), ". -"), ". ")
	if len(name) > maxNameBytes {
		ending := fmt.Sprintf("%.10s", filepath.Ext(name))
		name = strings.TrimRight(strings.ToValidUTF8(name[:maxNameBytes-len(ending)], "")+ending, ". ")
	}
	if deviceName.MatchString(name) {
		return "_" + name
	}
	return cmp.Or(name, "file")
}

// saveFiles returns the paths of those that it saved.
func (j *Job) saveFiles(names []string) (paths []string, failures error) {
	if len(names) == 0 {
		return nil, nil
	}
	folder, err := filepath.Abs(cmp.Or(j.Folder, "outrigger-"+time.Now().Format("20060102-150405-")+j.run[:4]))
	if err == nil {
		err = os.MkdirAll(folder, 0o777)
	}
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for index, name := range names {
		var content bytes.Buffer
		err := j.pages(daemon.RunRequest{Verb: daemon.ReadRunFile, File: index}, func(part daemon.RunReply) error {
			_, err := content.Write(part.Data)
			return err
		})
		saved := ""
		if err == nil {
			saved, err = saveAsNew(root, safeName(name), content.Bytes())
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", name, err))
			continue
		}
		paths = append(paths, filepath.Join(folder, saved))
		if saved != safeName(name) {
			j.say(safeName(name) + " is there already, and is left as it is.")
		}
		j.say("Saved " + filepath.Join(folder, saved))
	}
	return paths, failures
}

// saveAsNew numbers a name that is taken. It never opens what is there, so it follows no link.
func saveAsNew(root *os.Root, name string, content []byte) (string, error) {
	ending := filepath.Ext(name)
	for free, number := name, 2; ; number++ {
		if _, err := atomicfile.Create(root, free, bytes.NewReader(content), 0o666); !errors.Is(err, fs.ErrExist) {
			return free, err
		}
		free = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, ending), number, ending)
	}
}
