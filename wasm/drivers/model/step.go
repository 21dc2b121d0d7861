package model

import (
	"cmp"
	"context"
	"errors"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/llm"
	"outrigger/wasm/offer"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

const maxOverflows = 3

// askModel makes one request that fits the budget, and records the reply.
func (d *Driver) askModel(ctx context.Context, r run.Handle) error {
	ctx, cancel := run.InRunTime(ctx, r)
	defer cancel()
	endpoint, err := profile.Endpoint(r)
	if err != nil {
		return err
	}
	if err := d.offerCurrent(ctx, r); err != nil {
		return err
	}
	for overflows := 0; ; overflows++ {
		size, err := d.fit(ctx, r, endpoint)
		if err != nil {
			return err
		}
		refusal := d.request(ctx, r, endpoint, size)
		if !errors.Is(refusal, llm.ErrOverflow) || overflows == maxOverflows {
			return refusal
		}
		if shrank, err := d.shrink(ctx, r); !shrank {
			return cmp.Or(err, refusal)
		}
	}
}

func (d *Driver) request(ctx context.Context, r run.Handle, endpoint settings.Endpoint, size int) error {
	request := llm.Request{
		System:      r.Thread().System,
		Messages:    run.InThread[history](r).messages(profile.Rounds(r), llm.SeesImages(endpoint), d.ReadFile),
		Tools:       offer.Tools(r),
		Temperature: profile.Temperature(r),
		Effort:      profile.Effort(r),
	}
	var shown llm.Watcher
	if r.Thread().Parent == nil {
		shown = mannerOf(r).shown(d.Models.Draft(r.State().ID))
	}
	reply, err := d.Models.Stream(ctx, r, endpoint, request, size, shown)
	if reply == nil {
		return err
	}
	reply.Text, reply.FollowUps = mannerOf(r).split(reply.Text)
	return cmp.Or(r.Record(events.Event{Reply: reply}), err)
}
