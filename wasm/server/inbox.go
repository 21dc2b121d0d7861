package server

import (
	"cmp"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/view"
)

// serveInbox fills in wire.InboxMethods.
func (s *Server) serveInbox(m *wire.Methods) {
	m.ListInbox = query(s.listInbox)
	m.MarkRead = command(s.Inbox.MarkRead)
	m.ClearEntries = command(s.Inbox.Clear)
	m.RestoreEntries = command(s.Inbox.Restore)
}

func (s *Server) listInbox(wire.None) (all wire.Inbox, err error) {
	all.Parked = []wire.ParkedRun{}
	for _, info := range s.parkedChats() {
		err := s.engine.Inspect(info.ID, func(state *chat.State) {
			if items := view.OpenApprovals(state); len(items) > 0 {
				all.Parked = append(all.Parked, wire.ParkedRun{Chat: info.ID, Name: info.Title, Items: items})
			}
		})
		if err != nil {
			return all, err
		}
	}
	all.Entries, err = s.Inbox.List()
	return all, err
}

func (s *Server) parkedChats() (parked []wire.ChatInfo) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, info := range s.chats {
		if info.Unattended && info.Status == events.Waiting {
			parked = append(parked, info)
		}
	}
	slices.SortFunc(parked, func(a, b wire.ChatInfo) int { return cmp.Compare(a.UpdatedAt, b.UpdatedAt) })
	return parked
}

// noteParked has an open inbox show a parked run's cards as they come and go. The caller holds mu.
func (s *Server) noteParked(state *chat.State, added []events.Event) {
	asks := slices.ContainsFunc(added, func(e events.Event) bool { return e.Asked != nil || e.Answered != nil })
	if asks && state.Run.Unattended != nil {
		go s.countInbox()
	}
}

// countInbox tells the pages that the inbox has changed. Under the lock, no count overtakes a later one.
func (s *Server) countInbox() {
	s.mu.Lock()
	defer s.mu.Unlock()
	push := s.inboxPush()
	for page := range s.pages {
		page.push(push)
	}
}

func (s *Server) inboxPush() wire.Push {
	unread, _ := s.Inbox.Unread() // opening the inbox says why it cannot be read
	return wire.Push{Inbox: &wire.InboxCount{Unread: unread}}
}
