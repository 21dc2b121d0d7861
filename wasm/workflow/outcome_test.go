package workflow

import (
	"strings"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

const formPage = "https://books.example/new"

// callOf makes a step's call that went from the form to a page, with a request for each status. A status of 0 has no answer yet.
func callOf(step, ledTo string, statuses ...int) *chat.Call {
	call := &chat.Call{
		Call:   events.Call{Tool: catalog.InteractElement, Workflow: &events.ForWorkflow{Step: step, Errand: events.ToAct}},
		Intent: &events.Intent{Page: formPage, Tab: 1}, Result: &events.Result{Outcome: events.Succeeded, URL: ledTo},
	}
	for _, status := range statuses {
		receipt := events.Receipt{Method: "POST", URL: formPage, Fate: events.Responded, Status: status}
		if status == 0 {
			receipt.Fate = events.InFlight
		}
		call.Receipts = append(call.Receipts, &chat.Receipt{Receipt: receipt})
	}
	return call
}

func TestASubmissionIsJudgedByItsAnswerAndThePage(t *testing.T) {
	type page = wire.PageOutcome
	const list, ok, failed, unknown = "https://books.example/list", events.Succeeded, events.Failed, events.Unknown
	redirects := Expect{Sent: "POST /new", Status: 302, Page: "/list", Text: "was created"}
	inPlace, silent := Expect{Sent: "POST /new", Status: 200, Text: "Thank you"}, Expect{Sent: "POST /new", Status: 204}
	taken := []string{"Already exists."}
	for name, each := range map[string]struct {
		expect Expect
		act    *chat.Call
		page   *page
		want   events.Outcome
		says   string
	}{
		"as recorded":                  {redirects, callOf("", list, 302), &page{Shows: true, Arrived: true}, ok, ""},
		"another kind of redirect":     {redirects, callOf("", list, 303), &page{Shows: true, Arrived: true}, ok, ""},
		"praised in other words":       {redirects, callOf("", list, 302), &page{Arrived: true, Praises: true}, ok, ""},
		"an error on the form":         {redirects, callOf("", formPage, 200), &page{Errors: taken}, failed, "Already exists."},
		"the form again, with no word": {redirects, callOf("", formPage, 200), &page{}, failed, "form again"},
		"led to a sign-in page":        {redirects, callOf("", "https://books.example/login", 302), &page{}, unknown, "did not appear"},
		"the browser's own check":      {redirects, callOf("", formPage), &page{Standing: []string{"Fill in this field."}}, failed, "Fill in"},
		"a 4xx under the right words":  {inPlace, callOf("", formPage, 422), &page{Shows: true, Arrived: true}, failed, "422"},
		"a 5xx with an error":          {inPlace, callOf("", formPage, 500), &page{Errors: taken}, unknown, "500"},
		"no answer":                    {inPlace, callOf("", formPage, 0), &page{Arrived: true}, unknown, "no answer"},
		"words of refusal":             {inPlace, callOf("", formPage, 200), &page{Arrived: true, Doubts: []string{"Sorry"}}, failed, "Sorry"},
		"thanks and an error":          {inPlace, callOf("", formPage, 200), &page{Shows: true, Arrived: true, Errors: taken}, unknown, "Already exists."},
		"neither thanks nor an error":  {inPlace, callOf("", formPage, 200), &page{Arrived: true}, unknown, "Thank you"},
		"a tab that is gone":           {inPlace, callOf("", formPage, 200), nil, unknown, "closed"},
		"a window that closes itself":  {silent, callOf("", formPage, 204), nil, ok, ""},
		"no sign and no request":       {silent, callOf("", formPage), &page{Shows: true, Arrived: true}, unknown, "not seen to leave"},
	} {
		got, why := ok, ""
		if stop := submissionOf(Step{Tool: catalog.InteractElement, Expect: each.expect}, each.act).verdict(each.page); stop != nil {
			got, why = stop.outcome, stop.why.En
		}
		if got != each.want || !strings.Contains(why, each.says) {
			t.Errorf("%s: %s, %q", name, got, why)
		}
	}
}

func fillOf(id, value string) Step {
	return Step{ID: id, Tool: catalog.FillForm, Args: map[string]any{"fields": []any{map[string]any{"value": value}}}}
}

func TestSigningInDoesNotKeepARowFromBeingRetried(t *testing.T) {
	password, amount := fillOf("password", "{{signin.books.password}}"), fillOf("amount", "{{amount}}")
	enter := Step{ID: "enter", Tool: catalog.InteractElement, When: "{{step.password.success}}"}
	save := Step{ID: "save", Tool: catalog.InteractElement, Expect: Expect{Sent: "POST /new"}}
	signedIn, refused, paid := callOf("enter", formPage, 302), callOf("save", formPage, 422), callOf("enter", formPage, 302)
	paid.Receipts[0].Consequence = "pay"
	for name, each := range map[string]struct {
		steps []Step
		calls []*chat.Call
		want  bool
	}{
		"it stopped before the job":      {[]Step{password, enter, amount, save}, []*chat.Call{signedIn}, true},
		"the job was refused":            {[]Step{password, enter, amount, save}, []*chat.Call{signedIn, refused}, true},
		"the job was taken":              {[]Step{password, enter, amount, save}, []*chat.Call{signedIn, callOf("save", formPage, 302)}, false},
		"the password confirmed a value": {[]Step{amount, password, enter, save}, []*chat.Call{signedIn}, false},
		"the password was the job":       {[]Step{password, enter}, []*chat.Call{signedIn}, false},
		"the password paid":              {[]Step{password, enter, amount, save}, []*chat.Call{paid}, false},
	} {
		k, end := &walk{Job: &Job{Workflow: &Workflow{Steps: each.steps}}, pass: &chat.Pass{Calls: each.calls}}, &events.Pass{Outcome: events.Failed}
		k.account(end, refused)
		if got := end.NothingSent || end.Rejected; got != each.want {
			t.Errorf("%s: may be retried is %v", name, got)
		}
	}
}

func TestAFieldThatRefusesItsValueIsNamed(t *testing.T) {
	w := &Workflow{Parameters: []wire.Parameter{{Name: "terms", Type: "string"}}}
	written := Step{
		Tool: catalog.FillForm, SkipEmpty: true, Targets: []events.Landmark{{Name: "Note"}, {Name: "Client"}, {Role: "radio", Name: "Credit"}},
		Args: map[string]any{"fields": []any{map[string]any{"value": "{{note}}"}, map[string]any{"value": "{{client}}"}, map[string]any{"value": "{{terms}}"}}},
	}
	step, _, _, _ := (&walk{Job: &Job{Workflow: &Workflow{Parameters: []wire.Parameter{{Name: "note"}, {Name: "client"}, {Name: "terms"}}}}, values: map[string]string{"client": "X", "terms": "Y"}}).fillIn(written)
	for reply, want := range map[string][2]string{
		"Error: Field 1 (none was set): No option matches:\n12 option Acme\nChanged:\n3 link X": {"“Client”", "No option matches:\noption Acme"},
		"Error: Field 2 did not keep the value. It reads:\n7 radio Cash":                        {"“terms”", "did not keep the value. It reads:\nradio Cash"},
	} {
		act := callOf("", formPage)
		act.Tool, act.Result.Outcome, act.Result.Text = catalog.FillForm, events.Failed, reply
		if stop := w.unfilled(written, step, act); !strings.Contains(stop.why.En, want[0]) || stop.detail != want[1] {
			t.Errorf("%q: %q, %q", reply, stop.why.En, stop.detail)
		}
	}
}
