package files

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/daemon"
	"outrigger/wasm/filespace"
	"outrigger/wasm/run"
	"outrigger/wasm/workspace"
)

// documentText is the text of the document that was read last, so that each of its pages does not parse it again.
type documentText struct {
	daemon string
	info   api.FileInfo
	read   wire.Document
}

func (f fileTool) read(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	stored := func(ctx context.Context) (events.File, func(), error) {
		info, data, err := fetchFile(ctx, files, f.Args.String("path"))
		if err != nil {
			return events.File{}, nil, err
		}
		return f.Space.Lent(info.Name, data)
	}
	if page := f.Args.Int("pdfPage"); page != 0 {
		return f.Space.PDFPage(ctx, stored, page, f.showsImages)
	}
	reply, err := f.readLines(ctx, files)
	return f.Space.WithScan(ctx, reply, stored, f.showsImages), err
}

func (f fileTool) readLines(ctx context.Context, files workspace.Workspace) (none run.Reply, err error) {
	first, last := max(f.Args.Int("startLine"), 1), f.Args.Int("endLine")
	if last > 0 && last < first {
		return none, run.Failure("endLine is before startLine.")
	}
	// A line takes a token at least, so no more than these could be shown.
	request := api.ReadRequest{Path: f.Args.String("path"), StartLine: first, EndLine: first + f.Page}
	if last > 0 {
		request.EndLine = min(request.EndLine, last)
	}
	var lines api.ReadReply
	var document wire.Document
	isDocument := workspace.IsDocument(request.Path)
	if !isDocument {
		lines, err = files.Read(ctx, request)
	}
	if isDocument || daemon.Is(err, api.CodeNotText) {
		if document, request.Path, err = f.readDocument(ctx, files); err != nil {
			return none, err
		}
		if document.PictureID != "" {
			return run.Reply{Text: f.name(request.Path) + " is an image.", Image: &events.File{ID: document.PictureID, Name: request.Path, Type: "image/jpeg"}}, nil
		}
		lines, err = workspace.ReadFrom([]byte(strings.ReplaceAll(document.Text, "\x00", "")), request)
	}
	switch {
	case err != nil:
		return none, err
	case lines.Size == 0:
		return run.Reply{Text: f.name(lines.Path) + " is empty."}, nil
	case first > lines.TotalLines:
		return none, run.Failure("the file has only %d lines.", lines.TotalLines)
	}
	reply := f.pageOfLines(lines, first, min(cmp.Or(max(last, 0), lines.TotalLines), lines.TotalLines))
	reply.Gaps = document.Gaps
	return reply, nil
}

// pageOfLines shows what fits of the lines from first to last. The cursor counts bytes of a line too long for one page.
func (f fileTool) pageOfLines(lines api.ReadReply, first, last int) run.Reply {
	firstLine, _, _ := strings.Cut(lines.Content, "\n")
	cursor := min(max(f.Args.Int("cursor"), 0), len(firstLine))
	rest := lines.Content[cursor:]
	page := f.counter.FirstPage(strings.ToValidUTF8(rest[:min(len(rest), f.Page*budget.ReadAheadBytes)], ""), f.Page)
	if end := strings.LastIndexByte(page, '\n') + 1; end > 0 && len(page) < len(rest) {
		page = page[:end]
	}
	through := first + strings.Count(strings.TrimSuffix(page, "\n"), "\n")
	reply := run.Reply{
		Text: fmt.Sprintf("%s, lines %d to %d of %d:", f.name(lines.Path), first, through, lines.TotalLines),
		Data: strings.TrimSuffix(page, "\n"), Partial: first > 1 || through < lines.TotalLines,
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
	info, err := files.Stat(ctx, f.Args.String("path"))
	if err != nil {
		return document, "", err
	}
	if info.IsDirectory {
		return document, "", run.Failure("that is a folder. List it instead.")
	}
	info.Atime = 0
	if last := f.lastDocument.Load(); last != nil && last.daemon == f.Destination && last.info == info {
		return last.read, info.Path, nil
	}
	_, data, err := fetchFile(ctx, files, info.Path)
	if err == nil {
		document, err = f.Documents.ReadDocument(info.Name, info.MimeType, data)
	}
	switch {
	case err != nil:
	case document.Unreadable != "":
		err = run.Failure("%s cannot be read: %s.", f.name(info.Path), filespace.Unreadable[document.Unreadable])
	case document.Text != "":
		f.lastDocument.Store(&documentText{f.Destination, info, document})
	}
	return document, info.Path, err
}
