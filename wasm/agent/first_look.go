package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/policy"
	"outrigger/wasm/preselect"
)

// A first look is the outline of the user's page, which travels with a message about it and so saves a request.

const (
	lookTokens = 1700
	// lookPatience is short because the message waits, and the model can still read the page itself.
	lookPatience = 3 * time.Second

	lookHeading   = "[Outline of the page in tab %d%s:]"
	lookOtherTab  = ", which is not your working tab"
	lookUnchanged = "[The page is still as in its last outline.]"
	lookMissing   = "[The page's outline could not be had.]"
)

// PreviewLook says what Send would do about the page, for a message that is still being written.
func (e *Engine) PreviewLook(sent wire.Send) (preview wire.LookPreview, _ error) {
	tab, err := e.Browser.Tab(sent.Tab)
	if err != nil {
		return preview, err
	}
	err = e.with(sent.Chat, func(s *session) error {
		preview = s.previewLook(sent, tab)
		return nil
	})
	return preview, err
}

func (s *session) previewLook(sent wire.Send, tab *events.Tab) wire.LookPreview {
	r := newRunner(s, "")
	driven := s.Run.Active && s.Run.Driver != nil || !s.Run.Active && (sent.Research || s.chosenBrain() != nil)
	if driven || readsPage(sent) || !hasOutline(tab) || s.engine.closes(tab.URL) || !r.mayLook() {
		return wire.LookPreview{}
	}
	site := gate.ScopeOf(tab.URL)
	// The ranker never widens the scope, which starts with the site of the first message.
	inScope := len(s.Grants) == 0 || r.gateFor(&chat.Call{}).MayRead(site)
	// A run under way looks for itself, and an attached tab brings its whole text.
	needed := !s.Run.Active && !slices.Contains(sent.Tabs, tab.ID)
	in := preselect.Situation{Title: tab.Title, Site: site, OtherSubject: len(sent.Attachments)+len(sent.Tabs) > 0 || s.talksOfOtherThings()}
	return wire.LookPreview{Possible: true, Suggested: inScope && needed && preselect.AboutPage(sent.Text, in)}
}

func hasOutline(tab *events.Tab) bool {
	return tab != nil && gate.ScopeOf(tab.URL) != "" && !strings.HasSuffix(strings.ToLower(gate.WithoutQuery(tab.URL)), ".pdf")
}

// mayLook reports whether the tools that show what an outline shows are all switched on.
func (r *runner) mayLook() bool {
	return !slices.ContainsFunc([]string{catalog.ViewPage, catalog.PageContent, catalog.QueryElements}, func(name string) bool {
		tool := r.engine.Catalog.Find(name)
		return tool == nil || policy.Forbids(r.settings().Locks, tool) || r.switchedOff(tool)
	})
}

// talksOfOtherThings reports whether the chat's latest task was done without any page.
func (s *session) talksOfOtherThings() bool {
	main := s.Main()
	return main.Asking != nil && !slices.ContainsFunc(s.CallsSince(main.Asking.Seq, main), func(call *chat.Call) bool {
		return call.Result != nil && call.Result.URL != ""
	})
}

// attachLook has the core outline the page for the message, if the user or else the ranker wants that.
func (s *session) attachLook(message *events.Message, sent wire.Send) {
	preview := s.previewLook(sent, message.Tab)
	if !preview.Possible {
		return
	}
	message.Look = sent.Look
	if sent.Look == events.WithPage {
		message.Scopes = append(message.Scopes, gate.ScopeOf(message.Tab.URL))
	}
	if sent.Look == events.WithPage || sent.Look == "" && preview.Suggested {
		s.addRead(message, catalog.ViewPage, map[string]int{"tabId": message.Tab.ID})
	}
}

// lookAgain returns the choice for an edited message. No chip shows it, so it takes no page but the original's.
func lookAgain(original *events.Message, tab *events.Tab) events.Look {
	if original.Tab == nil || tab == nil || tab.URL != original.Tab.URL {
		return events.WithoutPage
	}
	return original.Look
}

// takeFirstLook settles the call. Whatever goes wrong with the page, the message goes on without it.
func (r *runner) takeFirstLook(ctx context.Context, call *chat.Call) error {
	began := time.Now()
	result := r.outline(ctx, call)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if result == nil {
		return r.conclude(call, &verdict{events.Skipped, lookMissing})
	}
	tab, whose := call.Round.Message.Tab.ID, ""
	if tab != r.thread().Tab {
		whose = lookOtherTab
	}
	if result.Text = joinLines(fmt.Sprintf(lookHeading, tab, whose), result.Text); result.Text == r.lastOutline() {
		result.Text = lookUnchanged
	}
	result.Millis = time.Since(began).Milliseconds()
	return r.record(events.Event{Result: result})
}

// outline returns nil unless it can read the very page that the message was sent from.
func (r *runner) outline(ctx context.Context, call *chat.Call) *events.Result {
	sentFrom := call.Round.Message.Tab
	superseded := call.Abandoned && call.Round != r.thread().Asking
	if tab, _ := r.engine.Browser.Tab(sentFrom.ID); superseded || tab == nil || tab.URL != sentFrom.URL {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, lookPatience)
	defer cancel()
	result := r.readQuietly(ctx, call)
	if result == nil || gate.ScopeOf(result.URL) != gate.ScopeOf(sentFrom.URL) {
		return nil
	}
	// Of a PDF there is only the address, which a model would take for an empty page.
	if strings.Contains(result.Text, "\n"+result.URL+"\n</data>") {
		return nil
	}
	return result
}

// lastOutline returns the latest one as the model now gets it, which compaction may have folded.
func (r *runner) lastOutline() string {
	for _, round := range slices.Backward(r.rounds()) {
		for _, call := range round.Calls {
			if call.IsFirstLook() && call.Outcome() == events.Succeeded && call.Result.Text != lookUnchanged {
				return call.Text
			}
		}
	}
	return ""
}
