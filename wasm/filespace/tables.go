package filespace

import (
	"context"
	"encoding/json"
	"errors"
	"path"
	"strings"

	"outrigger/shared/lazy"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

var (
	// binaryName is a format that text is not. extension/documents/write.ts has the same list.
	binaryName    = lazy.Regexp(`(?i)\.(xls[xmb]?|ods|numbers|docx?|odt|pptx?|odp|pdf|epub|png|jpe?g|gif|webp|bmp|ico|avif|zip|gz|7z|mp3|mp4|wav)$`)
	separatedName = lazy.Regexp(`(?i)\.[ct]sv$`)
	tableName     = lazy.Regexp(`(?i)\.([ct]sv|json|xls[xmb]?|ods)$`)
	// maybeFormula finds every cell that could be one. The writer decides.
	maybeFormula = lazy.Regexp(`(^\x{feff}?|[\r\n,;|\t])["\s]*[-=+@]`)
)

// Rows returns the JSON of the file's rows.
func (n Named) Rows(ctx context.Context, sheet string) (rows []byte, read wire.Converted, err error) {
	return n.convert(ctx, wire.TableTask{To: "rows", Sheet: sheet})
}

// Batch reads the file as the batch form does. Its header is found by the parameters' names.
func (n Named) Batch(ctx context.Context, parameters []string, sheet, encoding string) (batch wire.BatchSheet, note string, _ error) {
	encoded, read, err := n.convert(ctx, wire.TableTask{To: "batch", Sheet: sheet, Encoding: encoding, Parameters: parameters})
	if err == nil {
		err = json.Unmarshal(encoded, &batch)
	}
	return batch, read.Note, err
}

func (n Named) convert(ctx context.Context, task wire.TableTask) (encoded []byte, read wire.Converted, err error) {
	file, release, err := n.Stored(ctx)
	if err != nil {
		return nil, read, err
	}
	defer release()
	if task.Name = file.Name; file.TextID != "" && !binaryName().MatchString(file.Name) {
		file.ID = file.TextID
	}
	switch read, err = n.space.ConvertTable(file.ID, task); {
	case err != nil:
		return nil, read, brokeOff(err)
	case read.File == nil:
		return nil, read, &UnreadRows{name: n.name, why: read.Refused}
	}
	encoded, err = n.space.take(read)
	return encoded, read, err
}

// UnreadRows is why a file has no rows, which may quote it.
type UnreadRows struct{ name, why string }

func (u *UnreadRows) Error() string { return u.why }

// take returns a conversion's bytes, which are then no longer stored.
func (s *Space) take(converted wire.Converted) ([]byte, error) {
	defer s.DeleteFile(converted.File.ID)
	data, err := s.ReadFile(converted.File.ID)
	if err != nil {
		return nil, brokeOff(err)
	}
	return data, nil
}

// write stores the file that the name calls for, from the stored JSON of text or rows.
func (s *Space) write(name, from string) (wire.Converted, error) {
	written, err := s.ConvertTable(from, wire.TableTask{To: "file", Name: name})
	switch {
	case err != nil:
		return written, brokeOff(err)
	case written.File == nil:
		return written, run.Failure("no file was made. %s", written.Refused)
	default:
		return written, nil
	}
}

func (s *Space) writeJSON(name string, content []byte) (wire.Converted, error) {
	from, err := s.WriteFile("", "", content)
	if err != nil {
		return wire.Converted{}, brokeOff(err)
	}
	defer s.DeleteFile(from.ID)
	return s.write(name, from.ID)
}

// NeedsWriter reports whether text under that name may have to be stored as other bytes than its own.
func NeedsWriter(name, text string) bool {
	return binaryName().MatchString(name) || separatedName().MatchString(name) && maybeFormula().MatchString(text)
}

// Encode returns text as the file that the name calls for, and what the model should know of that.
func (s *Space) Encode(name, text string) (data []byte, note string, _ error) {
	return s.encode(name, plainjson.Of(text))
}

func (s *Space) encode(name string, content []byte) (data []byte, note string, _ error) {
	written, err := s.writeJSON(name, content)
	if err != nil {
		return nil, "", err
	}
	data, err = s.take(written)
	return data, written.Note, err
}

// As returns the file's content for a copy under another name. A table changes its format with its ending.
func (n Named) As(ctx context.Context, name string) (data []byte, note string, _ error) {
	switch {
	case strings.EqualFold(path.Ext(name), path.Ext(n.name)):
	case tableName().MatchString(name) && tableName().MatchString(n.name):
		rows, read, err := n.Rows(ctx, "")
		if unread, ok := errors.AsType[*UnreadRows](err); ok {
			return nil, "", run.Failure("%.255q cannot be read as rows, so keep its ending.", unread.name)
		} else if err != nil {
			return nil, "", err
		}
		data, note, err = n.space.encode(name, rows)
		return data, chat.Lines(read.Note, note), err
	case binaryName().MatchString(name) && path.Ext(n.name) != "":
		return nil, "", run.Failure("a copy does not change a file's format. End the name in %.20q.", path.Ext(n.name))
	}
	data, err := n.Bytes(ctx)
	return data, "", err
}
