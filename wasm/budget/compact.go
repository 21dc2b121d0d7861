package budget

import (
	"slices"
	"sort"
)

// StaleText replaces the result of a page read that is out of date.
const StaleText = "[An old page read was removed. Read again if you need it.]"

const (
	// quoteTokens is what a long message from an earlier task is compressed to.
	quoteTokens = 400
	// leastTokens is the shortest that a text is worth cutting to.
	leastTokens = 40
)

// Worth is how hard compaction tries to keep a unit.
type Worth int

const (
	// Step is a reply with its calls, or a note.
	Step Worth = iota
	// Said is a message of the user's from an earlier task. It goes only if nothing else is left.
	Said
	// Task is a message that always stays, though it may be cut.
	Task
)

// Unit is a round of history, which is kept or dropped whole.
type Unit struct {
	Seq   int
	Worth Worth
	// Fixed are the tokens that cannot be shortened, such as a call's name.
	Fixed int
	// Unseen marks the units at the end that no request has held yet.
	Unseen bool
	Parts  []Part
	// Written are the arguments and the reasoning.
	Written []Written
}

// Written is something of the model's own that cannot be cut, only replaced whole.
type Written struct {
	ID     string
	Tokens int
	Stub   func() string
}

// Part is a text that can be shortened.
type Part struct {
	ID   string
	Text string
	// Tokens includes what goes when the text is shortened, such as an image.
	Tokens int
	// PageRead marks a result that goes out of date and can be had again.
	PageRead bool
}

// Plan is how to make a history smaller.
type Plan struct {
	Dropped   []int
	Shortened map[string]string
	// SummaryTokens is the room left for a summary of what was dropped.
	SummaryTokens int
	// Size is that of the history after the plan, with a summary that fills its room.
	Size int
}

// Size returns the unit's tokens.
func (u Unit) Size() int {
	size := u.Fixed
	for _, part := range u.Parts {
		size += part.Tokens
	}
	for _, written := range u.Written {
		size += written.Tokens
	}
	return size
}

type planner struct {
	Plan
	counter *Counter
	units   []Unit
	summary int
}

// Compact plans to bring units down to target, giving up the least valuable first. It
// cuts into the latest round and the task only to get within limit, which it may still miss.
func (c *Counter) Compact(units []Unit, target, limit int) Plan {
	p := &planner{Plan: Plan{Shortened: map[string]string{}}, counter: c, summary: min(limit/10, 1500)}
	for _, unit := range units {
		unit.Parts, unit.Written = slices.Clone(unit.Parts), slices.Clone(unit.Written)
		p.units = append(p.units, unit)
		p.Size += unit.Size()
	}
	latest := 1
	if first := slices.IndexFunc(units, func(unit Unit) bool { return unit.Unseen }); first >= 0 {
		latest = len(units) - first
	}
	// No dropping of earlier steps would make room for a reply that is over the target by itself.
	for i, unit := range p.units {
		if size := (Unit{Written: unit.Written}).Size(); size > target {
			p.stubWritten(p.units[i:i+1], size-target/3)
		}
	}
	if p.Size > target {
		p.stubPageReads(latest)
	}
	p.dropOldest(Step, target, latest)
	if p.Size > target {
		p.shorten(quoteTokens, func(unit Unit) bool { return unit.Worth == Said })
	}
	if p.Size > limit {
		// Go well below the limit, or the very next step would compact again.
		roomy := (target + limit) / 2
		p.dropOldest(Said, roomy, 1)
		p.cutLongest(roomy)
		p.stubWritten(p.units, p.Size-limit)
		p.dropOldest(Step, limit, 0)
	}
	return p.Plan
}

func (p *planner) replace(part *Part, text string) {
	if tokens := p.counter.Count(text); tokens < part.Tokens && text != part.Text {
		p.Size += tokens - part.Tokens
		part.Text, part.Tokens, p.Shortened[part.ID] = text, tokens, text
	}
}

// stubWritten replaces what the model wrote in the units, the longest first, until it has saved that many tokens.
func (p *planner) stubWritten(units []Unit, excess int) {
	var all []*Written
	for _, unit := range units {
		for i := range unit.Written {
			all = append(all, &unit.Written[i])
		}
	}
	slices.SortStableFunc(all, func(a, b *Written) int { return b.Tokens - a.Tokens })
	for _, written := range all {
		if excess <= 0 || written.Tokens <= leastTokens {
			return
		}
		stub := written.Stub()
		if saved := written.Tokens - p.counter.Count(stub); saved > 0 {
			p.Size, excess, written.Tokens, p.Shortened[written.ID] = p.Size-saved, excess-saved, written.Tokens-saved, stub
		}
	}
}

func (p *planner) stubPageReads(spare int) {
	for _, unit := range p.units[:len(p.units)-spare] {
		for i := range unit.Parts {
			if unit.Parts[i].PageRead {
				p.replace(&unit.Parts[i], StaleText)
			}
		}
	}
}

// dropOldest drops units of that worth, sparing the latest few, until the history is within size.
func (p *planner) dropOldest(worth Worth, size, spare int) {
	var kept []Unit
	for i, unit := range p.units {
		if p.Size <= size || unit.Worth != worth || i >= len(p.units)-spare {
			kept = append(kept, unit)
			continue
		}
		p.Size += p.summary - p.SummaryTokens - unit.Size()
		p.SummaryTokens, p.Dropped = p.summary, append(p.Dropped, unit.Seq)
		for _, part := range unit.Parts {
			delete(p.Shortened, part.ID)
		}
		for _, written := range unit.Written {
			delete(p.Shortened, written.ID)
		}
	}
	p.units = kept
}

func (p *planner) shorten(tokens int, applies func(Unit) bool) {
	for _, unit := range p.units {
		for i, part := range unit.Parts {
			if applies(unit) && part.Tokens > tokens {
				// The space makes a short text differ, which lets go of its image.
				p.replace(&unit.Parts[i], p.counter.Cut(part.Text+" ", tokens))
			}
		}
	}
}

// cutLongest cuts the longest texts to one length, the greatest that brings the history within size.
// Results are cut before any of the user's own words.
func (p *planner) cutLongest(size int) {
	for _, applies := range []func(Unit) bool{
		func(unit Unit) bool { return unit.Worth == Step },
		func(Unit) bool { return true },
	} {
		saving := func(length int) (saved int) {
			for _, unit := range p.units {
				for _, part := range unit.Parts {
					if applies(unit) {
						saved += max(part.Tokens-length, 0)
					}
				}
			}
			return saved
		}
		if excess := p.Size - size; excess > 0 {
			tooLong := sort.Search(p.Size, func(length int) bool { return saving(length) < excess })
			p.shorten(max(tooLong-1, leastTokens), applies)
		}
	}
}
