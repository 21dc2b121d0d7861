package app

import (
	"fmt"
	"slices"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/gateway"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/drivers/outside"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
)

var problemNotResumable = i18n.Fail("not_resumable",
	"This run has finished, is more than 7 days old, or comes from a backup. Send a new message instead.", "此次运行已结束、已超过 7 天或来自备份，请发送新消息。")

// Resume takes up a run that was interrupted, stopped or failed.
func (e *Engine) Resume(sent wire.Send) error {
	sent.Look = events.WithoutPage // its words are written where no chip shows the choice
	return e.accept(sent, func(s *session.Chat, tab *events.Tab) error {
		state := s.State()
		if state.Run.Active && isEmpty(sent) {
			return nil
		}
		if state.Run.Active {
			return s.Commit(events.Event{Message: e.compose(s, sent, tab)})
		}
		if !state.Resumable(time.Now()) {
			return problemNotResumable
		}
		started := &events.Started{Cause: events.ByResume, Session: e.Session}
		if state.Run.Driver == nil || state.Run.Driver.Is(events.Responder) {
			started.Driver = outside.Chosen(state)
		}
		restarted := state.Run.Session != e.Session
		// An outside agent is never given the user's own tab.
		if !state.Run.Driver.Is(events.Lent) && (restarted || !run.HasTab(e.Browser, state.Main())) {
			started.Tab = e.tabShowing(state.Main().URL, tab)
		}
		opening := []events.Event{{Started: started}, {Note: &events.Note{Text: resumeNote(restarted, started.Tab) + undoneNote(s)}}}
		for _, thread := range state.Main().Unfinished() {
			opening = append(opening, events.Event{Thread: thread.ID, Note: &events.Note{Text: resumeNote(restarted, nil)}})
		}
		// A gateway knows a released answer by its request, so that must be the same again.
		if endedBlocked(s) && !restarted && started.Tab == nil && undoneNote(s) == "" {
			opening = opening[:1]
		}
		if !isEmpty(sent) {
			opening = append(opening, events.Event{Message: e.compose(s, sent, tab)})
		}
		return s.Start(opening...)
	})
}

// tabShowing returns a tab at the address, for choice the user's own, or else the user's own.
func (e *Engine) tabShowing(address string, users *events.Tab) *events.Tab {
	tabs, _ := e.Browser.Tabs() // with no list, the user's tab will do
	at := slices.IndexFunc(tabs, func(tab events.Tab) bool { return tab.URL == address })
	if at < 0 || users != nil && users.URL == address {
		return users
	}
	return &tabs[at]
}

func resumeNote(browserRestarted bool, tab *events.Tab) string {
	note := "[The user resumed the task. Go on from where it stopped, and redo nothing that was done."
	if browserRestarted {
		note += " The browser has restarted: earlier tab ids and refs are void."
	}
	if tab != nil {
		note += fmt.Sprintf(" Your working tab is now %d.", tab.ID)
	}
	return note + "]"
}

// endedBlocked reports whether the last run ended at a gateway's output filter.
func endedBlocked(s *session.Chat) bool {
	for _, e := range slices.Backward(s.State().Events) {
		if e.Ended != nil {
			return e.Ended.Problem != nil && e.Ended.Problem.Code == gateway.CodeBlocked
		}
	}
	return false
}
