package view

import (
	"outrigger/shared/events"
	"outrigger/shared/wire"
)

// research adds a research as it stands now, in the place where it began.
func (b *builder) research(id int) {
	state, item := b.Researches[id], b.itemAt(id)
	if b.seen[item.ID] {
		return
	}
	item.Research = &wire.ResearchItem{
		Phase: state.Phase, Topics: state.Topics, Skipped: state.Skipped, Cut: state.Cut, Tokens: state.Tokens,
		Running: state == b.Research && b.Run.Active && b.Run.Driver.Is(events.ByResearch),
	}
	for _, number := range state.Sources {
		source := b.Sources[number-1]
		source.Text = ""
		item.Research.Sources = append(item.Research.Sources, source)
	}
	b.add(item)
}
