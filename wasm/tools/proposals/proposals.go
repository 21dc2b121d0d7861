// Package proposals lets a model propose a workflow, a schedule or a watch. It only draws a card: nothing here can save.
package proposals

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
	"outrigger/wasm/schedule"
	"outrigger/wasm/watch"
	"outrigger/wasm/workflow"
)

// Tool is the handler.
type Tool struct {
	Workflows workflow.Library
	Zone      schedule.Zone
	// Unmasked returns the chat with the real values in its calls.
	Unmasked func(run.Handle) *chat.State
	// CheckUnattended says why a task could not be scheduled. The workflow is nil for a prompt.
	CheckUnattended func(wire.ScheduledTask, *workflow.Workflow) error
}

// Terms keep the tool for the user's own conversation, where they are there to see the card.
var Terms = run.Terms{Permits: func(r run.Handle, tool *catalog.Tool) bool {
	latest := r.State().Run
	return tool.Name != catalog.ProposeAutomation || r.Thread().Parent == nil && latest.Driver == nil && latest.Unattended == nil
}}

// Aim implements run.Handler.
func (t Tool) Aim(run.Handle, *run.Attempt) (run.Step, error) { return run.Func(t.propose), nil }

func (t Tool) propose(ctx context.Context, r run.Handle, a *run.Attempt) (reply run.Reply, err error) {
	// What cannot be seen on the card must not be saved.
	for name, value := range a.Args {
		a.Args[name] = workflow.MapStrings(value, chat.Visible)
	}
	proposal := &wire.Proposal{Call: a.Call.ID}
	switch a.Args.String("action") {
	case "watch":
		proposal.Watch, err = t.watchOf(r, a)
	case "schedule":
		err = t.addSchedule(ctx, r, a.Args, proposal)
	default:
		if _, _, err = t.addWorkflow(ctx, r, a.Args, proposal); err == nil && proposal.Workflow.Source.Ref != nil {
			err = run.Failure("that workflow is saved already.")
		}
	}
	if _, worded := errors.AsType[run.Verdict](err); err != nil && !worded {
		err = cmp.Or(context.Cause(ctx), run.Failure("%s", i18n.AsProblem(err).Message.En))
	}
	if err != nil {
		return reply, err
	}
	return run.Reply{
		Text: "The user is shown a card. Nothing is saved or will run unless they confirm it there: tell them so.",
		Card: &events.Card{Kind: wire.ProposalCard, Data: plainjson.Of(proposal)},
	}, nil
}

func (t Tool) addSchedule(ctx context.Context, r run.Handle, args catalog.Args, proposal *wire.Proposal) (err error) {
	planned := &wire.NewSchedule{Task: wire.ScheduledTask{Prompt: args.String("prompt")}}
	if planned.Timing, err = t.timingOf(args); err != nil {
		return err
	}
	var flow *workflow.Workflow
	sites := gate.Named(planned.Task.Prompt)
	if planned.Task.Prompt == "" {
		if flow, planned.Task.Values, err = t.addWorkflow(ctx, r, args, proposal); err != nil {
			return err
		}
		sites = append(flow.Scopes(), flow.ScopesGiven([]map[string]string{planned.Task.Values})...)
	}
	slices.Sort(sites)
	planned.Sites, proposal.Schedule = strings.Join(slices.Compact(sites), ", "), planned
	return t.CheckUnattended(planned.Task, flow)
}

func (t Tool) watchOf(r run.Handle, a *run.Attempt) (*wire.NewWatch, error) {
	given := wire.NewWatch{ID: "unsaved", Name: a.Args.String("name"), URL: a.Args.String("url"), Timing: wire.Timing{Repeat: wire.Hours, Every: 1}}
	if given.URL == "" && a.Tab != nil {
		given.URL = a.Tab.URL
	}
	if given.Name == "" && a.Tab != nil && given.URL == a.Tab.URL {
		given.Name = chat.Visible(a.Tab.Title)
	}
	given.Condition = wire.WatchCondition{Kind: wire.ConditionKind(a.Args.String("when")), Text: a.Args.String("text")}
	number, hasNumber := a.Args["number"].(float64)
	isNumeric := given.Condition.Kind == wire.WhenAbove || given.Condition.Kind == wire.WhenBelow
	// A model cannot pick an element, and hardly a page holds only one number.
	if given.Condition.Number = number; isNumeric && (!hasNumber || strings.TrimSpace(given.Condition.Text) == "") {
		return nil, run.Failure("give number, and as text the page's exact words just before the number to watch, such as its label or the product's name.")
	}
	var err error
	if a.Args["repeat"] != nil {
		given.Timing, err = t.timingOf(a.Args)
	}
	if err == nil {
		given, err = watch.Checked(given)
	}
	return &given, cmp.Or(err, gate.RefuseClosed(r.Settings().Locks, given.URL))
}

func (t Tool) timingOf(args catalog.Args) (wire.Timing, error) {
	timing, given := wire.Timing{Repeat: wire.Repeat(args.String("repeat"))}, args.String("time")
	switch timing.Repeat {
	case "":
		return timing, run.Failure("give repeat. For several weekdays, propose a weekly one for each. There is no monthly one.")
	case wire.Minutes, wire.Hours:
		timing.Every = cmp.Or(args.Int("every"), 1)
	case wire.Once:
		wall, err := time.Parse("2006-01-02 15:04", strings.Replace(given, "T", " ", 1))
		if err != nil {
			return timing, run.Failure("give the local date and time, such as 2027-01-31 09:00.")
		}
		timing.At = t.Zone(wall).UnixMilli()
	case wire.Daily, wire.Weekly:
		clock, err := time.Parse("15:04", given)
		if timing.Repeat == wire.Weekly {
			timing.Weekday = slices.Index(catalog.Weekdays, args.String("weekday"))
		}
		if timing.Clock = clock.Format("15:04"); err != nil || timing.Weekday < 0 || args.Int("every") > 1 {
			return timing, run.Failure("give a time such as 09:00, and for weekly a weekday. every counts only minutes or hours.")
		}
	}
	return timing, schedule.CheckTiming(timing, time.Now())
}
