package server

import (
	"math"
	"strconv"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/store"
	"outrigger/wasm/view"
)

func (s *Server) watch(page *Page, window wire.Window) error {
	needed, err := strconv.Atoi(window.From)
	if err != nil {
		needed = math.MaxInt
	}
	if s.showTail(page, window.Chat, needed) {
		return nil
	}
	return s.engine.Inspect(window.Chat, func(state *chat.State) {
		s.showFrom(page, state, min(view.PageBefore(state, len(state.Events)+1), view.PageHolding(state, needed)))
		s.keepTail(state)
	})
}

func (s *Server) showWindow(page *Page, window wire.Window) error {
	return s.engine.Inspect(window.Chat, func(state *chat.State) {
		s.mu.Lock()
		from := min(max(page.from, 1), len(state.Events)+1)
		s.mu.Unlock()
		if seq, err := strconv.Atoi(window.From); err != nil {
			s.showFrom(page, state, view.PageBefore(state, from))
		} else if seq < from {
			s.showFrom(page, state, view.PageHolding(state, seq))
		}
	})
}

// showFrom sends a page the transcript from an event on. The caller holds the chat's lock.
func (s *Server) showFrom(page *Page, state *chat.State, from int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if page.wanted == state.ID {
		s.show(page, view.Window(state, s.engine.Catalog, from, time.Now()), from)
	}
}

func (s *Server) show(page *Page, window wire.ChatUpdate, from int) {
	page.watching, page.from = window.Chat, from
	page.push(wire.Push{Chat: &window})
	page.clearDraft(nil)
	if draft := s.drafts[window.Chat]; draft != nil {
		draft.showOn(page)
	}
}

// showTail shows a long chat without reading its journal, and reports whether it could.
func (s *Server) showTail(page *Page, id string, needed int) bool {
	// Under the lock, no event can be announced between reading the tail and following the chat.
	s.mu.Lock()
	defer s.mu.Unlock()
	tail := journal.ReadTail(s.engine.Store, id)
	if tail == nil || tail.From > needed {
		return false
	}
	if page.wanted == id {
		s.show(page, view.Rendered(tail.Update, true), tail.From)
	}
	return true
}

// tailOf returns the record of a finished chat's last page, if it has more than one.
func (s *Server) tailOf(state *chat.State) []store.Record {
	if state.Run.Active {
		return nil
	}
	from := view.PageBefore(state, len(state.Events)+1)
	if from == 1 {
		return nil
	}
	window := view.Window(state, s.engine.Catalog, from, time.Now())
	// Whether a run can be resumed depends on when it is asked.
	if window.Resumable {
		return nil
	}
	return []store.Record{journal.Tail{Seq: len(state.Events), From: from, Update: view.Rendered(window, false)}.Record()}
}

func (s *Server) keepTail(state *chat.State) {
	if tail := s.tailOf(state); tail != nil {
		_ = s.engine.Store.Commit(tail...) // without it, the chat only opens more slowly
	}
}

// announce sends the watching pages what the events changed. The caller holds the server's lock.
func (s *Server) announce(state *chat.State, added []events.Event) {
	pages := s.watchers(state.ID)
	// With no page watching, nothing is rendered.
	if pages == nil {
		return
	}
	if view.Rewinds(state, added) {
		for _, page := range pages {
			from := view.PageBefore(state, len(state.Events)+1)
			s.show(page, view.Window(state, s.engine.Catalog, from, time.Now()), from)
		}
		return
	}
	update := view.Update(state, s.engine.Catalog, added, time.Now())
	for _, page := range pages {
		page.push(wire.Push{Chat: new(view.Within(update, page.from))})
	}
}
