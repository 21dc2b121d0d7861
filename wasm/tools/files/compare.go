package files

import (
	"context"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/session"
	"outrigger/wasm/workspace"
)

var problemLargeDiff = i18n.Fail(api.CodeTooLarge, "The file is over %d MB, too large to compare here.", "文件超过 %d MB，无法在此比较。", wire.MaxDiffBytes>>20)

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
		before, err = files.ReadTrash(ctx, api.ReadTrashRequest{TrashID: change.TrashID})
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
		if kept, err := files.ReadTrash(ctx, api.ReadTrashRequest{TrashID: trashID}); err == nil && kept.SHA256 == change.SHA256 {
			return kept, nil
		}
	}
	if info, err := files.Stat(ctx, change.File.Path); err != nil || info.Size > wire.MaxDiffBytes {
		return api.ReadReply{Size: info.Size}, err
	}
	return files.Read(ctx, api.ReadRequest{Path: change.File.Path})
}
