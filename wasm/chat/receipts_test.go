package chat

import (
	"testing"

	"outrigger/shared/events"
)

const shop = "shop.example"

// begin starts an input on a site, in a reply of its own.
func begin(s *State, id, site string, consequence events.Consequence) *Call {
	s.Apply(events.Event{Reply: &events.Reply{Calls: []events.Call{{ID: id}}}})
	s.Apply(events.Event{Intent: &events.Intent{Call: id, Tab: 1, Fingerprint: id, Action: events.Action{Where: site, Consequence: consequence}}})
	return s.Calls[id]
}

func TestAnInputThatWasCutOffWithNoReceiptMakesTheNextRequestAsk(t *testing.T) {
	for name, c := range map[string]struct {
		first         events.Consequence
		outcome       events.Outcome
		nextSite      string
		consequential bool
		asks          bool
	}{
		"an order, then anything":      {events.Paying, events.Unknown, shop, false, true},
		"anything, then an order":      {"", events.Unknown, shop, true, true},
		"neither is for good":          {"", events.Unknown, shop, false, false},
		"another site":                 {events.Paying, events.Unknown, "other.example", true, false},
		"an order that is known, then": {events.Paying, events.Succeeded, shop, true, false},
	} {
		s := Replay("chat", nil)
		begin(s, "first", shop, c.first)
		s.Apply(events.Event{Result: &events.Result{Call: "first", Outcome: c.outcome}})
		if asks := s.RepeatsRequest(begin(s, "next", c.nextSite, ""), Resend{Deed: "deed", Consequential: c.consequential}); asks != c.asks {
			t.Errorf("%s: asks is %v", name, asks)
		}
	}
}

func TestTheUserIsAskedOnceAboutAnInputThatWasCutOff(t *testing.T) {
	s := Replay("chat", nil)
	begin(s, "first", shop, events.Paying)
	s.Apply(events.Event{Ended: &events.Ended{Status: events.Stopped}})
	if !s.RepeatsRequest(begin(s, "allowed", shop, ""), Resend{Deed: "one"}) {
		t.Fatal("the first request after Stop does not ask")
	}
	s.Apply(events.Event{Receipt: &events.Receipt{Call: "allowed", ID: "1", Deed: "one", Fate: events.Responded, Status: 200}})
	if s.RepeatsRequest(begin(s, "later", shop, ""), Resend{Deed: "another"}) {
		t.Error("a later request asks again")
	}
}
