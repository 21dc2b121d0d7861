package filespace

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

var scanMark = lazy.Regexp(`(?m)^\[Page (\d{1,6}) ` + regexp.QuoteMeta(wire.ScanMark) + `\]$`)

// Source gives a file in the browser's store, where it stays until release is called. Named.Stored is one.
type Source func(ctx context.Context) (file events.File, release func(), err error)

// Lent stores bytes for a Source.
func (s *Space) Lent(name string, data []byte) (events.File, func(), error) {
	file, err := s.WriteFile(name, "", data)
	if err != nil {
		return file, nil, brokeOff(err)
	}
	return file, func() { s.DeleteFile(file.ID) }, nil
}

// PDFPage answers a call for one page of a PDF as a picture. It is for while the chat is unlocked.
func (s *Space) PDFPage(ctx context.Context, source Source, page int, sees bool) (none run.Reply, _ error) {
	if !sees {
		return none, run.Failure("%s", wire.ScansUnseen)
	}
	file, release, err := source(ctx)
	if err != nil {
		return none, err
	}
	defer release()
	switch drawn, err := s.DrawPage(file.ID, page); {
	case err != nil:
		return none, brokeOff(err)
	case drawn.Picture == nil:
		return none, run.Failure("%s", drawn.Refused)
	default:
		return run.Reply{Text: fmt.Sprintf("The picture is page %d.", page), Image: drawn.Picture}, nil
	}
}

// WithScan adds to a part of a PDF's text the first scanned page that it names, and the way to see the others.
// A result holds one picture, which keeps a long scan within the token budget.
func (s *Space) WithScan(ctx context.Context, reply run.Reply, source Source, sees bool) run.Reply {
	marks := scanMark().FindAllStringSubmatch(reply.Data, 2)
	if len(marks) == 0 {
		return reply
	}
	hint := wire.ScansUnseen
	if sees {
		page, _ := strconv.Atoi(marks[0][1]) // it is all digits
		shown, err := s.PDFPage(ctx, source, page, sees)
		if reply.Image, hint = shown.Image, shown.Text; err != nil || len(marks) > 1 {
			hint = strings.TrimSpace(hint + " " + wire.ScansOnDemand)
		}
	}
	reply.Hint = chat.Lines(hint, reply.Hint)
	return reply
}
