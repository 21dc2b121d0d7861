package view

import (
	"slices"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/markdown"
)

// pageMessages is about how many messages a page is shown at a time.
const pageMessages = 50

// PageBefore returns the event at which a page of the transcript that ends before an event starts.
// That is a message of the user's, so that no run is shown without its beginning.
func PageBefore(state *chat.State, before int) int { return pageStart(state, before, pageMessages) }

// PageHolding returns the start of the shortest window that holds an event.
func PageHolding(state *chat.State, seq int) int {
	return pageStart(state, min(seq, len(state.Events))+1, 0)
}

func pageStart(state *chat.State, before, messages int) int {
	start := 0
	for seq := before - 1; seq > 0; seq-- {
		if state.Said(seq) == "" {
			continue
		}
		if start > 0 {
			return start
		}
		if messages--; messages <= 0 && state.Events[seq-1].Message != nil {
			start = seq
		}
	}
	return 1
}

// Window returns the transcript from an event on.
func Window(state *chat.State, tools catalog.Catalog, from int, now time.Time) wire.ChatUpdate {
	update := Within(Update(state, tools, state.Events[from-1:], now), from)
	update.Reset, update.Earlier = true, from > 1
	return update
}

// Within returns an update without the items that come before a window.
func Within(update wire.ChatUpdate, from int) wire.ChatUpdate {
	update.Items = slices.DeleteFunc(slices.Clone(update.Items), func(item wire.Item) bool { return item.Seq < from })
	return update
}

// Rendered sets each reply's HTML from its text, or with render unset, takes it out.
func Rendered(update wire.ChatUpdate, render bool) wire.ChatUpdate {
	for _, item := range update.Items {
		if item.Reply == nil {
			continue
		}
		item.Reply.HTML, item.Reply.Verbatim = "", markdown.TooLong(item.Reply.Text)
		if render && !item.Reply.Verbatim {
			unquoted := slices.ContainsFunc(item.Reply.Citations, func(citation wire.Citation) bool { return citation.Quote == "" })
			item.Reply.HTML, _ = markdown.Cited(item.Reply.Text, unquoted)
		}
	}
	return update
}

// Rewinds reports whether the events take items out of the transcript, or put them back.
func Rewinds(state *chat.State, added []events.Event) bool {
	return slices.ContainsFunc(added, func(event events.Event) bool { return state.Redrawn[event.Seq] > 0 })
}
