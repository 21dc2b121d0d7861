package app

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/view"
)

var partOf = regexp.MustCompile(`Your part.*: (\w+)`)

func partIn(request llm.Request) string {
	if found := partOf.FindStringSubmatch(request.Messages[0].Text); found != nil {
		return found[1]
	}
	return ""
}

// cast scripts each thread by the first word of its part; "" is the user's own, and "light" answers light calls.
func (w *world) cast(scripts map[string][]llm.Reply) {
	w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
		if !isStep(request) {
			return scripts["light"][0], nil
		}
		return replyAt(scripts[partIn(request)], request), nil
	}
}

// planOf makes a plan_task call. A subtask is its ID, then any further JSON fields.
func planOf(fields string, subtasks ...string) llm.Reply {
	for i, subtask := range subtasks {
		id, more, _ := strings.Cut(subtask, " ")
		subtasks[i] = strings.TrimSuffix(fmt.Sprintf(`{"id":%[1]q,"name":%[1]q,"description":%[1]q,%s`, id, more), ",") + "}"
	}
	return calls(fmt.Sprintf(`plan_task {"taskDescription":"t",%s,"subtasks":[%s]}`, fields, strings.Join(subtasks, ",")))
}

// openTabs makes manage_tab really open tabs.
func (w *world) openTabs() {
	others := w.tool
	w.tool = func(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		if gjson.GetBytes(call.Args, "action").Str != "open" {
			return others(ctx, call)
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		id := len(w.tabs) + 1
		w.tabs = append(w.tabs, events.Tab{ID: id, URL: shopURL, Title: "Shop"})
		return wire.BrowserResult{Text: "Opened.", WorkingTab: id, OpenedTabs: []int{id}}, nil
	}
}

// clicks lists what was clicked, as "name@tab".
func (w *world) clicks() (clicked []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, call := range w.ran {
		if call.Tool == "interact_element" {
			clicked = append(clicked, fmt.Sprintf("%s@%d", call.Targets[0].Name, call.Tab.ID))
		}
	}
	return clicked
}

func (w *world) expectClicks(want ...string) {
	w.t.Helper()
	if got := w.clicks(); !slices.Equal(got, want) {
		w.t.Fatalf("clicked %v, want %v", got, want)
	}
}

var gaveUp = llm.Reply{Text: "FAILED: sold out."}

func TestASequencePassesReportsOnAndSkipsWhatAFailureBlocks(t *testing.T) {
	w := newWorld(t)
	w.cast(map[string][]llm.Reply{
		"":  {planOf(`"strategy":"sequential"`, `b "dependencies":["a"]`, "a", `c "dependencies":["b"]`, `e "dependencies":["a","c"]`, "d")},
		"a": {calls(click("A")), {Text: "The code is 7."}}, "b": {gaveUp}, "c": {calls(click("C"))}, "d": {calls(click("D"))}, "e": {calls(click("E"))},
	})
	w.send("Never pay more than 5")
	w.expect(events.Done)
	w.expectClicks("A@1", "D@1")
	w.told("2 done, 1 failed, 2 not run", "Changes made: Click “A”", "sold out")
	if brief := textOf(w.requests[3]); !strings.Contains(brief, "The code is 7.") || !strings.Contains(brief, "Never pay more than 5") {
		t.Errorf("b was told: %s", brief)
	}
}

func TestParallelSubtasksEachGetATab(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
			time.Sleep(time.Minute)
			return wire.BrowserResult{Text: "Done."}, nil
		}
		w.openTabs()
		same := []llm.Reply{calls(click("X"))}
		w.cast(map[string][]llm.Reply{"": {planOf(`"strategy":"parallel"`, "a", "b", `c "dependencies":["a","b"]`)}, "a": same, "b": same, "c": same})
		began := time.Now()
		w.send("Go")
		w.expect(events.Done)
		if got := slices.Sorted(slices.Values(w.clicks())); !slices.Equal(got, []string{"X@3", "X@4", "X@5"}) || time.Since(began) != 2*time.Minute {
			t.Errorf("clicked %v in %s", got, time.Since(began))
		}
	})
}

func TestAConditionIsJudgedByALightCall(t *testing.T) {
	for reply, clicks := range map[string][]string{"Yes.": {"B@1"}, "NO": nil, "Perhaps": nil} {
		w := newWorld(t)
		w.cast(map[string][]llm.Reply{
			"":  {planOf(`"strategy":"conditional"`, "a", `b "dependencies":["a"],"condition":"it is sold out"`)},
			"a": {gaveUp}, "b": {calls(click("B"))}, "light": {{Text: reply}},
		})
		w.send("Go")
		w.expect(events.Done)
		w.expectClicks(clicks...)
	}
}

func TestARetryIsBoundedAndRepeatsNoChange(t *testing.T) {
	w := newWorld(t)
	w.cast(map[string][]llm.Reply{
		"":  {planOf(`"onFailure":"retry"`, "a")},
		"a": {calls(click("Pay")), gaveUp, calls(click("Pay")), calls(click("Other")), gaveUp, gaveUp, calls(click("Never"))},
	})
	w.send("Go")
	w.expect(events.Done)
	w.expectClicks("Pay@1", "Other@1")
	w.told("1 failed")
}

func TestARollBackUndoesWhatItCanAndListsTheRest(t *testing.T) {
	w := newWorld(t)
	w.openTabs()
	w.cast(map[string][]llm.Reply{
		"":  {planOf(`"onFailure":"rollback"`, "a", "b", "c")},
		"a": {calls(`manage_tab {"action":"open","url":"shop.example/cart"}`), calls(click("Pay"))}, "b": {gaveUp}, "c": {calls(click("Never"))},
	})
	w.send("Go")
	w.expect(events.Done)
	w.expectClicks("Pay@3")
	w.told("Undone: Open https://shop.example/cart", "Could not be undone: Click “Pay”")
	if last := w.ran[len(w.ran)-1]; string(last.Args) != `{"action":"close","tabId":3}` {
		t.Errorf("the last call was %s", last.Args)
	}
}

func TestAnAssistantHasNoMoreRightsThanItsCaller(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) {
		s.Assistants = []settings.Assistant{{ID: "x", Name: "Clerk", Prompt: "Be formal.", Model: settings.ModelRef{Provider: "p", Name: "small"}}}
	})
	w.must(w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{ToolsOff: []string{"act"}}}))
	w.cast(map[string][]llm.Reply{
		"":  {calls(`dispatch_task {"subAgentId":"clerk","task":"a for bank.example"}`)},
		"a": {calls(click("A"), `page_content {"tabId":2}`)},
	})
	w.send("Go")
	w.answer(events.Deny)
	state := w.expect(events.Done)
	child := w.requests[2]
	if len(w.ran) > 0 || !strings.Contains(child.System, "Be formal.") || !strings.Contains(textOf(child), "switched off") {
		t.Errorf("%d calls ran; the assistant was told %s %s", len(w.ran), child.System, textOf(child))
	}
	if slices.ContainsFunc(child.Tools, func(tool llm.Tool) bool { return tool.Name == "interact_element" }) || state.Main().Rounds[1].Calls[0].Threads[0].Last.Model != "small" {
		t.Error("the assistant was offered a tool that is off, or did not use its own model")
	}
}

func TestAPlanSurvivesTheWorkerDyingAnywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.openTabs()
		strategy := rapid.SampledFrom([]string{"sequential", "parallel"}).Draw(t, "strategy")
		w.cast(map[string][]llm.Reply{
			"":  {planOf(fmt.Sprintf(`"strategy":%q`, strategy), "a", `b "onFailure":"retry"`, `c "dependencies":["a"],"onFailure":"rollback"`)},
			"a": {calls(click("A"))}, "b": {calls(click("B")), gaveUp, calls(click("B"))}, "c": {calls(click("C")), gaveUp},
		})
		w.liveAndDie(rapid.SliceOfN(rapid.Int64Range(0, 25), 1, 6).Draw(t, "lives"))
		state := w.expect(events.Done)
		names := regexp.MustCompile(`@\d+`).ReplaceAllString(strings.Join(w.clicks(), ""), "")
		if strings.Count(names, "A") > 1 || strings.Count(names, "B") > 1 || strings.Count(names, "C") > 1 || len(state.Threads) != 5 {
			t.Fatalf("clicked %s in %d threads", names, len(state.Threads))
		}
		w.told("rolled back")
	})
}

func TestAStoppedPlanResumesOrIsAccountedFor(t *testing.T) {
	for _, resume := range []bool{true, false} {
		w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.Ask })
		w.cast(map[string][]llm.Reply{"": {planOf(`"strategy":"sequential"`, "a", "b")}, "a": {calls(click("A"))}, "b": {calls(click("B"))}})
		w.send("Go")
		w.answer(events.AllowOnce)
		w.expect(events.Waiting)
		w.must(w.Stop(chatID))
		if resume {
			w.must(w.Resume(w.message("")))
			w.expect(events.Done)
			w.told("2 done")
		} else {
			w.send("What happened?")
			w.expect(events.Done)
			w.told("Ended before it finished", "Changes made: Click “A”", "b: unfinished")
		}
		w.expectClicks("A@1")
	}
}

// subtasksShown plays the chat to a panel an event at a time. Opening the chat afresh must show the same.
func (w *world) subtasksShown(state *chat.State) string {
	w.t.Helper()
	var followed []wire.Item
	replayed := chat.Replay(chatID, nil)
	for i, event := range state.Events {
		replayed.Apply(event)
		for _, item := range view.Update(replayed, catalog.Builtin, state.Events[i:i+1], time.Now()).Items {
			if at := slices.IndexFunc(followed, func(known wire.Item) bool { return known.ID == item.ID }); at >= 0 {
				followed[at] = item
			} else {
				followed = append(followed, item)
			}
		}
	}
	names := func(items []wire.Item) string {
		var all []string
		for _, item := range items {
			if item.Subtask == nil {
				continue
			}
			all = append(all, item.Subtask.Name.En)
			for _, each := range item.Subtask.Upcoming {
				all = append(all, each.Name+map[bool]string{false: ":waits", true: ":skipped"}[each.Skipped])
			}
		}
		return strings.Join(all, " ")
	}
	if opened := names(view.Window(state, catalog.Builtin, 1, time.Now()).Items); opened != names(followed) {
		w.t.Fatalf("a panel that followed shows %q, and one opened now %q", names(followed), opened)
	}
	return names(followed)
}

func TestAPlanShowsTheSubtasksThatHaveNotStarted(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.Ask })
	w.cast(map[string][]llm.Reply{
		"":  {planOf(`"strategy":"sequential"`, `c "dependencies":["b"]`, "a", "b")},
		"a": {calls(click("A"))}, "b": {calls(click("B"))},
	})
	shows := func(status events.Status, want string) {
		t.Helper()
		if got := w.subtasksShown(w.expect(status)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	w.send("Go")
	shows(events.Waiting, "a b:waits c:waits")
	w.answer(events.AllowOnce)
	shows(events.Waiting, "a b c:waits")
	w.must(w.Stop(chatID))
	shows(events.Stopped, "a b c:skipped")
	w.must(w.Resume(w.message("")))
	shows(events.Done, "a b c")
}

func TestOnlyASubtasksReplyLosesTheFailureMark(t *testing.T) {
	w := newWorld(t)
	w.cast(map[string][]llm.Reply{"": {planOf(`"strategy":"sequential"`, "a"), {Text: "FAILED: is its status."}}, "a": {gaveUp}})
	w.send("Go")
	if got := transcript(w.expect(events.Done)); strings.Count(got, "FAILED") != 1 || !strings.Contains(got, "sold out.") || !strings.Contains(got, "FAILED: is") {
		t.Errorf("got %q", got)
	}
}

func TestSubtasksHearAllThatTheUserSays(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.Ask })
	w.cast(map[string][]llm.Reply{"": {planOf(`"strategy":"sequential"`, "a", "b")}, "a": {calls(click("A"))}})
	w.send(strings.Repeat("Shop well. ", 300) + "Never pay more than 5")
	w.expect(events.Waiting)
	w.send("Only blue ones")
	w.answer(events.AllowOnce)
	w.expect(events.Done)
	for i, request := range w.requests[2:] {
		if text := textOf(request); !strings.Contains(text, "Only blue ones") || !strings.Contains(text, "Never pay more than 5") {
			t.Errorf("request %d lacks some of the user's words", i+2)
		}
	}
}

func TestAPlanUsesNoTabIDFromBeforeABrowserRestart(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.ConfirmSensitive = false })
	w.openTabs()
	w.cast(map[string][]llm.Reply{
		"":  {planOf(`"onFailure":"rollback"`, "a", "b")},
		"a": {calls(`manage_tab {"action":"open","url":"shop.example/cart"}`), calls(click("A"))}, "b": {calls(click("B")), gaveUp},
	})
	dieDuringClick(w)
	w.restart("second")
	asked := len(w.requests)
	w.must(w.Resume(w.message("")))
	w.expect(events.Done)
	if !strings.Contains(textOf(w.requests[asked]), "tab ids and refs are void") {
		t.Error("the subtask was not told of the restart")
	}
	if w.timesRan("manage_tab") != 1 {
		t.Error("the roll-back closed whichever tab has the old ID now")
	}
	w.expectClicks("A@3", "B@1")
	w.told("Could not be undone: Open")
}

func TestNestedRollBacksUndoAChangeOnce(t *testing.T) {
	w := newWorld(t)
	w.cast(map[string][]llm.Reply{
		"":  {planOf(`"onFailure":"rollback"`, "a")},
		"a": {planOf(`"onFailure":"rollback"`, "b"), gaveUp},
		"b": {calls(`manage_tab {"action":"navigate","url":"shop.example/cart"}`), gaveUp},
	})
	w.send("Go")
	w.expect(events.Done)
	if times := w.timesRan("manage_tab"); times != 2 {
		t.Errorf("navigated %d times, want there and back", times)
	}
	w.told("Undone: Go to https://shop.example/cart\nCould not be undone: none")
}

func TestARetryDoesNotResendARequestThatGotAnError(t *testing.T) {
	w := newWorld(t)
	order := calls(`fetch_url {"url":"shop.example/order","method":"POST"}`)
	w.cast(map[string][]llm.Reply{"": {planOf(`"onFailure":"retry"`, "a")}, "a": {order, gaveUp, order}})
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Failed: true, Text: "HTTP 504."}, nil
	}
	w.send("Go")
	if w.expect(events.Done); w.timesRan("fetch_url") != 1 {
		t.Error("the order was sent again")
	}
}

func (w *world) itemsShown(status events.Status) gjson.Result {
	return gjson.ParseBytes(plainjson.Of(view.Window(w.expect(status), catalog.Builtin, 1, time.Now()).Items))
}

func TestOurOwnReportsOfSubtasksAreGivenInChineseToo(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Limits.Steps = 3 })
	w.cast(map[string][]llm.Reply{
		"":  {planOf(`"strategy":"sequential"`, "a", `b "onFailure":"rollback"`)},
		"a": {{Text: "Half", Filtered: true}}, "b": {calls(click("A")), calls(click("B")), calls(click("C")), calls(click("D"))},
	})
	w.send("Go")
	got := w.itemsShown(events.Done).Get("#(subtask)#.subtask.chinese").Raw
	for _, want := range []string{"内容过滤", "3 步的上限。请将其拆分", "已撤销：无", "无法撤销：点击"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

func TestSubtasksAreShownWithoutPlaceholders(t *testing.T) {
	for _, call := range []string{
		`plan_task {"taskDescription":"<PHONE>","subtasks":[{"id":"a","name":"<PHONE>","description":"<PHONE>"},{"id":"b","name":"<PHONE>","description":"<PHONE>"}]}`,
		`dispatch_task {"subAgentId":"general","task":"<PHONE>"}`,
	} {
		w := newWorld(t, masked, func(s *settings.Settings) { s.Mode = settings.Ask })
		w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
			if seen := textOf(request); !strings.Contains(seen, "Your part") {
				return replyAt([]llm.Reply{calls(strings.ReplaceAll(call, "<PHONE>", placeholderOf("PHONE", seen)))}, request), nil
			}
			return replyAt([]llm.Reply{calls(click("A"))}, request), nil
		}
		w.send("Ring " + phone)
		if got := w.itemsShown(events.Waiting).Get("[#.subtask,#.step.label]").Raw; strings.Contains(got, "[PHONE") || !strings.Contains(got, phone) {
			t.Errorf("the user is shown %s", got)
		}
		for w.settle().Status() == events.Waiting {
			w.answer(events.AllowOnce)
		}
		w.expect(events.Done)
		w.neverTold(phone)
	}
}

func TestAReportOfOnlyTheFailureMarkLeavesNoEmptyReply(t *testing.T) {
	w := newWorld(t)
	w.cast(map[string][]llm.Reply{"": {planOf(`"strategy":"sequential"`, "a"), {Text: "No luck."}}, "a": {{Text: "FAILED"}}})
	w.send("Go")
	if got := transcript(w.expect(events.Done)); got != "Go\nNo luck." {
		t.Errorf("got %q", got)
	}
}
