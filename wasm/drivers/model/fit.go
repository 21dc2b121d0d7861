package model

import (
	"context"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/offer"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

// leastCeiling keeps one odd refusal from leaving a run no room to work in.
const leastCeiling = 2000

func problemWindow(window int) *i18n.Problem {
	return i18n.FailInSettings("window_too_small",
		"A context window of %d tokens cannot hold the tools and this task. Set a larger window in settings, or choose another model.",
		"%d 个 token 的上下文窗口容纳不下工具和当前任务。请在设置中调大窗口，或换一个模型。", window)
}

// fit brings the thread within the budget, and returns an upper bound on the request's tokens.
// It counts exactly only when the cheap bound is not enough.
func (d *Driver) fit(ctx context.Context, r run.Handle, endpoint settings.Endpoint) (int, error) {
	thread := r.Thread()
	prefix := consult.PrefixSize(thread.System, offer.Tools(r), consult.InBytes)
	if size := historyBound(profile.Rounds(r)); size <= room(r, endpoint, prefix).Critical() {
		return prefix + size, nil
	}
	prefix = consult.PrefixSize(thread.System, offer.Tools(r), r.Counter().Count)
	room := room(r, endpoint, prefix)
	size, err := countHistory(r)
	if err != nil || size <= room.Critical() {
		return prefix + size, err
	}
	plan := r.Counter().Compact(units(r), room.Target(), room.Critical())
	if plan.Size > int(room) {
		return 0, problemWindow(profile.BudgetOf(endpoint).Window)
	}
	if _, err := d.compact(ctx, r, plan, 0); err != nil {
		return 0, err
	}
	size, err = countHistory(r)
	return prefix + size, err
}

// shrink cuts the history down after the provider refused it as too long, and reports whether it could.
func (d *Driver) shrink(ctx context.Context, r run.Handle) (bool, error) {
	size, err := countHistory(r)
	if err != nil {
		return false, err
	}
	return d.compact(ctx, r, r.Counter().Compact(units(r), size/3, size*2/3), max(size*3/4, leastCeiling))
}

func room(r run.Handle, endpoint settings.Endpoint, prefix int) budget.Room {
	limits, thread := profile.BudgetOf(endpoint), r.Thread()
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
func countHistory(r run.Handle) (int, error) {
	counted := map[int]int{}
	for _, round := range profile.Rounds(r) {
		if round.Tokens == 0 {
			counted[round.Seq] = unitOf(round, r.Counter().Count).Size()
		}
	}
	var err error
	if len(counted) > 0 {
		err = r.Record(events.Event{Counted: &events.Counted{Rounds: counted}})
	}
	return historyBound(profile.Rounds(r)), err
}

func units(r run.Handle) []budget.Unit {
	thread, rounds := r.Thread(), profile.Rounds(r)
	units := make([]budget.Unit, len(rounds))
	for i, round := range rounds {
		units[i] = unitOf(round, r.Counter().Count)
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
