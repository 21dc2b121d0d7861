package agent

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/daemon"
	"outrigger/wasm/workspace"
)

// documentName matches the files that are read by extension/documents even if their bytes pass for text.
var documentName = regexp.MustCompile(`(?i)\.(pdf|do[ct][xm]|xl[st][xm]?|xlsb|ods)$`)

var unreadable = map[string]string{
	"locked":   "it is locked with a password",
	"scan":     "it is a scan, with no text",
	"damaged":  "it is damaged",
	"long":     "it is too long",
	"empty":    "it has no text",
	"encoding": "its text is neither UTF-8 nor UTF-16",
	"old":      "it is in an old format of Word, and must be saved as .docx",
	"kind":     "it is not text, a document or an image",
}

// documentText is the text of the document that was read last, so that each of its pages does not parse it again.
type documentText struct {
	daemon string
	info   api.FileInfo
	text   string
}

func (f fileTool) read(ctx context.Context, files workspace.Workspace) (none wire.BrowserResult, err error) {
	first, last := max(f.args.Int("startLine"), 1), f.args.Int("endLine")
	if last > 0 && last < first {
		return none, failure("endLine is before startLine.")
	}
	// A line takes a token at least, so no more than these could be shown.
	request := api.ReadRequest{Path: f.args.String("path"), StartLine: first, EndLine: first + f.page}
	if last > 0 {
		request.EndLine = min(request.EndLine, last)
	}
	var lines api.ReadReply
	isDocument := documentName.MatchString(request.Path)
	if !isDocument {
		lines, err = files.Read(ctx, request)
	}
	if isDocument || daemon.Is(err, api.CodeNotText) {
		var document wire.Document
		if document, request.Path, err = f.readDocument(ctx, files); err != nil {
			return none, err
		}
		if document.PictureID != "" {
			return wire.BrowserResult{Text: f.name(request.Path) + " is an image.", Image: &events.File{ID: document.PictureID, Name: request.Path, Type: "image/jpeg"}}, nil
		}
		lines, err = workspace.ReadFrom([]byte(strings.ReplaceAll(document.Text, "\x00", "")), request)
	}
	switch {
	case err != nil:
		return none, err
	case lines.Size == 0:
		return wire.BrowserResult{Text: f.name(lines.Path) + " is empty."}, nil
	case first > lines.TotalLines:
		return none, failure("the file has only %d lines.", lines.TotalLines)
	}
	return f.pageOfLines(lines, first, min(cmp.Or(max(last, 0), lines.TotalLines), lines.TotalLines)), nil
}

// pageOfLines shows what fits of the lines from first to last. The cursor counts bytes of a line too long for one page.
func (f fileTool) pageOfLines(lines api.ReadReply, first, last int) wire.BrowserResult {
	firstLine, _, _ := strings.Cut(lines.Content, "\n")
	cursor := min(max(f.args.Int("cursor"), 0), len(firstLine))
	rest := lines.Content[cursor:]
	page := f.engine.Counter.FirstPage(strings.ToValidUTF8(rest[:min(len(rest), f.page*readAheadBytes)], ""), f.page)
	if end := strings.LastIndexByte(page, '\n') + 1; end > 0 && len(page) < len(rest) {
		page = page[:end]
	}
	through := first + strings.Count(strings.TrimSuffix(page, "\n"), "\n")
	reply := wire.BrowserResult{
		Text: fmt.Sprintf("%s, lines %d to %d of %d:", f.name(lines.Path), first, through, lines.TotalLines),
		Data: strings.TrimSuffix(strings.TrimPrefix(page, "\uFEFF"), "\n"), Partial: first > 1 || through < lines.TotalLines,
	}
	switch {
	case len(page) < len(rest) && !strings.HasSuffix(page, "\n"):
		reply.Partial, reply.Hint = true, fmt.Sprintf("The line goes on. For more, read with startLine %d and cursor %d.", first, cursor+len(page))
	case through < last:
		reply.Hint = fmt.Sprintf("For more, read with startLine %d.", through+1)
	}
	return reply
}

func (f fileTool) readDocument(ctx context.Context, files workspace.Workspace) (document wire.Document, path string, _ error) {
	info, err := files.Stat(ctx, f.args.String("path"))
	if err != nil {
		return document, "", err
	}
	if info.IsDirectory {
		return document, "", failure("that is a folder. List it instead.")
	}
	info.Atime = 0
	if last := f.engine.lastDocument.Load(); last != nil && last.daemon == f.Destination && last.info == info {
		return wire.Document{Text: last.text}, info.Path, nil
	}
	_, data, err := fetchFile(ctx, files, info.Path)
	if err == nil {
		document, err = f.engine.Browser.ReadDocument(info.Name, info.MimeType, data)
	}
	switch {
	case err != nil:
	case document.Unreadable != "":
		err = failure("%s cannot be read: %s.", f.name(info.Path), unreadable[document.Unreadable])
	case document.Text != "":
		f.engine.lastDocument.Store(&documentText{f.Destination, info, document.Text})
	}
	return document, info.Path, err
}

// pageOf shows what fits of a list, from the cursor on.
func (f fileTool) pageOf(heading string, lines []string) wire.BrowserResult {
	from := min(max(f.args.Int("cursor"), 0), len(lines))
	text := strings.Join(lines[from:min(len(lines), from+f.page)], "\n")
	page := f.engine.Counter.FirstPage(text, f.page)
	if end := strings.LastIndexByte(page, '\n'); end > 0 && page != text {
		page = page[:end]
	}
	reply := wire.BrowserResult{Text: heading, Data: page}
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

func (f fileTool) list(ctx context.Context, files workspace.Workspace) (wire.BrowserResult, error) {
	folder, err := files.List(ctx, cmp.Or(f.args.String("path"), "."))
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

func (f fileTool) listTrash(ctx context.Context, files workspace.Workspace) (wire.BrowserResult, error) {
	trash, err := files.ListTrash(ctx)
	hours, kind := f.args.Int("hours"), f.args.String("type")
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
