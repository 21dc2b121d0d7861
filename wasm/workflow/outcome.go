package workflow

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

// refusedMillis is how long the page gets to give its reason, once a status has said no.
const refusedMillis = 1500

// submission is a step that submits, with what its call sent.
type submission struct {
	Step
	act *chat.Call
	// own is the request that the step is for, or nil.
	own *chat.Receipt
}

// submissionOf returns nil for a step that neither was recorded as submitting nor did so now.
func submissionOf(step Step, act *chat.Call) *submission {
	sent := requestsOf(act)
	presses := slices.Contains([]string{catalog.InteractElement, catalog.KeyboardInput, catalog.HandleDialog}, step.Tool)
	switch {
	case act.Intent == nil || step.Expect.State != "":
		return nil
	case step.Expect.Sent == "" && (!presses || len(sent) == 0 && act.Intent.Form == ""):
		return nil
	case len(sent) == 0 && (step.Tool == catalog.FillForm || step.Tool == catalog.SelectDropdown):
		// A field that saves itself held the value already.
		return nil
	}
	s := &submission{Step: step, act: act}
	method, path, _ := strings.Cut(step.Expect.Sent, " ")
	if at := slices.IndexFunc(sent, func(each *chat.Receipt) bool {
		return method == "" || each.Method == method && fitsPath(path, PathOf(each.URL))
	}); at >= 0 {
		s.own = sent[at]
	}
	return s
}

func (s *submission) status() int {
	if s.own == nil {
		return 0
	}
	return s.own.Status
}

func (s *submission) isUnsent() bool { return len(requestsOf(s.act)) == 0 }

// answeredOtherwise reports whether a page came where a redirect was recorded, or the other way round.
func (s *submission) answeredOtherwise() bool {
	return s.Expect.Status != 0 && s.status() != 0 && s.status()/100 != s.Expect.Status/100
}

// look is the call that reads the page's side of it.
func (s *submission) look() *events.Call {
	args := catalog.Args{"text": s.Expect.Text, "gone": s.Expect.Gone, "timeout": patienceMillis}
	if s.Expect.Page != "" {
		args["path"], args["from"] = pathPattern(s.Expect.Page), PathOf(s.act.Intent.Page)
	}
	if s.status() >= 400 || s.answeredOtherwise() {
		args["timeout"] = refusedMillis
	}
	if s.isUnsent() && s.Expect != (Expect{}) {
		args["unsent"] = true
	}
	if tab := cmp.Or(s.act.Result.WorkingTab, s.act.Intent.Tab); tab != 0 {
		args["tabId"] = tab
	}
	return &events.Call{Tool: catalog.ReadOutcome, Args: string(plainjson.Of(args)), Workflow: &events.ForWorkflow{Step: s.ID, Errand: events.ToJudge}}
}

// judge settles a submission by its receipts and the page together.
func (k *walk) judge(s *submission) (Move, *halt) {
	look, mended := k.latest(s.Step, events.ToJudge), k.latest(s.Step, events.ToCheck)
	switch {
	case mended != nil && IsMend(mended):
		return Move{}, nil
	case look == nil || look.Round.Seq < s.act.Round.Seq || look.Outcome() == events.Skipped:
		return Move{Call: s.look()}, nil
	}
	stop := s.verdict(k.pageAfter(s, look))
	switch {
	case stop == nil || !k.isOld(look):
		return Move{}, stop
	case k.pass.Mend && stop.mendable:
		return k.mend(s.Step, checkOf(s.Step), s.act)
	default:
		return Move{Call: s.look()}, nil
	}
}

// pageAfter returns nil if the page could not be read.
func (k *walk) pageAfter(s *submission, look *chat.Call) *wire.PageOutcome {
	var page wire.PageOutcome
	if look.Outcome() != events.Succeeded || json.Unmarshal([]byte(look.Output()), &page) != nil {
		return nil
	}
	// A message may have come and gone while the step was still settling.
	seen := ChangeIn(s.act)
	page.Shows = page.Shows || seen.shows(s.Expect)
	// Words that stood there before, such as a field's help, or that the row itself brought, are no complaint.
	page.Doubts = slices.DeleteFunc(page.Doubts, func(text string) bool {
		return slices.ContainsFunc(k.pass.Calls, func(call *chat.Call) bool {
			return call.ResultSeq < s.act.ResultSeq && (strings.Contains(call.Result.Text, text) || strings.Contains(call.Args, text))
		})
	})
	page.Doubts = append(page.Doubts, seen.Alerts...)
	return &page
}

func (s *submission) verdict(page *wire.PageOutcome) *halt {
	hasSign, status := s.Expect.Text != "" || s.Expect.Gone != "" || s.Expect.Page != "", s.status()
	if page == nil && !hasSign && (s.own != nil || s.Expect.Sent == "") {
		// A window that closes itself, or a dialog that the next step answers.
		page = &wire.PageOutcome{Shows: true, Arrived: true}
	}
	said := cmp.Or(page, &wire.PageOutcome{})
	looksRight := said.Arrived && (said.Shows || said.Praises && s.own != nil && s.Expect.Sent != "" && len(said.Doubts) == 0) && !s.answeredOtherwise()
	stayed := PathOf(s.act.Result.URL) == PathOf(s.act.Intent.Page)
	switch {
	case status >= 400 && status < 500:
		return s.refused(i18n.T("it answered %d.", "它返回了 %d。").With(status), said.Errors, said.Doubts, s.briefAnswer())
	case status >= 500:
		return unconfirmed(i18n.T("the application answered with the error %d.", "应用返回了错误 %d。").With(status))
	case page == nil:
		return unconfirmed(i18n.T("it ran, but its tab was closed or could not be read.", "该步骤已执行，但标签页已关闭或无法读取。"))
	case looksRight && hasSign && (len(said.Errors) == 0 || said.Praises || s.Expect.Page != "" && s.Expect.Text != ""):
		return nil
	case s.own != nil && s.own.Unconfirmed():
		return unconfirmed(i18n.T("its request has had no answer.", "其请求尚未得到响应。"))
	case len(said.Errors) > 0 && (looksRight && (hasSign || !stayed && status/100 == 3) || said.Praises):
		return unconfirmed(i18n.T("it seems to have been taken, but the page says “%s”.", "提交似乎已被接受，但页面显示“%s”。").With(said.Errors[0]))
	case len(said.Errors) > 0, s.isUnsent() && len(said.Standing) > 0 && stayed:
		return s.refused(i18n.Text{}, said.Errors, said.Standing)
	case looksRight && (s.own != nil || s.Expect.Sent == ""):
		return nil
	case len(said.Doubts) > 0 && !said.Praises:
		return s.refused(i18n.Text{}, said.Doubts)
	case s.answeredOtherwise() && status == 200 && stayed && !said.Praises && (s.Expect.Text == "" || !said.Shows):
		return s.refused(i18n.T("it showed the form again.", "它再次显示了表单。"))
	}
	return s.unsettled(said)
}

// briefAnswer is what the page went on to say, if that is little enough to be a reason.
func (s *submission) briefAnswer() []string {
	const mostTexts = 2
	if texts := ChangeIn(s.act).Texts; len(texts) <= mostTexts {
		return texts
	}
	return nil
}

func unconfirmed(why i18n.Text) *halt {
	return &halt{outcome: events.Unknown, why: i18n.T("%s Check on the site whether it worked.", "%s请到网站上确认是否成功。").With(why)}
}

// unsettled names the sign of success that is missing.
func (s *submission) unsettled(page *wire.PageOutcome) *halt {
	switch {
	case !page.Shows:
		stop := unconfirmed(notShown(s.Expect))
		stop.mendable = true
		return stop
	case !page.Arrived:
		return unconfirmed(i18n.T("it ran, but did not lead to %s.", "该步骤已执行，但没有转到 %s。").With(s.Expect.Page))
	case s.own == nil:
		return unconfirmed(i18n.T("it ran, but %s was not seen to leave.", "该步骤已执行，但未见发出 %s。").With(s.Expect.Sent))
	default:
		return unconfirmed(i18n.T("the application answered %d, not %d.", "应用返回了 %d，而不是 %d。").With(s.status(), s.Expect.Status))
	}
}

// refused gives the application's own words, from the first of the lists that has any.
func (s *submission) refused(otherwise i18n.Text, reasons ...[]string) *halt {
	if at := slices.IndexFunc(reasons, func(each []string) bool { return len(each) > 0 }); at >= 0 {
		otherwise = i18n.T("“%s”", "“%s”").With(chat.Clip(strings.Join(reasons[at], " · "), 400))
	}
	return &halt{outcome: events.Failed, refused: s.act, why: i18n.T("the application refused it: %s", "应用拒绝了此次提交：%s").With(otherwise)}
}

// scriptVerdict holds a script to its requests, as its code may never have looked at their answers.
func scriptVerdict(act *chat.Call) *halt {
	sent := requestsOf(act)
	refused := slices.DeleteFunc(slices.Clone(sent), func(each *chat.Receipt) bool { return each.Status/100 != 4 })
	switch {
	case len(refused) > 0 && len(refused) == len(sent):
		return (&submission{act: act}).refused(i18n.T("it answered %d.", "它返回了 %d。").With(refused[0].Status))
	case slices.ContainsFunc(sent, func(each *chat.Receipt) bool { return each.Unconfirmed() || each.Status >= 400 }):
		return unconfirmed(i18n.T("not all of the script's requests were accepted.", "脚本的请求并未全部被接受。"))
	default:
		return nil
	}
}
