package files

import (
	"context"
	"slices"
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

var (
	problemNoChange  = i18n.Fail("no_change", "That change is no longer in the chat.", "该更改已不在对话中。")
	problemLargeDiff = i18n.Fail(api.CodeTooLarge, "The file is over %d MB, too large to compare here.", "文件超过 %d MB，无法在此比较。", wire.MaxDiffBytes>>20)
)

// Undo takes back what a run did to files, latest first. A file that cannot be put back keeps its reason.
// The chat stays locked, so that no run starts on files that are half undone.
func (t *Tools) Undo(s *session.Chat, ref wire.RunFiles) error {
	state := s.State()
	if state.Run.Active {
		return session.ErrRunning
	}
	if state.Changed[ref.Run] == nil {
		return problemNoChange
	}
	for _, file := range slices.Backward(state.Changed[ref.Run]) {
		if !file.Undone() && (ref.ID == "" || ref.ID == file.ID()) {
			if err := t.undoFile(s, ref.Run, file); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Tools) undoFile(s *session.Chat, run int, file *chat.ChangedFile) error {
	ctx, cancel := context.WithTimeout(context.Background(), fileTime)
	defer cancel()
	files, err := t.Workspaces.Reach(ctx, file.File.Daemon)
	if err != nil {
		return err
	}
	record := func(outcome events.Outcome, problem *i18n.Problem) error {
		return s.Commit(events.Event{Reverted: &events.Reverted{Run: run, Change: file.ID(), Outcome: outcome, Problem: problem}})
	}
	wasUnknown := file.Reverted != nil && file.Reverted.Outcome == events.Unknown
	if err := record(events.Unknown, nil); err != nil {
		return err
	}
	switch _, err := revert(ctx, files, file.FileChange); {
	case err == nil:
		return record(events.Succeeded, nil)
	// What changed the file since may be the try that was interrupted.
	case wasUnknown || ctx.Err() != nil || daemon.Is(err, daemon.CodeUnreachable):
		return nil
	default:
		return record(events.Failed, i18n.AsProblem(err))
	}
}

// revert takes a change back. Empty folders, such as an undone write leaves, make way for what was deleted.
func revert(ctx context.Context, files workspace.Workspace, change events.FileChange) (api.WriteReply, error) {
	if change.SHA256 == "" && change.TrashID != "" && holdsNoFile(ctx, files, change.File.Path) {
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

// Compare returns a file's text before a run and after it.
func (t *Tools) Compare(chats *session.Chats, ref wire.RunFiles) (versions wire.Versions, _ error) {
	var change events.FileChange
	var replaced string
	err := chats.With(ref.Chat, func(s *session.Chat) error {
		file := s.State().ChangedFile(ref.Run, ref.ID)
		if file == nil {
			return problemNoChange
		}
		change, replaced = file.FileChange, s.State().ReplacedAs(file)
		return nil
	})
	if err != nil {
		return versions, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), fileTime)
	defer cancel()
	files, err := t.Workspaces.At(change.File.Daemon)
	if err != nil {
		return versions, err
	}
	var before, after api.ReadReply
	if change.TrashID != "" {
		before, err = files.ReadTrash(ctx, change.TrashID)
	}
	if err == nil && change.SHA256 != "" {
		after, err = versionAfter(ctx, files, change, replaced)
	}
	if max(before.Size, after.Size) > wire.MaxDiffBytes {
		return versions, problemLargeDiff
	}
	return wire.Versions{Before: before.Content, After: after.Content, ChangedSince: after.SHA256 != change.SHA256}, err
}

// versionAfter reads what a change left: from the trash if a later one put it there, or else the file as it is now.
func versionAfter(ctx context.Context, files workspace.Workspace, change events.FileChange, trashID string) (api.ReadReply, error) {
	if trashID != "" {
		if kept, err := files.ReadTrash(ctx, trashID); err == nil && kept.SHA256 == change.SHA256 {
			return kept, nil
		}
	}
	if info, err := files.Stat(ctx, change.File.Path); err != nil || info.Size > wire.MaxDiffBytes {
		return api.ReadReply{Size: info.Size}, err
	}
	return files.Read(ctx, api.ReadRequest{Path: change.File.Path})
}
