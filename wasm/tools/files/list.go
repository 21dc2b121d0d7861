package files

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/wasm/run"
	"outrigger/wasm/workspace"
)

// pageOf shows what fits of a list, from the cursor on.
func (f fileTool) pageOf(heading string, lines []string) run.Reply {
	from := min(max(f.Args.Int("cursor"), 0), len(lines))
	text := strings.Join(lines[from:min(len(lines), from+f.Page)], "\n")
	page := f.counter.FirstPage(text, f.Page)
	if end := strings.LastIndexByte(page, '\n'); end > 0 && page != text {
		page = page[:end]
	}
	reply := run.Reply{Text: heading, Data: page}
	if next := from + strings.Count(page, "\n") + 1; next < len(lines) {
		reply.Partial, reply.Hint = true, fmt.Sprintf("For more, call again with cursor %d.", next)
	}
	return reply
}

func moment(millis int64) string { return time.UnixMilli(millis).Format("2006-01-02 15:04") }

func entryLine(name, kind string, size, mtime int64) string {
	if kind == api.TypeDirectory {
		return name + "/"
	}
	return fmt.Sprintf("%s | %d B | %s", name, size, moment(mtime))
}

func (f fileTool) list(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	folder, err := files.List(ctx, cmp.Or(f.Args.String("path"), "."))
	var lines []string
	for _, entry := range folder.Entries {
		lines = append(lines, entryLine(entry.Name, entry.Type, entry.Size, entry.Mtime))
	}
	return f.pageOf(fmt.Sprintf("%s has %s entries.", f.name(folder.Path), count(len(lines), folder.Truncated)), lines), err
}

func count(found int, more bool) string {
	if more {
		return fmt.Sprint("more than ", found)
	}
	return fmt.Sprint(found)
}

func (f fileTool) listTrash(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	trash, err := files.ListTrash(ctx)
	hours, kind := f.Args.Int("hours"), f.Args.String("type")
	var lines []string
	for _, entry := range trash.Entries {
		if hours > 0 && time.Since(time.UnixMilli(entry.DeletedAt)).Hours() > float64(hours) || kind != "" && entry.IsDir != (kind == api.TypeDirectory) {
			continue
		}
		how := "deleted"
		if entry.Overwritten {
			how = "overwritten"
		} else if entry.IsDir {
			how = "folder, deleted"
		}
		lines = append(lines, fmt.Sprintf("%s | %s | %s %s", entry.ID, entry.OriginalPath, how, moment(entry.DeletedAt)))
	}
	return f.pageOf(fmt.Sprintf("In the trash: %d. Each line starts with its trashId.", len(lines)), lines), err
}
