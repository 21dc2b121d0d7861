package model

import (
	"context"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/offer"
	"outrigger/wasm/run"
	"outrigger/wasm/toolbar"
)

// contributions returns none where the message is answered without tools.
func (d *Driver) contributions(r run.Handle) []offer.Contribution {
	if !mannerOf(r).usesTools {
		return nil
	}
	return d.Contributions
}

// brief has the families prepare for a message, and fixes what a new thread's system prompt says of them.
func (d *Driver) brief(ctx context.Context, r run.Handle) error {
	var briefing *events.Briefing
	if system := r.Thread().System; mannerOf(r).usesTools && (system == "" || system == toolbar.SystemPrompt) {
		briefing = &events.Briefing{}
	}
	for _, family := range d.contributions(r) {
		if family.Prepare != nil {
			if err := family.Prepare(ctx, r, briefing); err != nil {
				return err
			}
		}
	}
	if briefing == nil || *briefing == r.Thread().Briefing {
		return nil
	}
	return r.Record(events.Event{Briefed: briefing})
}

func (d *Driver) picked(r run.Handle) (tools catalog.Catalog) {
	for _, family := range d.contributions(r) {
		if family.Picked != nil {
			tools = append(tools, family.Picked(r)...)
		}
	}
	return tools
}

func (d *Driver) standing(r run.Handle) (tools catalog.Catalog) {
	for _, family := range d.contributions(r) {
		if family.Standing != nil {
			tools = append(tools, family.Standing(r)...)
		}
	}
	return tools
}

// offerCurrent is the last step before a request.
func (d *Driver) offerCurrent(ctx context.Context, r run.Handle) error {
	var tools catalog.Catalog
	for _, family := range d.contributions(r) {
		if family.Current != nil {
			tools = append(tools, family.Current(ctx, r)...)
		}
	}
	return d.offer(r, tools, 0)
}

// offer records whatever the next request changes in its prefix: more tools, or another system prompt.
func (d *Driver) offer(r run.Handle, tools catalog.Catalog, forRound int) error {
	offered := events.Offered{For: forRound}
	if system := mannerOf(r).system(r); system != r.Thread().System {
		offered.System = system
	}
	return offer.Record(r, offered, slices.Concat(tools, d.standing(r)))
}
