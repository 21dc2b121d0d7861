package run

import (
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/mask"
	"outrigger/wasm/provenance"
)

// discreet is a page's text as an approval may journal it: with no secret, and no whole card number.
func (r *runner) discreet(text string) string { return mask.WithoutCards(Secrets(r).Hide(text)) }

// withOrigins readies what an approval shows of a page or a request for the journal, and says where each value came from.
func (r *runner) withOrigins(call *chat.Call, asked events.Asked) events.Asked {
	asked.Values = provenance.Trace(r.State(), asked.Action.Where, asked.Values, func(text string) string { return Restore(r, text) })
	for i, value := range asked.Values {
		asked.Values[i].Label, asked.Values[i].Text = r.discreet(value.Label), r.discreet(value.Text)
		// No model wrote the values of a workflow that the user ran.
		if strings.Contains(asked.Values[i].Text, events.Withheld) || value.From == events.FromNowhere && call.IsUsersStep() {
			asked.Values[i].From, asked.Values[i].Source = "", ""
		}
	}
	asked.Outlook.To, asked.Outlook.About = r.discreet(asked.Outlook.To), r.discreet(asked.Outlook.About)
	return asked
}

// sendsAsAsked reports whether the call would still send what its latest approval showed.
func (r *runner) sendsAsAsked(a *Attempt) bool {
	same := func(shown, now events.SentValue) bool { return shown.Text == r.discreet(now.Text) }
	asked := a.Call.Approval
	return asked.Outlook.Digest == a.Outlook.Digest && slices.EqualFunc(asked.Values, a.Values, same)
}
