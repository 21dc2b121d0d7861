package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/knowledge"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/session"
	"outrigger/wasm/view"
)

// web is a world with a search engine, pages, and a model that plans the topics "one" and "two".
type web struct {
	*world
	// results are by query, and pages by address. Any other search finds two pages, and any other page has text of its own.
	results map[string][]string
	pages   map[string]wire.BrowserResult
	// more are the searches that the judge asks for, by the last one.
	more map[string]string
}

func visit(v wire.Visit) wire.BrowserResult { return wire.BrowserResult{Visit: &v} }

func newWeb(t failer, adjust func(*settings.ResearchOptions)) *web {
	w := &web{results: map[string][]string{}, pages: map[string]wire.BrowserResult{}, more: map[string]string{}}
	w.world = newWorld(t, func(s *settings.Settings) {
		s.Research.Unattended, s.Research.Knowledge = true, false
		if adjust != nil {
			adjust(&s.Research)
		}
	})
	onTabs := w.tool
	w.tool = func(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		args := gjson.ParseBytes(call.Args)
		address, query := args.Get("url").String(), args.Get("query").String()
		if page, ok := w.pages[cmp.Or(query, address+args.Get("needs").String())]; ok {
			return page, nil
		}
		switch call.Tool {
		case catalog.ReadSource:
			return visit(wire.Visit{Status: 200, Text: "The page at " + address + " says so."}), nil
		case catalog.SearchWeb:
			links, found := w.results[query], wire.Visit{Status: 200, Text: "Results"}
			if name := strings.Fields(query)[0]; links == nil {
				links = []string{"https://a.test/" + name, "https://b.test/" + name}
			}
			for _, link := range links {
				found.Links = append(found.Links, wire.Link{URL: link})
			}
			return visit(found), nil
		default:
			return onTabs(ctx, call)
		}
	}
	w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
		reply, text := llm.Reply{Usage: events.Usage{Input: 1000, Output: 100}}, textOf(request)
		switch role, _, _ := strings.Cut(request.System, " "); {
		case role == "Plan" && strings.Contains(text, "then said"):
			reply.Text = `{"topics":[{"question":"Other?","query":"other"}]}`
		case role == "Plan":
			reply.Text = "```json\n" + `{"topics":[{"question":"One?","query":"one"},{"question":"Two?","query":"two"}]}` + "\n```"
		case role == "Judge":
			_, last, _ := strings.Cut(text, "The last search: ")
			more := w.more[strings.Fields(last)[0]]
			reply.Text = fmt.Sprintf(`{"answered":%v,"finding":"Found.","query":%q}`, more == "", more)
		case role == "Compare":
			reply.Text = `- They differ [1: "says so"].`
		default:
			reply.Text = `So [1: "says so"], and so [1: "says not"] [99: "says so"].`
		}
		return reply, nil
	}
	return w
}

func (w *web) question(text string) wire.Send {
	sent := w.message(text)
	sent.Research = true
	return sent
}

func (w *web) research(text string) { w.must(w.Send(w.question(text))) }

// asked returns an argument of each call that reached the browser.
func (w *web) asked(tool, argument string) (values []string) {
	for _, call := range w.ran {
		if call.Tool == tool {
			values = append(values, gjson.GetBytes(call.Args, argument).String())
		}
	}
	return values
}

func (w *web) searched(want ...string) {
	w.t.Helper()
	if got := w.asked(catalog.SearchWeb, "query"); !slices.Equal(got, want) {
		w.t.Fatalf("it searched for %q, want %q", got, want)
	}
}

func (w *web) steer(steering wire.Steering) {
	w.answerWith(events.AllowOnce, string(plainjson.Of(steering)))
}

func lastReply(state *chat.State) (item wire.Item) {
	for _, each := range view.Update(state, catalog.Builtin, state.Events, time.Now()).Items {
		if each.Reply != nil {
			item = each
		}
	}
	return item
}

func TestResearchLooksForMoreAndReports(t *testing.T) {
	w := newWeb(t, nil)
	w.more = map[string]string{"one": "again", "again": "further", "further": "never"}
	w.research("Why? See https://mine.test/notes.")
	state := w.expect(events.Done)
	w.searched("one", "again", "further", "two")
	w.told("One? (not answered)", "Two? (answered)", "They differ", "The page at https://mine.test/notes says so.")
	want := []wire.Citation{{Source: 1, Quote: "says so", Verified: true}, {Source: 1, Quote: "says not"}, {Source: 99, Quote: "says so"}}
	if got := lastReply(state).Reply.Citations; !slices.Equal(got, want) {
		t.Errorf("citations %v", got)
	}
	if spent := 1100 * len(w.requests); state.Research.Tokens != spent || state.Usage.Input+state.Usage.Output != spent {
		t.Errorf("it counts %d tokens and the chat %v, want %d", state.Research.Tokens, state.Usage, spent)
	}

	reads := len(w.ran)
	w.must(w.Redo(wire.Redo{Item: lastReply(state).ID, Send: w.message("")}))
	if again := w.expect(events.Done); lastReply(again).ID == lastReply(state).ID || len(w.ran) != reads {
		t.Errorf("a new report took %d more reads", len(w.ran)-reads)
	}
	w.told("They differ")

	w.send("Thanks")
	if w.expect(events.Done); strings.Contains(textOf(w.requests[len(w.requests)-1]), "The page at") {
		t.Error("the pages fill the chat's history")
	}
	w.must(w.Redo(wire.Redo{Item: strconv.Itoa(state.Main().TaskSeq), Send: w.message("Why not?")}))
	if edited := w.expect(events.Done).Research; edited.Question != "Why not?" || edited.Phase != events.Reported {
		t.Errorf("an edited question gives %+v", edited)
	}
}

func TestTheUserSteersResearch(t *testing.T) {
	w := newWeb(t, func(o *settings.ResearchOptions) { o.Unattended = false })
	w.research("Why?")
	w.steer(wire.Steering{Action: wire.Continue, Topics: []string{"Two?", " ", "mine", "dropped"}})
	w.steer(wire.Steering{Action: wire.AddQuestion, Text: "added"})
	w.expect(events.Waiting)
	w.must(w.Stop(chatID))
	w.restart("second")
	w.must(w.Resume(w.message("")))
	w.steer(wire.Steering{Action: wire.Continue})
	w.answerWith(events.AllowOnce, "Look elsewhere")
	w.steer(wire.Steering{Action: wire.Continue, Topics: []string{"Other?", "left open"}})
	w.steer(wire.Steering{Action: wire.FinishNow})
	if cut := w.expect(events.Done).Research.Cut; cut != events.CutByUser {
		t.Errorf("cut by %q", cut)
	}
	w.searched("two", "added", "mine", "other")
	w.told("Look elsewhere", "left open (not finished)")
}

func TestResearchKeepsToItsCaps(t *testing.T) {
	for cut, limit := range map[events.ResearchCut]func(*settings.ResearchOptions){
		events.CutByPages:  func(o *settings.ResearchOptions) { o.Pages = 1 },
		events.CutByTokens: func(o *settings.ResearchOptions) { o.Tokens = 5500 },
	} {
		w := newWeb(t, limit)
		w.more["one"] = "again"
		w.research("Why?")
		state, caps := w.expect(events.Done).Research, w.Config.Settings().Research
		if state.Cut != cut || w.timesRan(catalog.ReadSource) > caps.Pages || state.Tokens > caps.Tokens {
			t.Errorf("%s: %+v", cut, state)
		}
		w.told("ended before its plan was finished")
	}

	w := newWeb(t, func(o *settings.ResearchOptions) { o.Unattended = false })
	w.research("Why?")
	late := *w.expect(events.Waiting).Research
	late.EarlierMillis = (15 * time.Minute).Milliseconds()
	w.must(w.With(chatID, func(s *session.Chat) error { return s.Commit(events.Event{Research: &late}) }))
	w.steer(wire.Steering{Action: wire.Continue})
	if cut := w.expect(events.Done).Research.Cut; cut != events.CutByTime || len(w.ran) > 0 {
		t.Errorf("cut by %q after %d calls", cut, len(w.ran))
	}
}

func TestResearchSkipsAndListsWhatItCannotUse(t *testing.T) {
	w := newWeb(t, nil)
	want := map[string]events.SkipReason{}
	for _, page := range []struct {
		address string
		reply   wire.BrowserResult
		reason  events.SkipReason
	}{
		{"https://a.test/gone", visit(wire.Visit{Status: 404, Text: "Not found"}), events.DeadLink},
		{"https://down.test/", visit(wire.Visit{}), events.DeadLink},
		{"https://a.test/robot", visit(wire.Visit{Status: 403, Text: "Verify you are human"}), events.Captcha},
		{"https://a.test/film", visit(wire.Visit{Status: 200}), events.Unreadable},
		{"https://a.test/members", visit(wire.Visit{Status: 200, Password: true}), events.LoginWall},
		{"https://app.test/", visit(wire.Visit{Status: 200, Scripted: true}), events.NeedsScript},
		{"https://a.test/moved", wire.BrowserResult{Redirect: []byte(`{"url":"http://nas.local/"}`)}, events.PrivateNetwork},
		{"https://wiki.test/", visit(wire.Visit{Status: 200, Text: "Salaries", IP: "10.0.0.7"}), events.PrivateNetwork},
		{"https://a.test/good", visit(wire.Visit{Status: 200, Text: "Same."}), ""},
		{"https://mirror.test/", visit(wire.Visit{Status: 200, Text: "Same."}), events.Duplicate},
	} {
		query := map[bool]string{true: "one", false: "two"}[len(w.pages) < 9]
		w.results[query], w.pages[page.address], want[page.address] = append(w.results[query], page.address), page.reply, page.reason
	}
	w.research("Why?")
	for w.settle().Status() == events.Waiting {
		w.answer(events.Deny)
	}
	state := w.expect(events.Done)
	for _, skipped := range state.Research.Skipped {
		if want[skipped.URL] == skipped.Reason {
			delete(want, skipped.URL)
		}
	}
	if len(want) != 1 || len(state.Sources) != 1 || slices.Contains(w.asked(catalog.ReadSource, "url"), "http://nas.local/") ||
		slices.ContainsFunc(w.asked(catalog.ReadSource, "needs"), func(needs string) bool { return needs != "" }) {
		t.Errorf("not skipped: %v; skipped: %v; sources: %v", want, state.Research.Skipped, state.Sources)
	}
}

func TestAQueryWrittenAfterPrivateTextAsks(t *testing.T) {
	w := newWeb(t, nil)
	w.results["one"], w.more["one"] = []string{"http://wiki.internal/plans"}, "secret"
	w.research("Why?")
	w.answer(events.AllowOnce)
	if asked := w.answer(events.Deny); !slices.Equal(asked.Needs, []events.Need{{Kind: events.NeedFlow, From: "wiki.internal", Scope: "html.duckduckgo.com"}}) {
		t.Errorf("it asked %+v", asked)
	}
	w.expect(events.Done)
	// The plan was written before.
	w.searched("one", "two")

	w = newWeb(t, nil)
	sent := w.question("Is this a good account?")
	sent.Tabs = []int{2}
	w.must(w.Send(sent))
	if asked := w.answer(events.AllowChat); asked.Needs[0].From != "bank.example" {
		t.Errorf("it asked %+v", asked)
	}
	w.expect(events.Done)
	w.told("Source 1: Bank | " + bankURL + "\ntext of Bank")
}

func TestAttachmentsAreSourcesOfResearch(t *testing.T) {
	w := newWeb(t, nil)
	sent := w.question("Why?")
	// The quote lies far beyond the page that an ordinary message would bring.
	notes := strings.Repeat("Nothing of note happened on this day.\n", 3000) + "Why? The minute book says so."
	sent.Attachments = []events.File{textFile("notes.txt", notes), {ID: "zip", Name: "a.zip"}}
	w.must(w.Send(sent))
	w.expect(events.Waiting)
	before := len(w.ran)
	if asked := w.answer(events.AllowChat); asked.Needs[0].From != catalog.Attachments.Scope() || before > 0 {
		t.Errorf("it asked %+v after %d calls", asked, before)
	}
	state := w.expect(events.Done)
	w.told("Source 1: notes.txt", "The minute book says so.")
	if saved := state.Sources[0]; saved.Text != notes || saved.Cut || !lastReply(state).Reply.Citations[0].Verified {
		t.Errorf("it saved %d bytes of %d, and cites %+v", len(saved.Text), len(notes), lastReply(state).Reply.Citations)
	}
}

func TestResearchNeedsNoMoreThanTheKnowledgeBase(t *testing.T) {
	w := newWeb(t, func(o *settings.ResearchOptions) { o.Engine, o.Knowledge = settings.NoSearch, true })
	w.must(w.Knowledge.Local.SaveCollection("c", "Rules"))
	w.must(w.Knowledge.Local.Put(t.Context(), "c", knowledge.Document{Name: "Leave.md", Text: "# Holidays\n\nThe rule on holidays says so."}))
	w.Knowledge.Local.Work()
	w.more["one"] = "holidays"
	w.research("Why?")
	if reply := lastReply(w.expect(events.Done)).Reply; !reply.Citations[0].Verified || reply.Sources[0].Title != "Leave.md" || len(w.ran) > 0 {
		t.Errorf("it cites %+v after %d calls to the browser", reply, len(w.ran))
	}
}

func TestResearchStopsAtABlockedSearchAndResumes(t *testing.T) {
	w := newWeb(t, nil)
	w.pages["one"] = visit(wire.Visit{Status: 200, Text: "We have seen unusual traffic."})
	w.research("Why?")
	if code := problemOf(w.expect(events.Errored)); code != "search_failed" {
		t.Errorf("it failed with %s", code)
	}
	clear(w.pages)
	w.must(w.Resume(w.message("")))
	w.expect(events.Done)
	w.searched("one", "one", "two")
}

func TestOnlyResearchMayReadWithoutAccess(t *testing.T) {
	w := newWeb(t, nil)
	w.script(calls(`read_source {"url":"https://a.test/?secret"}`))
	w.send("Hello")
	if w.expect(events.Done); len(w.ran) > 0 {
		t.Errorf("a model ran %v", w.ran)
	}
}

func TestResearchNeverReadsASavedPageAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWeb(t, nil)
		question := w.question("Why?")
		for _, effects := range append(rapid.SliceOfN(rapid.Int64Range(0, 25), 1, 3).Draw(t, "lives"), 1<<40) {
			saved, ran := w.settle().Sources, len(w.ran)
			w.restartFor("first", effects)
			_ = w.Send(question) // the panel sends again until it has an answer
			w.settle()
			for _, call := range w.ran[ran:] {
				if slices.ContainsFunc(saved, func(source events.Source) bool { return source.URL == gjson.GetBytes(call.Args, "url").String() }) {
					t.Fatalf("it read %s again", call.Args)
				}
			}
		}
		if state := w.expect(events.Done); len(state.Research.Sources) != 4 || len(state.Research.Skipped) > 0 || lastReply(state).Reply == nil {
			t.Fatalf("it ended as %+v", state.Research)
		}
	})
}

func TestAKnowledgePassageDoesNotHideABlockedSearch(t *testing.T) {
	w := newWeb(t, func(o *settings.ResearchOptions) { o.Knowledge = true })
	w.must(w.Knowledge.Local.SaveCollection("c", "Rules"))
	w.must(w.Knowledge.Local.Put(t.Context(), "c", knowledge.Document{Name: "Desks.md", Text: "# Desks\n\nEach team has one or two desks."}))
	w.Knowledge.Local.Work()
	w.pages["one"] = visit(wire.Visit{Status: 200, Text: "We have seen unusual traffic."})
	w.pages["two"] = w.pages["one"]
	w.research("Why?")
	if state := w.expect(events.Errored); problemOf(state) != "search_failed" || len(state.Sources) == 0 {
		t.Errorf("it failed with %s, and %d sources", problemOf(state), len(state.Sources))
	}
	clear(w.pages)
	w.must(w.Resume(w.message("")))
	w.expect(events.Done)
}
