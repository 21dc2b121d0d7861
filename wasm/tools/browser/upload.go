package browser

import (
	"context"
	"errors"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/filespace"
	"outrigger/wasm/run"
)

// upload is a file_upload of a file that has a name, in the chat or in the workspace.
type upload struct {
	*Tools
	named filespace.Named
}

func (t *Tools) aimUpload(r run.Handle, a *run.Attempt) run.Step {
	named := t.Files.Find(r, a.Args.String("fileName"))
	// "" is an empty file only where no file can be meant: models also send it for what they leave out.
	if content, given := a.Args["fileContent"].(string); content != "" || given && named.File == nil && len(r.State().FileCalls) == 0 {
		return t
	}
	named.AimSend(a)
	return upload{t, named}
}

// Prepare implements run.Preparer.
func (u upload) Prepare(ctx context.Context, r run.Handle, a *run.Attempt) (err error) {
	file := events.File{Name: u.named.Name()}
	// Even that a file is missing is not told before the user has let the chat into their files.
	if !u.named.OnDisk() || r.Gate(a.Call).MayRead(catalog.Files.Scope()) {
		limited, cancel := run.InToolTime(ctx, r)
		defer cancel()
		if r.Waiting(func() { file, err = u.named.Stat(limited) }); err != nil {
			return err
		}
	}
	a.File = &file
	return u.Tools.Prepare(ctx, r, a)
}

// Run implements run.Step.
func (u upload) Run(ctx context.Context, r run.Handle, a *run.Attempt) (_ run.Reply, err error) {
	limited, cancel := run.InToolTime(ctx, r)
	defer cancel()
	var file events.File
	var release func()
	r.Waiting(func() { file, release, err = u.named.Stored(limited) })
	if verdict, ok := errors.AsType[run.Verdict](err); ok {
		// An error of a tool in the browser would mean that the outcome is unknown.
		return run.Reply{Failed: true, Text: strings.TrimPrefix(verdict.Text, "Error: ")}, nil
	}
	defer release()
	a.File = &file
	return u.Tools.Run(ctx, r, a)
}
