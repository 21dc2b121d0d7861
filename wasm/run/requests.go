package run

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/deeds"
	"outrigger/wasm/gate"
)

// An input is judged by what the page shows, and then each request that it causes by what that is, before it leaves.

// maxHeld bounds the requests of one call, so that a page cannot keep it going for ever.
const maxHeld = 1000

var errTooManyRequests = errors.New("the page made more than 1,000 requests")

// traffic is what one call has caused so far.
type traffic struct {
	// legs are the requests that were let go, by ID.
	legs map[string]leg
	// heldBack says what was not let go, and why.
	heldBack []string
	verdict  *Verdict
}

// A leg is a request, or what it was redirected to.
type leg struct {
	site string
	// carries means that it holds a form's values or the call's own text, or follows one that did.
	carries bool
}

// ruleOnRequests goes on with a call until it has a reply that holds no request.
func (r *runner) ruleOnRequests(ctx context.Context, a *Attempt, reply Reply) (Reply, error) {
	a.traffic.legs = map[string]leg{}
	for count := 0; reply.Held != nil; count++ {
		request := deeds.Read(*reply.Held, Secrets(r).Hide)
		err := errTooManyRequests
		if count < maxHeld {
			err = r.admitRequest(ctx, a, request)
		}
		ruling := wire.Ruling{Request: request.ID, Order: wire.LetGo}
		if err != nil {
			ruling.Order = wire.Fail
		}
		if verdict, ok := errors.AsType[Verdict](err); ok {
			a.traffic.verdict = &verdict
			a.traffic.heldBack = append(a.traffic.heldBack, lineOf(request.Method, request.Address(), a.Destination)+": held back")
		} else if err != nil {
			// This fails the request and ends the call.
			ended, end := context.WithCancel(ctx)
			end()
			_, _ = a.step.(Holder).Rule(ended, r, a, ruling)
			return Reply{}, err
		}
		next, failed := a.step.(Holder).Rule(ctx, r, a, ruling)
		if reply = next; failed != nil {
			return reply, failed
		}
	}
	return reply, nil
}

// admitRequest returns nil once the request may leave, and its receipt, if it gets one, is on disk.
func (r *runner) admitRequest(ctx context.Context, a *Attempt, request deeds.Request) error {
	site := gate.ScopeOf(request.URL)
	before, redirected := a.traffic.legs[request.Follows]
	isDeed := request.Writes() && !request.IsIncidental(a.Destination)
	submits := request.ByForm || a.Form() != nil
	carries := before.carries || isDeed || request.Kind == wire.PageLoad && !redirected && (submits || a.Rule.Address != "" || len(a.Call.Receipts) > 0)

	judged := &Attempt{Call: a.Call, Tool: a.Tool, Args: a.Args, Tab: a.Tab, Targets: a.Targets, Values: request.Values(), holds: true}
	judged.Details = []string{request.Method + " " + request.Address()}
	// The call has passed as a change already.
	judged.Rule, judged.Destination = catalog.Rule{Label: a.Rule.Label, Shows: a.Rule.Shows, Effect: catalog.Reads}, a.Destination
	// What a page's own script sends to another site is its own doing, until that is redirected.
	staysHome := site == a.Destination || site == before.site || !redirected && (request.Kind != wire.PageLoad || slices.Contains(a.Frames, site))
	if carries && !staysHome {
		judged.Scopes, judged.Destination, judged.Rule.Sends = []string{site}, site, true
	}
	if isDeed && !redirected && !a.Consequence.IsNamed() {
		judged.Consequence, judged.Likeness = request.Consequence(), request.Likeness()
	}
	if err := r.updateReceipts(); err != nil {
		return err
	}
	needs, err := r.judge(judged)
	if err != nil {
		return Refusal("%v.", err)
	}
	if isDeed && !redirected {
		needs = append(needs, r.repeatNeeds(a, request)...)
	}
	if len(needs) > 0 {
		parked, err := a.step.(Holder).Rule(ctx, r, a, wire.Ruling{Request: request.ID, Order: wire.Park})
		// One that has gone is past asking about, and its receipt will say what is known of it.
		if err == nil && !parked.Failed {
			err = r.askApproval(ctx, judged, needs)
		}
		if err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	a.traffic.legs[request.ID] = leg{site, carries}
	if !isDeed {
		return nil
	}
	receipt := &events.Receipt{
		Call: a.Call.ID, ID: request.ID, Method: request.Method, URL: chat.Clip(request.Address(), addressRunes), Deed: request.Deed(),
		Consequence: consequenceOf(a, request), Fate: events.InFlight,
	}
	return r.record(events.Event{Receipt: receipt})
}

// repeatNeeds asks about a request that would do a deed twice, unless the user has just allowed the call as a repeat.
func (r *runner) repeatNeeds(a *Attempt, request deeds.Request) []events.Need {
	deed, need := request.Deed(), events.Need{Kind: events.NeedRepeat, Scope: a.Destination}
	// A page may send the same thing twice for one input. For two inputs, or two pages loaded, that is the call's doing.
	if (a.Twice || request.Kind == wire.PageLoad) && slices.ContainsFunc(a.Call.Receipts, func(sent *chat.Receipt) bool { return sent.Deed == deed }) {
		need.From = request.ID
		return []events.Need{need}
	}
	resend := chat.Resend{Deed: deed, Consequential: consequenceOf(a, request) != "", OfText: isOwn(a, request) && sendsText(a.Foreseen)}
	if (request.Reloads || r.State().RepeatsRequest(a.Call, resend)) && !slices.Contains(a.Call.Allowed, need) {
		return []events.Need{need}
	}
	return nil
}

// isOwn reports whether a request is taken for the input's own deed. What a page sends after that, such as a query that
// refreshes its list, is often the same each time.
func isOwn(a *Attempt, request deeds.Request) bool {
	return len(a.Call.Receipts) == 0 || request.Kind == wire.PageLoad
}

func consequenceOf(a *Attempt, request deeds.Request) events.Consequence {
	if isOwn(a, request) {
		return cmp.Or(a.Consequence, request.Consequence())
	}
	return request.Consequence()
}

func sendsText(input *wire.Foreseen) bool {
	if input == nil || input.Form == nil {
		return input != nil && input.Gesture == wire.Enter
	}
	return slices.ContainsFunc(input.Form.Fields, func(field wire.FormField) bool { return !field.Hidden && field.Kind != "submit" })
}
