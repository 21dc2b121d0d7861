package model

import (
	"context"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/consult"
	"outrigger/wasm/preselect"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

// preselect offers the tools that the latest message is likely to need.
func (d *Driver) preselect(ctx context.Context, r run.Handle) error {
	if err := d.brief(ctx, r); err != nil {
		return err
	}
	asking, enabled := r.Thread().Asking, run.Enabled(r)
	// A message that brings its own page, as a summary does, needs nothing more.
	if asking.Message != nil && asking.Message.IsSummary() {
		return d.offer(r, coreOf(enabled), asking.Seq)
	}
	request := asking.Text
	if asking.Message == nil {
		request = r.Thread().Spawned.Task
	}
	if chosen := d.picked(r); len(chosen) > 0 || r.Settings().Preselect != settings.HelperPicks {
		return d.offer(r, slices.Concat(coreOf(enabled), chosen, preselect.Suggest(enabled, request)), asking.Seq)
	}
	if len(enabled) <= preselect.MaxPicked {
		return d.offer(r, enabled, asking.Seq)
	}
	// The light call sees no history, attachment, memory, skill or collection, so it may answer only where there is none.
	mayAnswer := asking.Message != nil && len(profile.Rounds(r)) == 1 && len(asking.Message.Attachments)+len(asking.Calls) == 0 &&
		r.Thread().Briefing == events.Briefing{} && len(d.standing(r)) == 0
	reply, err := d.Models.Help(ctx, r, consult.LightCall{Purpose: events.ForPreselect, System: preselect.PickPrompt(enabled, mayAnswer), Text: request})
	if err != nil {
		return err
	}
	picked, answer := preselect.ReadPick(enabled, reply)
	switch {
	case mayAnswer && answer != "":
		// The round is left without tools, so they are picked if a review sends the answer back.
		return r.Record(events.Event{Reply: &events.Reply{Text: answer}})
	case picked == nil:
		picked = append(coreOf(enabled), preselect.Suggest(enabled, request)...)
	}
	return d.offer(r, preselect.WithFinder(enabled, picked), asking.Seq)
}

func coreOf(tools catalog.Catalog) []*catalog.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return !tool.Core })
}
