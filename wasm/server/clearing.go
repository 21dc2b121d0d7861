package server

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/journal"
	"outrigger/wasm/memory"
	"outrigger/wasm/store"
)

var (
	problemTrailKept = i18n.Fail("locked",
		"Your organisation’s policy keeps the audit trail, so it cannot be cleared.", "你所在组织的策略会保留审计记录，因此无法清除。")
	problemKeysInUse = i18n.Fail("running",
		"A task is under way, and may rely on these keys. Let it finish, or stop it.", "有任务正在进行，可能依赖这些键。请等它完成，或先停止。")
)

// serveDeleting fills in wire.DeletingMethods.
func (s *Server) serveDeleting(m *wire.Methods) {
	m.PurgeChats = command(s.purgeDeleted)
	m.ClearStored = command(s.clearStored)
}

func (s *Server) clearStored(clearing wire.Clearing) (err error) {
	engine := s.engine
	switch clearing.Kind {
	case wire.StoredChats:
		return s.purge(s.chatsWhere(anyChat))
	case wire.StoredBin:
		return s.purge(s.chatsWhere(isDeleted))
	case wire.StoredBodies:
		return engine.Guard.Trail.ClearBodies()
	case wire.StoredTrail:
		if engine.Config.Settings().Locks.KeepsTrail() {
			return problemTrailKept
		}
		return engine.Guard.Trail.Clear()
	case wire.StoredUsage:
		return engine.Store.Commit(store.Without(journal.UsagePrefix))
	case wire.StoredKeys:
		if slices.ContainsFunc(s.infos(), isActive) {
			return problemKeysInUse
		}
		return engine.Keys.Clear()
	case wire.StoredInbox:
		return s.Inbox.Remove(func(wire.InboxEntry) bool { return true })
	case wire.StoredMemory:
		_, err = engine.Memory.Change(func(book *memory.Book) error { book.Entries = nil; return nil }, nil)
		return err
	case wire.StoredGrants:
		for _, grant := range engine.Config.Grants() {
			err = errors.Join(err, s.revokeGrant(grant.Need))
		}
		return err
	case wire.StoredTrash:
		return s.emptyBrowserTrash()
	default:
		return fmt.Errorf("there is no kind %q", clearing.Kind)
	}
}

func (s *Server) emptyBrowserTrash() error {
	defer s.broadcast(wire.Push{FilesChanged: true})
	files := s.engine.Workspaces.Browser
	trash, err := files.ListTrash(context.Background())
	if err != nil {
		return err
	}
	var ids []string
	for _, entry := range trash.Entries {
		ids = append(ids, entry.ID)
	}
	return files.PurgeTrash(context.Background(), ids)
}
