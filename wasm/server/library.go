package server

import (
	"maps"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/journal"
	"outrigger/wasm/store"
)

// maxHits is how many hits of one search a page is sent.
const maxHits = 200

// Files is the browser's file store.
type Files interface {
	ReadFile(id string) ([]byte, error)
	WriteFile(name, mediaType string, data []byte) (events.File, error)
	DeleteFile(id string)
}

func (s *Server) infos() []wire.ChatInfo {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.chats))
}

func (s *Server) info(id string) (wire.ChatInfo, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	info, ok := s.chats[id]
	return info, ok
}

// add stores new chats, all or none, and lists them.
func (s *Server) add(infos []wire.ChatInfo, records []store.Record) error {
	added := &wire.Chats{List: infos}
	if err := s.engine.Store.Commit(records...); err != nil {
		return store.Unwritable(err)
	}
	for _, info := range added.List {
		s.engine.Forget(info.ID)
		s.mu.Lock()
		s.chats[info.ID] = info
		s.mu.Unlock()
	}
	s.broadcast(wire.Push{Chats: added})
	return nil
}

func (s *Server) fork(fork wire.Fork) error {
	if _, done := s.info(fork.Chat); done {
		return nil
	}
	if err := journal.CheckID(fork.Chat); err != nil {
		return err
	}
	title, through, err := s.engine.EventsThrough(fork.From)
	if err != nil {
		return err
	}
	state, records := journal.Copy(fork.Chat, through, events.Copied{}, events.Event{Titled: &events.Titled{Title: "↳ " + title}})
	return s.add([]wire.ChatInfo{state.Info()}, append(records, s.tailOf(state)...))
}

func (s *Server) search(page *Page, request wire.Search) (wire.Searched, error) {
	s.mu.Lock()
	page.searching = request.ID
	s.mu.Unlock()
	total, err := s.engine.Search.Find(request, s.infos(), maxHits, func(hits []wire.Hit) bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		page.push(wire.Push{Found: &wire.Found{Search: request.ID, Hits: hits}})
		return page.searching == request.ID
	})
	return wire.Searched{Total: total}, err
}
