package app

import (
	"context"
	"regexp"
	"strings"
	"testing"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
)

const (
	phone   = "138 0013 8000"
	account = "00482917"
	card    = "4111111111111111"
)

func masked(s *settings.Settings) { s.Masking = true }

func placeholderOf(kind, text string) string {
	return regexp.MustCompile(`\[` + kind + `_[a-z_]+\]`).FindString(text)
}

// showsCustomer puts a phone and an account number on the shop's pages.
func (w *world) showsCustomer() {
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		if call.Tab == nil || call.Tab.URL == bankURL {
			return wire.BrowserResult{Text: "Done."}, nil
		}
		return wire.BrowserResult{Data: "Call " + phone + ". Account: " + account, URL: call.Tab.URL}, nil
	}
}

// copying scripts a model that writes the placeholders that it was shown in place of <PHONE> and the like.
func (w *world) copying(replies ...llm.Reply) {
	w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
		reply, seen := replyAt(replies, request), textOf(request)
		fill := strings.NewReplacer("<PHONE>", placeholderOf("PHONE", seen), "<ACCOUNT>", placeholderOf("ACCOUNT", seen), "<CARD>", placeholderOf("CARD", seen))
		reply.Text = fill.Replace(reply.Text)
		for i := range reply.Calls {
			reply.Calls[i].Args = fill.Replace(reply.Calls[i].Args)
		}
		return reply, nil
	}
}

func (w *world) neverTold(texts ...string) {
	w.t.Helper()
	for _, request := range w.requests {
		for _, text := range texts {
			if all := string(plainjson.Of(request)); strings.Contains(all, text) {
				w.t.Fatalf("the model was told %q: %s", text, textOf(request))
			}
		}
	}
}

func (w *world) browserGot() (all string) {
	for _, call := range w.ran {
		all += string(call.Args) + "\n"
	}
	return all
}

func TestMaskedValuesComeBackInAnswersAndOnTheirOwnSiteOnly(t *testing.T) {
	w := newWorld(t, masked)
	w.showsCustomer()
	w.copying(
		calls("page_content {}"),
		calls(`fill_form {"fields":[{"text":"To","value":"<PHONE>"},{"text":"Card","value":"<CARD>"}]}`),
		calls(`fetch_url {"url":"https://shop.example/find?q=<PHONE>"}`),
		calls(`keyboard_input {"text":"<ACCOUNT>","tabId":2}`),
		calls(`fetch_url {"url":"https://bank.example/?q=<PHONE>"}`),
		calls(`agent_file {"action":"write","path":"a.txt","content":"<PHONE>"}`),
		llm.Reply{Text: "It is <ACCOUNT>."},
	)
	w.send("Pay with " + card + ", and see bank.example")
	state := w.expect(events.Done)

	got := w.browserGot()
	if !strings.Contains(got, `"value":"`+phone) || !strings.Contains(got, card) || !strings.Contains(got, "find?q=138%200013%208000") || len(w.ran) != 3 {
		t.Errorf("the browser got:\n%s", got)
	}
	w.told("did not come from bank.example")
	if file, _ := w.Workspaces.Browser.Download(context.Background(), "a.txt"); string(file) != phone {
		t.Errorf("the file holds %q", file)
	}
	if answer := state.Main().Answer().Text; answer != "It is "+account+"." {
		t.Errorf("the answer is %q", answer)
	}
	w.must(w.Unmasked(chatID, func(state *chat.State) {
		if recorded := string(plainjson.Of(state.Replies[state.Main().Rounds[2].Seq].Reply.Calls)); !strings.Contains(recorded, phone) {
			t.Errorf("a workflow would be made of %s", recorded)
		}
	}))

	// The answer holds the account number with no label, and the next worker knows it all the same.
	w.restart("first")
	w.send("Thanks")
	w.expect(events.Done)
	w.neverTold(phone, account, card)
	for i, request := range w.requests[1:] {
		before := w.requests[i]
		if request.System != before.System || string(plainjson.Of(request.Messages[:len(before.Messages)])) != string(plainjson.Of(before.Messages)) {
			t.Errorf("request %d does not start with the one before", i+2)
		}
	}
}

func TestAPlaceholderOutlivesItsWorker(t *testing.T) {
	for effects := range int64(14) {
		w := newWorld(t, masked)
		w.showsCustomer()
		w.copying(calls("page_content {}"), calls(`search_in_page {"query":"<ACCOUNT>"}`))
		w.liveAndDie([]int64{effects})
		w.expect(events.Done)
		if got := w.browserGot(); !strings.Contains(got, account) || strings.Contains(got, "ACCOUNT_") {
			t.Errorf("after %d effects, the browser got:\n%s", effects, got)
		}
	}
}

func TestLightCallsAndTheToolbarAreMasked(t *testing.T) {
	w := newWorld(t, masked, func(s *settings.Settings) { s.Preselect = settings.HelperPicks })
	w.script()
	w.must(w.AskAside(chatID, wire.ToolbarSender{URL: shopURL}, wire.ToolbarRequest{ID: "a", Action: "explain", Selection: "Call " + phone}))
	w.expect(events.Done)
	w.send("Is " + card + " valid?")
	w.expect(events.Done)
	if w.neverTold(phone, card); len(w.requests) != 3 {
		t.Errorf("%d requests", len(w.requests))
	}
}

func TestAValueThatOnlyALightCallReadStaysMasked(t *testing.T) {
	w := newWorld(t, masked)
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Data: "Shop\n\nAccount: " + account, URL: shopURL}, nil
	}
	w.copying(llm.Reply{Text: "It is <ACCOUNT>."})
	sent := w.message("Sum it up")
	sent.Starter = wire.StartDigest
	w.must(w.Send(sent))
	if answer := w.expect(events.Done).Main().Answer().Text; answer != "It is "+account+"." {
		t.Errorf("the answer is %q", answer)
	}
	w.restart("first")
	w.send("Thanks")
	w.expect(events.Done)
	w.neverTold(account)
	if trail, _ := w.Guard.Trail.Export(); !strings.Contains(string(trail), `"what":"page_content","url":"`+shopURL) {
		t.Errorf("the trail is %s", trail)
	}
}

func TestResearchSearchesForNoMaskedValue(t *testing.T) {
	w := newWeb(t, nil)
	w.must(w.Config.Change(masked))
	plans := w.model
	w.model = func(ctx context.Context, request llm.Request, watch llm.Watcher) (llm.Reply, error) {
		reply, err := plans(ctx, request, watch)
		reply.Text = strings.Replace(reply.Text, `"query":"two"`, `"query":"two `+placeholderOf("PHONE", textOf(request))+`"`, 1)
		return reply, err
	}
	w.research("Whose is " + phone + "?")
	w.expect(events.Done)
	w.searched("one")
	w.neverTold(phone)
	if trail, _ := w.Guard.Trail.Export(); !strings.Contains(string(trail), `"what":"read_source","url":"https://a.test/one"`) {
		t.Errorf("the trail is %s", trail)
	}
}

func TestWithMaskingAnImageNeedsApproval(t *testing.T) {
	for answer, want := range map[events.Answer]int{events.AllowOnce: 1, events.Deny: 0} {
		w := newWorld(t, masked, func(s *settings.Settings) { s.Providers[0].Models[0].Vision = new(true) })
		w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
			return wire.BrowserResult{Image: &events.File{ID: "shot"}, URL: shopURL}, nil
		}
		w.script(calls("capture_page {}"))
		w.send("Look")
		if asked := w.answer(answer); asked.Image.ID != "shot" {
			t.Fatalf("asked %+v", asked)
		}
		w.expect(events.Done)
		if images := w.requests[1].Messages[2].Images; len(images) != want {
			t.Errorf("after %s, the model got %d images", answer, len(images))
		}
	}
}

func TestOutsideAgentsGetPlaceholdersToo(t *testing.T) {
	w := lentWorld(t, masked)
	w.startSession()
	w.showsCustomer()
	read := w.lend(events.Succeeded, "page_content", `{}`)
	w.lend(events.Succeeded, "keyboard_input", `{"text":"`+placeholderOf("PHONE", read)+`"}`)
	if strings.Contains(read, phone) || !strings.Contains(w.browserGot(), phone) {
		t.Errorf("the agent read %q, and the browser got %s", read, w.browserGot())
	}

	responder := newResponderWorld(t)
	responder.must(responder.Config.Change(masked))
	responder.send("Call " + phone)
	task := (<-responder.tasks).Task
	responder.from(api.AgentCall{Chat: chatID, Report: &api.AgentReport{Report: events.Report{Kind: events.AgentMessage}, Text: "Rang " + placeholderOf("PHONE", task)}})
	responder.reports(events.TaskAccepted, events.TaskCompleted)
	trail, _ := responder.Guard.Trail.Export()
	if said := string(plainjson.Of(responder.expect(events.Done).Events)); strings.Contains(task, phone) || !strings.Contains(said, "Rang "+phone) || !strings.Contains(string(trail), `"to":"Coder"`) {
		t.Errorf("the agent was given %q; the trail is %s", task, trail)
	}
}

func TestARewrittenFileKeepsEachSpelling(t *testing.T) {
	const file = `{"desk": "138 0013 8000", "mobile": 13800138000, "us": ["4155552671", "415-555-2671"], "to": ["Ann@Example.com", "ann\u0040example.com"], "v": 1}`
	for effects := range int64(24) {
		w := newWorld(t, masked)
		w.must(w.Workspaces.Browser.Kept("workspace").Write("a.json", []byte(file)))
		w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
			read := regexp.MustCompile(`\{"desk.*"v": 1\}`).FindString(textOf(request))
			mobile := regexp.MustCompile(`"mobile": \S+`).FindString(read)
			return replyAt([]llm.Reply{
				calls(fileCall("read", "a.json", "")),
				calls(fileCall("write", "b.json", `,"content":`+string(plainjson.Of(read)))),
				calls(fileCall("edit", "a.json", `,"oldText":`+string(plainjson.Of(mobile))+`,"newText":`+string(plainjson.Of(mobile+` "new": 2,`)))),
			}, request), nil
		}
		if effects == 0 {
			w.send("Copy a.json")
		} else {
			w.liveAndDie([]int64{effects})
		}
		w.settle()
		w.neverTold("13800138000", "138 0013", "4155552671", "555-2671", "example.com")
		copied, _ := w.Workspaces.Browser.Download(t.Context(), "b.json")
		edited, _ := w.Workspaces.Browser.Download(t.Context(), "a.json")
		// A change that the worker died in is not run again.
		if string(copied) != file && (effects == 0 || copied != nil) {
			t.Errorf("after %d effects, the copy is %s", effects, copied)
		}
		if string(edited) != strings.Replace(file, ` "us"`, ` "new": 2, "us"`, 1) && (effects == 0 || string(edited) != file) {
			t.Errorf("after %d effects, the edited file is %s", effects, edited)
		}
	}
}
