// Package budget keeps requests inside a model's context window.
package budget

import "outrigger/shared/wire"

const (
	// usablePercent leaves a margin for models whose tokenizer is not ours.
	usablePercent   = 80
	warningPercent  = 70
	criticalPercent = 90
	// targetPercent is low so that compaction, which costs the provider's cache, is rare.
	targetPercent = 35

	maxOutput = 16_384
	maxResult = 40_000
	maxPage   = 8_000
)

// Budget divides a context window, in tokens.
type Budget struct {
	Window int
	// Output is reserved for the reply.
	Output int
	// Request is the most that a request may hold: system prompt, tools and history.
	Request int
}

// For returns the budget of a window.
func For(window int) Budget {
	output := min(window/8, maxOutput)
	return Budget{Window: window, Output: output, Request: window*usablePercent/100 - output}
}

// Room is the number of tokens that a budget leaves for history.
type Room int

// Less returns the room beside a system prompt and tools of that size.
func (b Budget) Less(prefix int) Room { return Room(b.Request - prefix) }

// Critical is the size of history that calls for compaction.
func (r Room) Critical() int { return int(r) * criticalPercent / 100 }

// Target is the size that compaction aims for.
func (r Room) Target() int { return int(r) * targetPercent / 100 }

// Result is the size at which one tool result is cut.
func (b Budget) Result() int { return min(b.Request*2/5, maxResult) }

// Page is the size in which tools are asked to page their output.
func (b Budget) Page() int { return min(b.Request/4, maxPage) }

// PressureOf rates the use of a limit.
func PressureOf(used, limit int) wire.Pressure {
	switch {
	case used*100 > limit*criticalPercent:
		return wire.Critical
	case used*100 > limit*warningPercent:
		return wire.Warning
	default:
		return wire.Safe
	}
}
