package files

import (
	"context"
	"slices"
	"strings"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/session"
	"outrigger/wasm/workspace"
)

// fileTime bounds the undoing or the comparing of one file.
const fileTime = time.Minute

var problemNoChange = i18n.Fail("no_change", "That change is no longer in the chat.", "该更改已不在对话中。")

// Undo takes back what a run did to files, latest first. A file that cannot be put back keeps its reason.
// The chat stays locked, so that no run starts on files that are half undone. unmasked gives it with the calls' real values.
func (t *Tools) Undo(s *session.Chat, ref wire.RunFiles, unmasked func() *chat.State) error {
	state := s.State()
	if state.Run.Active {
		return session.ErrRunning
	}
	if state.Changed[ref.Run] == nil {
		return problemNoChange
	}
	var toRetry []events.FileRef
	for _, file := range slices.Backward(state.Changed[ref.Run]) {
		// What this put back would be in the way of the next try of a later change to it, or to its folder.
		waits := slices.ContainsFunc(toRetry, func(later events.FileRef) bool { return overlap(later, file.File) })
		if file.Undone() || ref.ID != "" && ref.ID != file.ID() || waits {
			continue
		}
		if err := t.undoFile(s, ref.Run, history{file: file, unmasked: unmasked}); err != nil {
			return err
		}
		if problem := file.Reverted.Problem; !file.Undone() && (problem == nil || problem.Code != api.CodeChanged && problem.Code != api.CodeNotFound) {
			toRetry = append(toRetry, file.File)
		}
	}
	return nil
}

func overlap(a, b events.FileRef) bool {
	one, other := strings.ReplaceAll(a.Path, `\`, "/")+"/", strings.ReplaceAll(b.Path, `\`, "/")+"/"
	return a.Daemon == b.Daemon && (strings.HasPrefix(one, other) || strings.HasPrefix(other, one))
}

func (t *Tools) undoFile(s *session.Chat, run int, h history) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), fileTime)
	defer cancel()
	if h.files, err = t.Workspaces.Reach(ctx, h.file.File.Daemon); err != nil {
		return err
	}
	try := events.Reverted{Run: run, Change: h.file.ID()}
	if earlier := h.file.Reverted; earlier != nil {
		try.Leaves, try.Merged = earlier.Leaves, earlier.Merged
	}
	record := func(outcome events.Outcome, problem *i18n.Problem) error {
		reverted := try
		reverted.Outcome, reverted.Problem = outcome, problem
		return s.Commit(events.Event{Reverted: &reverted})
	}
	if done, err := h.holds(ctx, try.Leaves); err != nil {
		return record(events.Failed, i18n.AsProblem(err))
	} else if done {
		return record(events.Succeeded, nil)
	}
	way, err := h.wayBack(ctx)
	if try.Leaves, try.Merged = way.leaves, way.merged; err != nil {
		return record(events.Failed, i18n.AsProblem(err))
	}
	if err := record(events.Unknown, nil); err != nil {
		return err
	}
	failure := way.take()
	if failure == nil {
		return record(events.Succeeded, nil)
	}
	// It may have failed only in tidying up.
	switch done, err := h.holds(ctx, try.Leaves); {
	case done:
		return record(events.Succeeded, nil)
	case err != nil || ctx.Err() != nil || daemon.Is(failure, daemon.CodeUnreachable):
		return nil
	default:
		try.Leaves = ""
		return record(events.Failed, i18n.AsProblem(failure))
	}
}

// revert takes a change back. Empty folders, such as an undone write leaves, make way for what was deleted.
func revert(ctx context.Context, files workspace.Workspace, change events.FileChange) (api.WriteReply, error) {
	if change.SHA256 == "" && change.TrashID != "" && holdsNoFile(ctx, files, change.File.Path) {
		if _, err := trashed(ctx, files, change.TrashID); daemon.Is(err, api.CodeNotFound) {
			return api.WriteReply{}, err
		}
		if _, err := files.Delete(ctx, change.File.Path); err != nil {
			return api.WriteReply{}, err
		}
	}
	return files.Revert(ctx, api.RevertRequest{Path: change.File.Path, TrashID: change.TrashID, SHA256: change.SHA256})
}

func holdsNoFile(ctx context.Context, files workspace.Workspace, folder string) bool {
	listed, err := files.List(ctx, folder)
	return err == nil && !slices.ContainsFunc(listed.Entries, func(entry api.FileEntry) bool {
		return entry.Type != api.TypeDirectory || !holdsNoFile(ctx, files, folder+"/"+entry.Name)
	})
}
