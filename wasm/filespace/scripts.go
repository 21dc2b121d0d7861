package filespace

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/mask"
	"outrigger/wasm/run"
)

const maxNameBytes = 255

// Handlers returns those of the tools behind a script's files.read, files.rows and files.write.
func (s *Space) Handlers() run.Handlers {
	return run.Handlers{catalog.ReadFile: reader{s}, catalog.WriteFile: run.Func(s.writeFile)}
}

type reader struct{ *Space }

// Aim implements run.Handler.
func (s reader) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	named := s.Find(r, a.Args.String("name"))
	return run.Func(func(ctx context.Context, r run.Handle, a *run.Attempt) (reply run.Reply, err error) {
		ctx, cancel := run.InToolTime(ctx, r)
		defer cancel()
		r.Waiting(func() { reply, err = named.value(ctx, a.Args) })
		return reply, err
	}), named.AimRead(a)
}

func (n Named) value(ctx context.Context, args catalog.Args) (run.Reply, error) {
	if args.String("as") != "rows" {
		text, err := n.Text(ctx)
		return run.Reply{Text: fmt.Sprintf("Read %d bytes of text.", len(text)), Value: plainjson.Of(text)}, err
	}
	json, read, err := n.Rows(ctx, args.String("sheet"))
	if unread, ok := errors.AsType[*UnreadRows](err); ok {
		return run.Reply{Failed: true, Text: fmt.Sprintf("%.255q cannot be read as rows.", unread.name), Data: unread.why}, nil
	}
	return run.Reply{Text: fmt.Sprintf("Read %d rows.", read.Rows), Hint: read.Note, Value: json}, err
}

func (s *Space) writeFile(_ context.Context, r run.Handle, a *run.Attempt) (_ run.Reply, err error) {
	name, from := strings.TrimSpace(a.Args.String("name")), a.Args.String("from")
	if strings.Trim(name, ".") == "" || len(name) > maxNameBytes || strings.ContainsAny(name, `/\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return run.Reply{}, run.Failure("give a name such as orders.csv, with no folder and at most %d bytes.", maxNameBytes)
	}
	var json []byte
	if r.Settings().Masking {
		if r.Waiting(func() { json, err = s.ReadFile(from) }); err != nil {
			return run.Reply{}, brokeOff(err)
		}
	}
	var written wire.Converted
	if mask.Holds(string(json)) {
		json = unmasked(r, json)
		r.Waiting(func() { written, err = s.writeJSON(name, json) })
	} else {
		r.Waiting(func() { written, err = s.write(name, from) })
	}
	if err != nil {
		return run.Reply{}, err
	}
	return run.Reply{
		Text:  fmt.Sprintf("Wrote %q, %d bytes.", name, written.File.Size),
		Hint:  written.Note,
		Value: plainjson.Of(map[string]any{"name": name, "size": written.File.Size, "rows": written.Rows}),
		Made:  []events.File{*written.File},
	}, nil
}

// unmasked puts the real values back, as the file is the user's and stays on this computer.
func unmasked(r run.Handle, json []byte) []byte {
	numbers := mask.Numbers{}
	for _, call := range r.State().Calls {
		if call.Result != nil {
			numbers.Note(string(call.Result.Value))
		}
	}
	return []byte(r.Vault().RestoreJSON(string(json), numbers))
}
