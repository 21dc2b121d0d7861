package app

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hack-pad/hackpadfs"
	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
	"outrigger/wasm/workflow"
)

const savedPassword = `tide "table" 9&`

func fillWith(value string) string {
	return fmt.Sprintf(`fill_form {"fields":[{"text":"Field","value":%q}]}`, value)
}

// loginPage has one field, in a frame of that origin if there is one.
type loginPage struct {
	Browser
	frame, label string
}

func (p loginPage) Prepare(context.Context, wire.BrowserCall) (wire.Prepared, error) {
	return wire.Prepared{Targets: []events.Target{{Role: "password", Name: "Field" + p.label, Frame: p.frame}}}, nil
}

func (w *world) saveSignIn(site string, lent bool) {
	info := wire.SignInInfo{ID: "1", Name: "shop", Site: site, User: "ada", Lent: lent}
	w.must(w.Config.SaveSignIn(wire.SignInDraft{Info: info, Password: savedPassword, TOTP: "GEZDGNBVGY3TQOJQ"}))
	w.chrome.Browser = loginPage{Browser: w.worker}
}

// typed returns the values that reached the browser.
func (w *world) typed() (values []string) {
	for _, call := range w.ran {
		for _, entry := range call.SignIns {
			values = append(values, entry.Value)
		}
	}
	return values
}

func (w *world) keptAndTold() string {
	records, _ := w.store.Read("", "\uffff")
	all := fmt.Sprintf("%s", records)
	for _, request := range w.requests {
		all += textOf(request)
	}
	return all
}

func TestAPasswordGoesOnlyToAFrameOfItsSite(t *testing.T) {
	for _, each := range []struct {
		site, frame string
		typed       int
	}{{shopURL, "", 1}, {shopURL, "https://ads.example", 0}, {shopURL, "http://shop.example", 0}, {bankURL, "", 0}, {bankURL, "https://bank.example", 1}} {
		w := newWorld(t)
		w.saveSignIn(each.site, false)
		w.chrome.Browser = loginPage{Browser: w.worker, frame: each.frame}
		w.script(calls(fillWith("{{signin.shop.password}}")))
		w.send("Sign in with bank.example")
		if w.expect(events.Done); len(w.typed()) != each.typed || each.typed == 1 && w.typed()[0] != savedPassword {
			t.Errorf("%+v: the browser got %q", each, w.typed())
		}
	}
}

func TestAStandInIsRefusedAnywhereButAsAFieldsValue(t *testing.T) {
	const standIn = "{{signin.shop.password}}"
	for call, want := range map[string]string{
		fillWith("Mine is " + standIn): "whole value",
		`fill_form {"fields":[{"text":"` + standIn + `","value":"` + standIn + `"}]}`:  "whole value",
		`manage_tab {"action":"navigate","url":"` + shopURL + standIn + `"}`:           "whole value",
		`fetch_url {"url":"` + shopURL + `","method":"POST","body":"` + standIn + `"}`: "whole value",
		`select_dropdown {"text":"Field","optionText":"` + standIn + `"}`:              "whole value",
		`file_upload {"text":"Field","fileName":"a","fileContent":"` + standIn + `"}`:  "whole value",
		`agent_file {"action":"write","path":"a.txt","content":"` + standIn + `"}`:     "whole value",
		`clipboard {"action":"copy","text":"` + standIn + `"}`:                         "whole value",
		fillWith("{{signin.shop.totp}}"):                                               "has only {{signin.shop.user}}",
		fillWith("{{signin.bank.password}}"):                                           "No sign-in is saved as bank",
	} {
		w := newWorld(t)
		w.saveSignIn(shopURL, false)
		w.script(calls(call))
		w.send("Go")
		w.expect(events.Done)
		if w.told(want); w.timesRan(strings.Fields(call)[0]) > 0 {
			t.Errorf("%s ran", call)
		}
	}
}

func TestAnEchoIsHiddenInALaterWorkerAndInEveryPartOfAReply(t *testing.T) {
	w := newWorld(t)
	w.saveSignIn(shopURL, false)
	w.restart("first")
	w.chrome.Browser = loginPage{Browser: w.worker, label: savedPassword}
	w.tabs[0].URL, w.tabs[0].Title = shopURL+"?p="+url.QueryEscape(savedPassword), savedPassword
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		if call.Tool == catalog.SearchInPage {
			return wire.BrowserResult{}, errors.New("it says " + savedPassword)
		}
		if call.Tool == catalog.InteractElement && call.Targets[0].Name != "Field"+savedPassword {
			t.Errorf("the page was asked for %q", call.Targets[0].Name)
		}
		return wire.BrowserResult{Data: "You typed " + savedPassword, URL: shopURL + url.PathEscape(savedPassword)}, nil
	}
	w.script(calls("page_content {}", "list_tabs {}", click("Field"), `agent_file {"action":"read","path":"a.txt"}`), calls(`search_in_page {"query":"a"}`))
	w.must(hackpadfs.MkdirAll(w.files, "workspace", 0o755))
	w.must(hackpadfs.WriteFullFile(w.files, "workspace/a.txt", []byte("Noted: "+savedPassword), 0o644))
	w.send("Look")
	w.expect(events.Done)
	if w.told("You typed ••••••••", "it says ••••••••", "Noted: ••••••••"); strings.Contains(w.keptAndTold(), "tide") {
		t.Errorf("it is kept or told: %s", w.keptAndTold())
	}
}

func TestACodeIsMadeAfterTheApprovalAndNeverTypedTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, func(s *settings.Settings) { s.Mode, s.Limits.ApprovalSeconds = settings.Ask, 3600 })
		w.saveSignIn(shopURL, false)
		var due []string
		w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
			code, _ := w.Config.SignIns()[0].TOTP.Code(time.Now())
			due = append(due, code)
			return wire.BrowserResult{Data: "Code " + code}, nil
		}
		w.script(calls(fillWith("{{signin.shop.code}}"), fillWith("{{signin.shop.code}}")))
		w.send("Sign in")
		w.expect(events.Waiting)
		time.Sleep(10 * time.Minute)
		w.answer(events.AllowOnce)
		w.answer(events.AllowOnce)
		w.expect(events.Done)
		if w.told("Code ••••••••"); fmt.Sprint(w.typed()) != fmt.Sprint(due) || due[0] == due[1] {
			t.Errorf("%v were typed when %v were due", w.typed(), due)
		}
	})
}

func TestASignInRemovedWhileTheUserIsAskedIsNotTyped(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.Ask })
	w.saveSignIn(shopURL, false)
	w.script(calls(fillWith("{{signin.shop.password}}")))
	w.send("Sign in")
	w.expect(events.Waiting)
	w.must(w.Config.DeleteSignIn("1"))
	w.answer(events.AllowOnce)
	w.expect(events.Done)
	if w.told("No sign-in is saved"); len(w.ran) > 0 {
		t.Errorf("%v ran", w.ran)
	}
}

func TestAnOutsideAgentKnowsAndUsesOnlyASignInThatIsLent(t *testing.T) {
	for lent, want := range map[bool]events.Outcome{false: events.Refused, true: events.Succeeded} {
		w := lentWorld(t)
		w.saveSignIn(devServer, lent)
		w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
			if call.Tool == "sign_in_survey" {
				return wire.BrowserResult{Data: `[{"origin":"http://localhost:3000","asks":true}]`}, nil
			}
			return wire.BrowserResult{Text: "Done.", WorkingTab: 3, URL: devServer}, nil
		}
		told := w.lend(events.Succeeded, "browser_start_session", `{"url":"`+devServer+`"}`)
		w.lend(want, "browser_type", `{"ref":1,"text":"{{signin.shop.password}}"}`)
		if strings.Contains(told, "signin.shop") != lent || (len(w.typed()) == 1) != lent {
			t.Errorf("lent: %v, yet it was told %q, and %d values were typed", lent, told, len(w.typed()))
		}
	}
}

func TestSignInsChangeNothingInAFirstRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var first [2]llm.Request
		for i := range first {
			w := newWorld(t)
			if i == 1 {
				w.saveSignIn(shopURL, false)
			}
			w.script()
			w.send("Sign in with my password")
			w.expect(events.Done)
			first[i] = w.requests[0]
		}
		if textOf(first[0]) != textOf(first[1]) || string(plainjson.Of(first[0].Tools)) != string(plainjson.Of(first[1].Tools)) {
			t.Errorf("%s became %s", textOf(first[0]), textOf(first[1]))
		}
	})
}

func TestAWorkflowNamesASignInOnlyInAFieldAndCanBeScheduled(t *testing.T) {
	const head = "name: n\nsteps:\n- {id: open, tool: manage_tab, args: {action: open, url: '" + shopURL + "'}}\n"
	for _, step := range []string{
		"{id: a, tool: agent_file, args: {action: write, path: a, content: '{{signin.shop.password}}'}}",
		"{id: a, tool: page_content, when: '{{signin.shop.password}}'}",
		"{id: a, tool: keyboard_input, args: {text: '{{signin.shop.secret}}'}}",
	} {
		if _, err := workflow.Parse(head+"- "+step, catalog.Builtin); err == nil || !strings.Contains(err.Error(), "{{signin.shop.") {
			t.Errorf("%s gives %v", step, err)
		}
	}
	const text = head + "- {id: a, tool: keyboard_input, args: {text: '{{ signin.shop.password }}'}}"
	w := newWorld(t, withoutModel)
	flow, err := workflow.Parse(text, catalog.Builtin)
	w.must(err)
	for _, err := range []error{w.CheckUnattended(wire.ScheduledTask{}, flow), w.runFlow(text, nil)} {
		if err == nil || !strings.Contains(err.Error(), "needs {{signin.shop.password}}, which is not saved") {
			t.Errorf("with no sign-in: %v", err)
		}
	}
	w.saveSignIn(shopURL, false)
	w.must(errors.Join(w.CheckUnattended(wire.ScheduledTask{}, flow), w.runFlow(text, nil)))
	if w.expect(events.Done); len(w.typed()) != 1 || strings.Contains(w.keptAndTold(), "tide") || gjson.GetBytes(w.ran[1].Args, "text").Str != "{{signin.shop.password}}" {
		t.Errorf("the browser got %q, and the store holds %s", w.typed(), w.keptAndTold())
	}
}
