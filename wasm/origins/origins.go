// Package origins ties each masked value to the place that gave it. The journal holds real values, and only a model's
// calls hold placeholders, so the table that turns them back is one more view of the journal.
package origins

import (
	"cmp"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/mask"
)

// Table is a chat's vault, and how much of the journal it has been taught.
type Table struct {
	vault  *mask.Vault
	taught int
	// typedOn are the sites of the user's latest message, and workingOn is the site of the latest page read.
	typedOn   []string
	workingOn string
}

// Vault returns the chat's values as of now.
func (t *Table) Vault(masker *mask.Masker, state *chat.State) *mask.Vault {
	if t.vault == nil || t.vault.Masker != masker || t.taught > len(state.Events) {
		*t = Table{vault: masker.NewVault()}
	}
	for ; t.taught < len(state.Events); t.taught++ {
		t.learn(state, state.Events[t.taught])
	}
	return t.vault
}

// learn ties values to the place that gave them. What a model wrote is no such place.
func (t *Table) learn(state *chat.State, e events.Event) {
	switch e.Kind() {
	case events.KindMessage:
		var site string
		if e.Message.Tab != nil {
			site = gate.ScopeOf(e.Message.Tab.URL)
		}
		t.typedOn = append([]string{site, catalog.Files.Scope()}, e.Message.Scopes...)
		t.vault.Learn(e.Message.Text, e.Seq, t.typedOn...)
		t.vault.Learn(e.Message.Context, e.Seq, site)
	case events.KindAnswered:
		t.vault.Learn(e.Answered.Text, e.Seq, t.workingOn)
	case events.KindReply:
		t.vault.Adopt(e.Reply.Exchange.Unmasked, e.Seq)
	case events.KindHelped:
		t.vault.Adopt(e.Helped.Exchange.Unmasked, e.Seq)
	case events.KindOffered:
		t.vault.Learn(e.Offered.System, e.Seq)
	case events.KindResult:
		text := chat.Lines(e.Result.Text, string(e.Result.Value))
		// Any file but an attachment has a source.
		if tool := state.Calls[e.Result.Call].Tool; e.Result.Source == "" && (tool == catalog.ReadAttachment || tool == catalog.ReadFile) {
			t.vault.Learn(text, e.Seq, t.typedOn...)
			return
		}
		site := gate.ScopeOf(e.Result.URL)
		t.workingOn = cmp.Or(site, t.workingOn)
		t.vault.Learn(text, e.Seq, cmp.Or(site, e.Result.Source))
		for _, source := range e.Result.Sources {
			t.vault.Learn(source.Text, e.Seq, gate.ScopeOf(source.URL))
		}
	case events.KindUnknown, events.KindCreated, events.KindStarted, events.KindDelivered, events.KindNote, events.KindAsked,
		events.KindIntent, events.KindCounted, events.KindCompacted, events.KindStopAsked, events.KindEnded, events.KindConfigured,
		events.KindReviewed, events.KindSpawned, events.KindFinished, events.KindTakenOver, events.KindHandedBack, events.KindTitled,
		events.KindShelved, events.KindPinned, events.KindRewound, events.KindCopied, events.KindReverted, events.KindHanded,
		events.KindReported, events.KindPass, events.KindResearch, events.KindBriefed, events.KindRemembered, events.KindUnremembered, events.KindReceipt, events.KindConfirmed:
	}
}
