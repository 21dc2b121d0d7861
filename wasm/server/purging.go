package server

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/journal"
	"outrigger/wasm/purge"
	"outrigger/wasm/store"
)

var problemNotDeleted = i18n.Fail("not_deleted",
	"One of these chats has been restored, so none was deleted for good. Choose them again.", "其中有对话已被恢复，因此没有永久删除任何对话。请重新选择。")

// chatsWhere returns the IDs of the listed chats that match, the latest first.
func (s *Server) chatsWhere(matches func(wire.ChatInfo) bool) (ids []string) {
	infos := s.infos()
	slices.SortFunc(infos, func(a, b wire.ChatInfo) int { return cmp.Compare(b.UpdatedAt, a.UpdatedAt) })
	for _, info := range infos {
		if matches(info) {
			ids = append(ids, info.ID)
		}
	}
	return ids
}

func anyChat(wire.ChatInfo) bool { return true }

func isDeleted(info wire.ChatInfo) bool { return info.Shelf == events.Deleted }

// purgeDeleted passes over a chat that is gone, as the request may be a repeat.
func (s *Server) purgeDeleted(chosen wire.ChatIDs) error {
	var ids []string
	for _, id := range chosen.Chats {
		if info, known := s.info(id); known && !isDeleted(info) {
			return problemNotDeleted
		} else if known {
			ids = append(ids, id)
		}
	}
	return s.purge(ids)
}

// EmptyBin purges the chats that were deleted long enough ago, and those that an earlier worker did not finish.
// Schedules must be kept by then.
func (s *Server) EmptyBin(now time.Time) error {
	return s.purge(s.chatsWhere(func(info wire.ChatInfo) bool {
		return isDeleted(info) && time.UnixMilli(info.ShelvedAt).AddDate(0, 0, wire.DaysInBin).Before(now)
	}))
}

// purge removes chats for good. They are gone for the user once their lines are marked, in one commit.
func (s *Server) purge(ids []string) error {
	if len(ids)+len(s.engine.Purging()) == 0 {
		return nil
	}
	// This also has Chrome wake a worker that it stops.
	defer s.engine.Hold()()
	var marks []store.Record
	for _, id := range ids {
		if info, _ := s.info(id); isActive(info) {
			_ = s.engine.Stop(id) // a run that cannot record its end is ended all the same
		}
		s.engine.BeginPurge(id)
		marks = append(marks, journal.PurgingLine(id))
	}
	// A full disk refuses this, and deleting is how room is made.
	_ = s.engine.Store.Commit(marks...)
	s.unlist(ids)
	if err := s.finishPurging(); err != nil {
		return &i18n.Problem{Code: "storage", Detail: err.Error(), Message: i18n.T(
			"Not everything could be deleted yet. Outrigger tries again each time it starts.", "尚未能删除全部内容。Outrigger 每次启动时都会重试。")}
	}
	return nil
}

func isActive(info wire.ChatInfo) bool {
	return info.Status == events.Running || info.Status == events.Waiting || info.Status == events.Paused
}

func (s *Server) unlist(ids []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range ids {
		delete(s.chats, id)
		delete(s.calling, id)
		delete(s.drafts, id)
	}
	s.showBadge()
	for page := range s.pages {
		page.push(wire.Push{Chats: &wire.Chats{List: []wire.ChatInfo{}, Purged: ids}})
	}
}

// finishPurging does what only deletes first, as that makes room for the lists that it must write again.
func (s *Server) finishPurging() error {
	s.importing.Lock()
	defer s.importing.Unlock()
	ids, trail := s.engine.Purging(), s.engine.Guard.Trail
	if ids == nil {
		return nil
	}
	err := errors.Join(trail.ForgetBodies(ids), purge.Chats(s.engine.Store, s.Traces, ids, s.chatsWhere(anyChat)))
	if !s.engine.Config.Settings().Locks.KeepsTrail() {
		err = errors.Join(err, trail.ForgetEntries(ids))
	}
	err = errors.Join(err, s.schedules.ForgetRuns(ids), s.Inbox.Remove(func(entry wire.InboxEntry) bool { return slices.Contains(ids, entry.Chat) }))
	if err != nil {
		return err
	}
	var lines []store.Record
	for _, id := range ids {
		lines = append(lines, journal.NoLine(id))
	}
	if err := s.engine.Store.Commit(lines...); err != nil {
		return err
	}
	for _, id := range ids {
		s.engine.EndPurge(id)
	}
	return nil
}
