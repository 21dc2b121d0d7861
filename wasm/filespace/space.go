// Package filespace finds a file by its name for any tool: among the chat's own, which were attached or made by a run,
// and then in the workspace.
package filespace

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/daemon/agentd"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
	"outrigger/wasm/workspace"
)

const maxListed = 50

// Store is the browser's store of files, and its readers and writers of documents.
type Store interface {
	ReadFile(id string) ([]byte, error)
	// ReadPart returns the bytes of a stored file from one offset up to another.
	ReadPart(id string, from, to int) ([]byte, error)
	WriteFile(name, mediaType string, data []byte) (events.File, error)
	DeleteFile(id string)
	ReadStored(file events.File) (wire.Document, error)
	ConvertTable(id string, task wire.TableTask) (wire.Converted, error)
	DrawPage(id string, page int) (wire.DrawnPage, error)
}

// Space is every file that a tool can name.
type Space struct {
	Store
	Workspaces workspace.Workspaces

	lastText atomic.Pointer[storedText]
}

// Named is where a name leads. Its methods that take a context are for while the chat is unlocked.
type Named struct {
	// File is the chat's. It is nil if the name is left to the workspace.
	File *events.File
	// Made is the result that added it, or nil if the user did.
	Made *events.Result

	space     *Space
	name      string
	chatFiles []events.File
	workspace workspace.Workspace
	daemon    string
}

// Find resolves a name without waiting. Whether the workspace has such a file shows once the gate has let the call in.
func (s *Space) Find(r run.Handle, name string) Named {
	state, address := r.State(), r.Settings().ActiveDaemon
	named := Named{space: s, name: name, chatFiles: state.Attachments}
	// With the file tools switched off, no other tool is a way into the workspace.
	if run.MayUseNamed(r, catalog.AgentFile) {
		if files, err := s.Workspaces.At(address); err == nil {
			named.workspace, named.daemon = files, address
		}
	}
	copies := Copies(state, name)
	if len(copies) == 0 {
		return named
	}
	latest := copies[len(copies)-1]
	if named.workspace != nil && rewritten(state, latest, address) {
		return named
	}
	return s.Of(state, latest)
}

// Of returns one of the chat's own files.
func (s *Space) Of(state *chat.State, file events.File) Named {
	return Named{File: &file, Made: MadeBy(state, file), space: s, name: file.Name}
}

// Copies returns the chat's files of that name, oldest first. Another letter case will do if it fits only one name.
func Copies(state *chat.State, name string) []events.File {
	if exact := state.AttachmentsNamed(name); len(exact) > 0 {
		return exact
	}
	alike := slices.DeleteFunc(slices.Clone(state.Attachments), func(file events.File) bool { return !strings.EqualFold(file.Name, name) })
	if slices.ContainsFunc(alike, func(file events.File) bool { return file.Name != alike[0].Name }) {
		return nil
	}
	return alike
}

// MadeBy returns the result that added the file to the chat, or nil if it is an attachment.
func MadeBy(state *chat.State, file events.File) *events.Result {
	for _, event := range slices.Backward(state.Events) {
		if event.Result != nil && holds(event.Result.Made, file) {
			return event.Result
		}
	}
	return nil
}

// rewritten reports whether the chat has since written its own text under the file's name in the workspace.
func rewritten(state *chat.State, file events.File, address string) bool {
	for _, event := range slices.Backward(state.Events) {
		result := event.Result
		if event.Message != nil && holds(event.Message.Attachments, file) || result != nil && holds(result.Made, file) {
			break
		}
		if result == nil || result.File == nil || result.File.File.Daemon != address {
			continue
		}
		call := state.Calls[result.Call]
		if args, err := catalog.Builtin.Find(catalog.AgentFile).Check(call.Args); err == nil && path.Clean(args.String("path")) == file.Name {
			return !call.Undone && result.File.SHA256 != "" && result.File.Undoes == "" && args.String("from") == ""
		}
	}
	return false
}

// Name is the file's own, without any folder.
func (n Named) Name() string {
	if n.File != nil {
		return n.name
	}
	return n.name[strings.LastIndexAny(n.name, `/\`)+1:]
}

// OnDisk reports whether the name leads to agentd, whose files are a scope that the user must grant.
func (n Named) OnDisk() bool { return n.File == nil && n.daemon != "" }

// AimRead tells the gate that the call's reply holds the file's text. That of a file which a run made counts as read already.
func (n Named) AimRead(a *run.Attempt) (err error) {
	a.Rule.Quotes = ""
	switch {
	case n.Made != nil:
		a.Result.Source = origin(n.Made)
	case n.File != nil:
		a.Rule.Quotes = catalog.Attachments
	case n.workspace != nil:
		a.Rule.OnWorkspace, a.Result.Source = true, catalog.BrowserFiles.Scope()
		if n.OnDisk() {
			_, err = agentd.Aim(n.space.Workspaces.Link, a, n.daemon)
		}
	}
	return err
}

// AimSend tells the gate that the call hands the file over.
func (n Named) AimSend(a *run.Attempt) {
	switch {
	case n.Made != nil:
		a.Carries = append(a.Carries, n.Made.Private...)
	case n.File != nil:
		a.Carries = append(a.Carries, catalog.Attachments.Scope())
	case n.OnDisk():
		a.Scopes, a.Carries = append(a.Scopes, catalog.Files.Scope()), append(a.Carries, catalog.Files.Scope())
	case n.workspace != nil:
		a.Carries = append(a.Carries, catalog.BrowserFiles.Scope())
	}
}

// origin is the place that a made file's values came from: a download's own site, or else its page's. Those that a
// script wrote have theirs from its reads.
func origin(made *events.Result) string {
	page := gate.ScopeOf(made.URL)
	switch others := slices.DeleteFunc(slices.Clone(made.Private), func(scope string) bool { return scope == page }); {
	case len(others) == 1:
		return others[0]
	case len(others) == 0 && page != "":
		return page
	default:
		return catalog.BrowserFiles.Scope()
	}
}

// Stat returns the file's name, type and size. Only one of the chat's has an ID.
func (n Named) Stat(ctx context.Context) (events.File, error) {
	if n.File != nil {
		return *n.File, nil
	}
	if n.workspace == nil {
		return events.File{}, n.missing()
	}
	switch info, err := n.workspace.Stat(ctx, n.name); {
	case daemon.Is(err, api.CodeNotFound):
		return events.File{}, n.missing()
	case err != nil:
		return events.File{}, run.Failure("%s", agentd.Reason(err))
	case info.IsDirectory:
		return events.File{}, run.Failure("%.255q is a folder. Name a file in it.", n.name)
	case info.Size > api.MaxFileBytes:
		return events.File{}, run.Failure("%.255q is over %d MB, which is too large.", n.name, api.MaxFileBytes>>20)
	default:
		return events.File{Name: info.Name, Type: info.MimeType, Size: int(info.Size)}, nil
	}
}

// missing names the chat's files, whose names a site may have chosen. To list the workspace would be to read it.
func (n Named) missing() error {
	var names []string
	for _, file := range slices.Backward(n.chatFiles) {
		if name := chat.Clip(file.Name, 255); len(names) < maxListed && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	said := fmt.Sprintf("there is no file named %.255q.", n.name)
	if n.workspace != nil {
		said += fmt.Sprintf(" %s lists the workspace.", catalog.AgentFile)
	}
	if len(names) == 0 {
		return run.Failure("%s This chat has none of its own.", said)
	}
	return run.Failure("%s This chat has these:\n%s", said, chat.AsData(chat.Lines(names...)))
}

// Bytes returns the file's content.
func (n Named) Bytes(ctx context.Context) (data []byte, err error) {
	if n.File != nil {
		if data, err = n.space.ReadFile(n.File.ID); err != nil {
			return nil, n.Gone()
		}
		return data, nil
	}
	if _, err = n.Stat(ctx); err != nil {
		return nil, err
	}
	if data, err = n.workspace.Download(ctx, n.name); err != nil {
		return nil, run.Failure("%s", agentd.Reason(err))
	}
	return data, nil
}

// Gone is the error for one of the chat's files that the browser has lost.
func (n Named) Gone() error {
	if n.Made != nil {
		return run.Failure("%.255q is no longer stored. Make or download it again.", n.name)
	}
	return run.Failure("%.255q is no longer stored. Ask the user to attach it again.", n.name)
}

// Stored returns the file in the browser's store. One from the workspace is there until release is called.
func (n Named) Stored(ctx context.Context) (file events.File, release func(), err error) {
	if n.File != nil {
		if _, err := n.space.ReadPart(n.File.ID, 0, 0); err != nil {
			return file, nil, n.Gone()
		}
		return *n.File, func() {}, nil
	}
	if file, err = n.Stat(ctx); err != nil {
		return file, nil, err
	}
	data, err := n.Bytes(ctx)
	if err != nil {
		return file, nil, err
	}
	if file, err = n.space.WriteFile(file.Name, file.Type, data); err != nil {
		return file, nil, brokeOff(err)
	}
	return file, func() { n.space.DeleteFile(file.ID) }, nil
}

func brokeOff(err error) error {
	return run.Failure("the browser could not do that.\n%s", chat.AsData(chat.Clip(err.Error(), run.ReasonRunes)))
}

func holds(files []events.File, file events.File) bool {
	return slices.ContainsFunc(files, func(other events.File) bool { return other.ID == file.ID && other.Name == file.Name })
}
