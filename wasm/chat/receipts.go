package chat

import (
	"slices"

	"outrigger/shared/events"
	"outrigger/wasm/http"
)

// Receipt is a request as it now stands. Seq is the event that let it go.
type Receipt struct {
	events.Receipt
	Seq int
	// earlier is the receipt before this one of the same deed.
	earlier *Receipt
}

// Unconfirmed reports whether nothing says if the server acted on the request. A gateway's error does not.
func (r *Receipt) Unconfirmed() bool {
	return r.Fate == events.InFlight || r.Fate == events.Lost || r.Fate == events.Dropped && r.Consequence != "" ||
		r.Status == http.StatusBadGateway || r.Status == http.StatusGatewayTimeout
}

// standsFor reports whether the request went through, so that a call need not make it again. A workflow's steps are the user's own.
func (r *Receipt) standsFor(call *Call) bool {
	return r.Fate == events.Responded && r.Status < http.StatusBadRequest && !call.IsUsersStep()
}

// Sent holds the chat's receipts.
type Sent struct {
	// Receipts are in the order of sending, and InFlight are those of them that have no answer yet.
	Receipts []*Receipt
	InFlight []*Receipt
	// byRequest and byInput hold the latest receipts of each deed: by the request's own hash, and by its call's prints.
	byRequest map[string]*Receipt
	byInput   map[string]*Call
	// unheard holds, by site, an input that was cut off before it had a receipt. Its request may have left all the same.
	unheard map[string]*Call
}

// noteUnheard is for a call whose outcome is unknown. A form needs no such note, as its print tells a repeat of it.
func (s *Sent) noteUnheard(call *Call) {
	if intent := call.Intent; intent != nil && intent.Tab != 0 && intent.Fingerprint != "" && intent.Form == "" && len(call.Receipts) == 0 {
		s.unheard[intent.Action.Where] = call
	}
}

// mayRepeatUnheard reports whether a request could be the one that such an input sent, where that cannot be taken back.
func (s *Sent) mayRepeatUnheard(call *Call, consequential bool) bool {
	if call.Intent == nil {
		return false
	}
	first := s.unheard[call.Intent.Action.Where]
	return first != nil && (consequential || first.Intent.Action.Consequence != "")
}

func (s *State) noteReceipt(e events.Event) {
	call := s.Calls[e.Receipt.Call]
	if at := slices.IndexFunc(call.Receipts, func(known *Receipt) bool { return known.ID == e.Receipt.ID }); at >= 0 {
		call.Receipts[at].Receipt = *e.Receipt
	} else {
		added := &Receipt{Receipt: *e.Receipt, Seq: e.Seq}
		call.Receipts, s.Receipts, s.InFlight = append(call.Receipts, added), append(s.Receipts, added), append(s.InFlight, added)
		added.earlier, s.byRequest[added.Deed] = s.byRequest[added.Deed], added
		for _, print := range call.Intent.Prints() {
			s.byInput[print] = call
		}
		// The user was asked, and has let it go.
		if s.mayRepeatUnheard(call, added.Consequence != "") {
			delete(s.unheard, call.Intent.Action.Where)
		}
	}
	s.InFlight = slices.DeleteFunc(slices.Clone(s.InFlight), func(each *Receipt) bool { return each.Fate != events.InFlight })
}

// A Resend is a request that a call is about to send.
type Resend struct {
	Deed string
	// Consequential means that it cannot be taken back, whatever was made of it the first time.
	Consequential bool
	// OfText means that it sends what stands in a field. Unlike a press of "+1", nobody means that twice in one reply.
	OfText bool
}

// RepeatsRequest reports whether sending a request would do a deed of another call's twice.
func (s *State) RepeatsRequest(call *Call, request Resend) bool {
	if s.mayRepeatUnheard(call, request.Consequential) {
		return true
	}
	earlier := s.byRequest[request.Deed]
	for earlier != nil && (earlier.Fate == events.Unsent || earlier.Call == call.ID) {
		earlier = earlier.earlier
	}
	if earlier == nil {
		return false
	}
	first := s.Calls[earlier.Call]
	onlyOnce := earlier.Consequence != "" || request.Consequential || request.OfText && first.Round == call.Round
	return earlier.Unconfirmed() || first.Outcome() == events.Unknown || onlyOnce && earlier.standsFor(call)
}

// RepeatsInput reports whether an input would. Only a form says enough of itself to be known for a deed that went through.
func (s *State) RepeatsInput(call *Call, intent *events.Intent) bool {
	return slices.ContainsFunc(intent.Prints(), func(print string) bool {
		earlier := s.byInput[print]
		return s.Unsure[print] || earlier != nil && slices.ContainsFunc(earlier.Receipts, func(sent *Receipt) bool {
			return sent.Unconfirmed() || print == intent.Form && sent.Consequence != "" && sent.standsFor(call)
		})
	})
}

// forgetDeeds lets the next pass of a batch do what the last one did.
func (s *State) forgetDeeds() {
	clear(s.Unsure)
	clear(s.byRequest)
	clear(s.byInput)
	clear(s.unheard)
}
