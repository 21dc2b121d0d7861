package attachments

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/filespace"
	"outrigger/wasm/offer"
	"outrigger/wasm/run"
)

// Reader is the handler of read_attachment.
type Reader struct {
	Files *filespace.Space
}

// Contribution offers the tool once the chat has a file with text, or a run has made one.
var Contribution = offer.Contribution{
	Standing: func(r run.Handle) catalog.Catalog {
		return offeredFor(r, func(file events.File) bool { return file.TextID != "" })
	},
	Current: func(_ context.Context, r run.Handle) catalog.Catalog {
		return offeredFor(r, func(file events.File) bool { return filespace.MadeBy(r.State(), file) != nil })
	},
}

func offeredFor(r run.Handle, fits func(events.File) bool) catalog.Catalog {
	if !slices.ContainsFunc(r.State().Attachments, fits) {
		return nil
	}
	return run.Usable(r, catalog.ReadAttachment)
}

// Aim implements run.Handler.
func (f Reader) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	args := attachmentArgs{Name: a.Args.String("name"), Cursor: a.Args.Int("cursor")}
	named, copies := f.Files.Find(r, args.Name), filespace.Copies(r.State(), args.Name)
	args.Copy = cmp.Or(1+slices.IndexFunc(copies, func(file events.File) bool { return file.ID == a.Args.String("id") }), a.Args.Int("copy"))
	switch {
	case len(copies) == 0:
		args.Copy = 0
	case args.Copy < 0 || args.Copy > len(copies):
		return nil, run.Failure("copy must be from 1 to %d.", len(copies))
	case args.Copy > 0:
		named = f.Files.Of(r.State(), copies[args.Copy-1])
	case named.File != nil:
		args.Copy = len(copies)
	}
	return reading{f, named, args}, named.AimRead(a)
}

// Exempts implements run.Exempter: no tool switch keeps the user from handing over a file.
func (Reader) Exempts(_ run.Handle, call *chat.Call) bool { return call.IsBrought() }

type attachmentArgs struct {
	Name   string `json:"name"`
	Copy   int    `json:"copy,omitempty"`
	Cursor int    `json:"cursor,omitempty"`
}

// reading is one call.
type reading struct {
	Reader
	named filespace.Named
	args  attachmentArgs
}

// Run implements run.Step.
func (f reading) Run(ctx context.Context, r run.Handle, a *run.Attempt) (reply run.Reply, err error) {
	page, sees := a.Args.Int("pdfPage"), r.ShowsImages() && !a.Call.ByScript
	if page == 0 {
		if reply, err = f.part(ctx, r, a); err != nil || !strings.Contains(reply.Data, wire.ScanMark) {
			return reply, err
		}
	}
	ctx, cancel := run.InToolTime(ctx, r)
	defer cancel()
	r.Waiting(func() {
		if page == 0 {
			reply = f.Files.WithScan(ctx, reply, f.named.Stored, sees)
		} else {
			reply, err = f.Files.PDFPage(ctx, f.named.Stored, page, sees)
		}
	})
	return reply, err
}

// part returns the text from the call's cursor that fits in a reply, or the file's picture.
func (f reading) part(ctx context.Context, r run.Handle, a *run.Attempt) (_ run.Reply, err error) {
	heading, args := fmt.Sprintf("%q", chat.Clip(f.named.Name(), 255)), f.args
	var document wire.Document
	var size int
	attached := f.named.File != nil && f.named.Made == nil
	if attached {
		document.PictureID, document.Gaps, size = f.named.File.PictureID, f.named.File.Gaps, f.named.File.TextSize
	} else {
		ctx, cancel := run.InToolTime(ctx, r)
		defer cancel()
		r.Waiting(func() { document, err = f.named.Read(ctx) })
		size = len(document.Text)
	}
	switch {
	case err != nil:
		return run.Reply{}, err
	case document.PictureID != "":
		return run.Reply{Text: heading + " is an image.", Image: &events.File{ID: document.PictureID, Name: f.named.Name(), Type: "image/jpeg"}}, nil
	case attached && f.named.File.TextID == "":
		return run.Reply{}, run.Failure("%s %s.", heading, onlyUploaded(*f.named.File))
	case size == 0:
		return run.Reply{Text: heading + " is empty."}, nil
	case args.Cursor < 0 || args.Cursor >= size:
		return run.Reply{}, run.Failure("the cursor must be from 0 to %d.", size-1)
	}
	var part []byte
	if ahead := args.Cursor + a.Page*budget.ReadAheadBytes; !attached {
		part = []byte(document.Text[args.Cursor:min(ahead, size)])
	} else if part, err = f.Files.ReadPart(f.named.File.TextID, args.Cursor, ahead); err != nil {
		return run.Reply{}, f.named.Gone()
	}
	// Either end may fall inside a character.
	for len(part) > 0 && !utf8.RuneStart(part[0]) {
		part, args.Cursor = part[1:], args.Cursor+1
	}
	page := r.Counter().FirstPage(strings.ToValidUTF8(string(part), ""), a.Page)
	reply := run.Reply{Text: heading + ":", Data: page, Partial: len(page) < size, Gaps: document.Gaps}
	if args.Cursor += len(page); args.Cursor < size {
		reply.Hint = fmt.Sprintf("Read to byte %d of %d. For more, call %s %s.", args.Cursor, size, catalog.ReadAttachment, plainjson.Of(args))
	}
	return reply, nil
}
