// Package teach makes the events of a run out of a job that the user did by hand, so that wasm/recording can draft it.
package teach

import (
	"cmp"
	"slices"

	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/deeds"
	"outrigger/wasm/gate"
)

const (
	// effectMillis is how long after an input, or after the page that it led to, a change or a request counts as its doing.
	effectMillis = 10_000
	// scriptMillis is how soon after a click the page's own script goes back, if it does.
	scriptMillis = 1000
)

// step is an input, with all that followed in its tab before the next.
type step struct {
	wire.Observation
	after []wire.Observation
	// goesBack marks a return to the tab's previous page.
	goesBack bool
	// from is the page that a move to another left.
	from string
}

func (s step) followedBy(fits func(wire.Observation) bool) bool {
	return slices.ContainsFunc(s.after, fits)
}

// writes returns the requests that may have changed something.
func (s step) writes() (sent []wire.ShownRequest) {
	for _, each := range s.after {
		if each.Request == nil {
			continue
		}
		request := deeds.Read(each.Request.Sent, func(text string) string { return text })
		if request.Writes() && !request.IsIncidental(gate.ScopeOf(s.Page)) {
			sent = append(sent, *each.Request)
		}
	}
	return sent
}

func (s step) leadsOn() bool {
	return s.followedBy(func(o wire.Observation) bool {
		return o.Arrival != nil || o.Request != nil && o.Request.Sent.Kind == wire.PageLoad
	})
}

func (s step) sends() bool { return s.leadsOn() || len(s.writes()) > 0 }

func (s step) shows(fits func(wire.ShownLine) bool) bool {
	return s.followedBy(func(o wire.Observation) bool { return o.Sight != nil && slices.ContainsFunc(o.Sight.Lines, fits) })
}

// hadEffect asks more of a press on what is no control, as a clock or an advert changes whatever is pressed.
func (s step) hadEffect() bool {
	if s.sends() {
		return true
	}
	if s.Press.Blank || s.Press.Key == "Escape" {
		return s.shows(func(line wire.ShownLine) bool { return line.Control && line.Change == "gone" })
	}
	if s.Press.Plain || s.Press.Action == "right_click" {
		return s.shows(func(line wire.ShownLine) bool { return line.Control || line.Change == "moved" })
	}
	return s.shows(func(wire.ShownLine) bool { return true }) || s.followedBy(func(o wire.Observation) bool {
		return o.Request != nil && o.Request.Sent.Kind == wire.ByScript && o.Request.Sent.Method == "GET"
	})
}

// inputsOf puts the observations in order, and gives each input what followed it.
func inputsOf(showing wire.Showing, locks settings.Locks) (inputs []step) {
	all := slices.SortedStableFunc(slices.Values(showing.Observations), func(a, b wire.Observation) int { return cmp.Compare(a.At, b.At) })
	latest, until, trails := map[int]int{}, map[int]float64{}, map[int][]string{}
	for _, each := range all {
		if gate.Closed(locks, each.Page) || gate.Closed(locks, each.Frame) {
			continue
		}
		tab, trail := each.Tab, trails[each.Tab]
		if each.Arrival != nil && each.Arrival.Opener != 0 {
			tab = each.Arrival.Opener
		}
		at, hasInput := latest[tab]
		goesBack := each.Arrival != nil && each.Arrival.History && len(trail) > 1 && trail[len(trail)-2] == each.Page
		if goesBack {
			trails[each.Tab] = slices.Clip(trail[:len(trail)-1])
		} else if len(trail) == 0 && each.Request == nil || each.Arrival != nil && trail[len(trail)-1] != each.Page {
			trails[each.Tab] = append(trail, each.Page)
		}
		switch {
		case isInput(each, hasInput && inputs[at].mayGoBack(each)):
			next := step{Observation: each, goesBack: goesBack}
			if each.Arrival != nil && len(trail) > 0 {
				next.from = trail[len(trail)-1]
			}
			if hasInput && each.Arrival != nil {
				inputs[at].after = withoutLastLoad(inputs[at].after)
			}
			latest[tab], until[tab], inputs = len(inputs), each.At+effectMillis, append(inputs, next)
		case !hasInput || each.Arrival == nil && each.Request == nil && each.Sight == nil:
		case each.Arrival != nil:
			inputs[at].after = append(inputs[at].after, each)
			latest[each.Tab], until[each.Tab] = at, each.At+effectMillis
		case each.At <= until[tab]:
			inputs[at].after = append(inputs[at].after, each)
		}
	}
	return inputs
}

func isInput(o wire.Observation, byScript bool) bool {
	return o.Press != nil || o.Fill != nil || o.Dialog != nil || o.Copy != nil ||
		o.Arrival != nil && (o.Arrival.Typed != "" || o.Arrival.History && !byScript)
}

// mayGoBack reports whether a move through the history is what a page's own "Back" button did.
func (s step) mayGoBack(moved wire.Observation) bool {
	return s.Press != nil && !s.Press.Plain && s.Press.Of == "" && moved.At-s.At < scriptMillis &&
		!s.followedBy(func(o wire.Observation) bool { return o.Arrival != nil || o.Sight != nil })
}

// withoutLastLoad takes away the request for a page that the user asked the browser for, which is no effect of the input before.
func withoutLastLoad(after []wire.Observation) []wire.Observation {
	for i, each := range slices.Backward(after) {
		if each.Arrival != nil {
			break
		}
		if each.Request != nil && each.Request.Sent.Kind == wire.PageLoad && each.Request.Sent.Method == "GET" {
			return slices.Delete(after, i, i+1)
		}
	}
	return after
}

// stepsOf returns the inputs that a workflow has to repeat.
func stepsOf(showing wire.Showing, locks settings.Locks) []step {
	steps := withoutNeedless(withFieldsWhole(withoutUnusedCopies(inputsOf(showing, locks))))
	return slices.DeleteFunc(steps, func(s step) bool { return slices.Contains(showing.Removed, s.ID) })
}
