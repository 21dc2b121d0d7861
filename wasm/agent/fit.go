package agent

import (
	"context"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
)

// leastCeiling keeps one odd refusal from leaving a run no room to work in.
const leastCeiling = 2000

// fit brings the thread within the budget, and returns an upper bound on the request's tokens.
// It counts exactly only when the cheap bound is not enough.
func (r *runner) fit(ctx context.Context, endpoint settings.Endpoint) (int, error) {
	thread := r.thread()
	prefix := prefixSize(thread.System, r.offeredTools(), inBytes)
	if size := historyBound(r.rounds()); size <= r.room(endpoint, prefix).Critical() {
		return prefix + size, nil
	}
	prefix = prefixSize(thread.System, r.offeredTools(), r.engine.Counter.Count)
	room := r.room(endpoint, prefix)
	size, err := r.countHistory()
	if err != nil || size <= room.Critical() {
		return prefix + size, err
	}
	plan := r.engine.Counter.Compact(r.units(), room.Target(), room.Critical())
	if plan.Size > int(room) {
		return 0, problemWindow(budgetOf(endpoint).Window)
	}
	if _, err := r.compact(ctx, plan, 0); err != nil {
		return 0, err
	}
	size, err = r.countHistory()
	return prefix + size, err
}

// shrink cuts the history down after the provider refused it as too long, and reports whether it could.
func (r *runner) shrink(ctx context.Context) (bool, error) {
	size, err := r.countHistory()
	if err != nil {
		return false, err
	}
	return r.compact(ctx, r.engine.Counter.Compact(r.units(), size/3, size*2/3), max(size*3/4, leastCeiling))
}

func (r *runner) room(endpoint settings.Endpoint, prefix int) budget.Room {
	limits, thread := budgetOf(endpoint), r.thread()
	// A provider that counted more than our bound has a hungrier tokenizer. One that counted
	// less proves nothing: some trim a request silently.
	if last := thread.Last; last.Model == endpoint.Model.Name && last.Usage.Input > last.Size {
		limits.Request = max(limits.Request*last.Size/last.Usage.Input, limits.Request/2)
	}
	if thread.Ceiling > 0 {
		return min(limits.Less(prefix), budget.Room(thread.Ceiling))
	}
	return limits.Less(prefix)
}

// countHistory returns the history's exact size, counting each round once.
func (r *runner) countHistory() (int, error) {
	counted := map[int]int{}
	for _, round := range r.rounds() {
		if round.Tokens == 0 {
			counted[round.Seq] = unitOf(round, r.engine.Counter.Count).Size()
		}
	}
	var err error
	if len(counted) > 0 {
		err = r.record(events.Event{Counted: &events.Counted{Rounds: counted}})
	}
	return historyBound(r.rounds()), err
}

func (r *runner) units() []budget.Unit {
	thread, rounds := r.thread(), r.rounds()
	units := make([]budget.Unit, len(rounds))
	for i, round := range rounds {
		units[i] = unitOf(round, r.engine.Counter.Count)
		switch {
		case round.Kind != chat.UserRound:
		case round.Seq >= thread.TaskSeq:
			units[i].Worth = budget.Task
		default:
			units[i].Worth = budget.Said
		}
	}
	// A note or a message may follow the results that the model is waiting for.
	for i, round := range slices.Backward(rounds) {
		if units[i].Unseen = round.Kind != chat.ReplyRound || len(round.Calls) > 0; round.Kind == chat.ReplyRound {
			break
		}
	}
	return units
}
