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
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/offer"
	"outrigger/wasm/run"
)

// Reader is the handler of read_attachment.
type Reader struct {
	// ReadPart returns the bytes of a stored file from one offset up to another.
	ReadPart func(id string, from, to int) ([]byte, error)
}

// Contribution offers the tool once the chat has a file with text.
var Contribution = offer.Contribution{Standing: func(r run.Handle) catalog.Catalog {
	if !slices.ContainsFunc(r.State().Attachments, func(file events.File) bool { return file.TextID != "" }) {
		return nil
	}
	return run.Usable(r, catalog.ReadAttachment)
}}

// Aim implements run.Handler.
func (f Reader) Aim(run.Handle, *run.Attempt) (run.Step, error) {
	return run.Func(f.readAttachment), nil
}

// Exempts implements run.Exempter: no tool switch keeps the user from handing over a file.
func (Reader) Exempts(_ run.Handle, call *chat.Call) bool { return call.IsBrought() }

type attachmentArgs struct {
	Name   string `json:"name"`
	Copy   int    `json:"copy"`
	Cursor int    `json:"cursor,omitempty"`
}

func (f Reader) readAttachment(_ context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	copies := r.State().AttachmentsNamed(a.Args.String("name"))
	byID := 1 + slices.IndexFunc(copies, func(file events.File) bool { return file.ID == a.Args.String("id") })
	args := attachmentArgs{Name: a.Args.String("name"), Copy: cmp.Or(byID, a.Args.Int("copy"), len(copies)), Cursor: a.Args.Int("cursor")}
	if args.Copy < 1 || args.Copy > len(copies) {
		var names []string
		for _, file := range r.State().Attachments {
			names = append(names, file.Name)
		}
		return run.Reply{Failed: true, Text: fmt.Sprintf("There is no such attachment. This chat has %d.", len(names)), Data: chat.Lines(names...)}, nil
	}
	file := copies[args.Copy-1]
	heading := fmt.Sprintf("%q", chat.Clip(file.Name, 255))
	switch {
	case file.PictureID != "":
		return run.Reply{Text: heading + " is an image.", Image: &events.File{ID: file.PictureID, Name: file.Name, Type: "image/jpeg"}}, nil
	case file.TextID == "":
		return run.Reply{}, run.Failure("%s cannot be read, only uploaded.", heading)
	case args.Cursor < 0 || args.Cursor >= file.TextSize:
		return run.Reply{}, run.Failure("the cursor must be from 0 to %d.", file.TextSize-1)
	}
	page, end, err := f.textPage(r, file, args.Cursor, a.Page)
	if err != nil {
		return run.Reply{}, run.Failure("%s is no longer stored. Ask the user to attach it again.", heading)
	}
	reply := run.Reply{Text: heading + ":", Data: page, Partial: len(page) < file.TextSize}
	if args.Cursor = end; end < file.TextSize {
		reply.Hint = fmt.Sprintf("Read to byte %d of %d. For more, call %s %s.", end, file.TextSize, catalog.ReadAttachment, plainjson.Of(args))
	}
	return reply, nil
}

// textPage returns the file's text from the cursor that fits in tokens, and where the next page starts.
func (f Reader) textPage(r run.Handle, file events.File, cursor, tokens int) (page string, end int, err error) {
	part, err := f.ReadPart(file.TextID, cursor, cursor+tokens*budget.ReadAheadBytes)
	if err != nil {
		return "", 0, err
	}
	// Either end may fall inside a character.
	for len(part) > 0 && !utf8.RuneStart(part[0]) {
		part, cursor = part[1:], cursor+1
	}
	page = r.Counter().FirstPage(strings.ToValidUTF8(string(part), ""), tokens)
	return page, cursor + len(page), nil
}
