// Package research is the driver of deep research. It moves the state machine in wasm/research, and saves what its calls find as sources.
package research

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/gate"
	"outrigger/wasm/llm"
	"outrigger/wasm/profile"
	"outrigger/wasm/research"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
)

const (
	// steerSeconds is how long a research waits for the user before it goes on as planned.
	steerSeconds = 3600
	// A research stops gathering when one part in reportShare of the run's own time or tokens is left.
	reportShare = 4
)

var (
	researchDriver = events.Driver{Kind: events.ByResearch, Name: "Deep research"}

	problemNoQuestion = i18n.Fail("empty_message", "Write the question to research first.", "请先输入要研究的问题。")
)

// Driver implements run.Driver.
type Driver struct {
	Models *consult.Models
	// Browser makes the searches and the reads.
	Browser run.Handler
	// Search makes the searches of other runs.
	Search run.Handler
	// HasDocuments looks whether the knowledge base has anything to search.
	HasDocuments func(ctx context.Context, r run.Handle) bool
}

// Terms implements run.Driver.
func (*Driver) Terms() run.Terms {
	return run.Terms{
		Check: func(_ run.Handle, a *run.Attempt) error {
			if a.Call.IsBrought() {
				a.Page = broughtTokens
			}
			return nil
		},
		Gate: func(_ run.Handle, call *chat.Call, usual gate.Gate) gate.Gate {
			// Its requests hold none of the chat, so each query carries its own list.
			if call.InResearch {
				usual.Private = nil
			}
			return usual
		},
		Prepare:     consult.Study,
		SaveSources: gather,
	}
}

// Start starts a run that researches the message, after recording the events before it.
func Start(s *session.Chat, r run.Handle, message *events.Message, before ...events.Event) error {
	options := r.Settings().Research
	if strings.TrimSpace(message.Text) == "" {
		return problemNoQuestion
	}
	if _, err := research.SearchURL(options, "q"); err != nil && options.Engine != settings.NoSearch {
		return err
	}
	if _, err := profile.Endpoint(r); err != nil {
		return err
	}
	message.Research = true
	// A quote is checked to the letter, and so must not run into Markdown's marks.
	for i, read := range message.Reads {
		if read.Tool == catalog.PageContent {
			message.Reads[i].Args = strings.Replace(read.Args, "{", `{"format":"text",`, 1)
		}
	}
	opening := slices.Concat(before, []events.Event{{Message: message}, s.StartedBy(researchDriver, message.Tab)})
	return s.Start(append(opening, events.Event{Research: research.Begin(len(s.State().Events)+len(opening)+1, message.Text, len(s.State().Events))})...)
}

// ReportAgain returns the events that have a report written anew, or nil if that reply is no report.
func ReportAgain(s *session.Chat, reply int) []events.Event {
	state := s.State()
	if reply >= len(state.Events) || state.Events[reply].Research == nil || state.Events[reply].Research.Phase != events.Reported {
		return nil
	}
	again := research.Copy(state.Events[reply].Research)
	again.Phase = events.Reporting
	return []events.Event{s.StartedBy(researchDriver, nil), {Research: &again}}
}

// Next makes one move, and records the state that it leads to together with its calls.
func (d *Driver) Next(ctx context.Context, r run.Handle) (finished bool, err error) {
	endpoint, err := profile.Endpoint(r)
	if err != nil {
		return false, err
	}
	machine := &research.Machine{
		Research: research.Copy(r.State().Research), Chat: r.State(), Options: r.Settings().Research,
		Room: profile.BudgetOf(endpoint).Request, RunEnding: runEnding(r),
		HasKnowledge: func() bool { return r.Settings().Research.Knowledge && d.HasDocuments(ctx, r) },
		Ask:          func(prompt research.Prompt) (string, error) { return d.askForResearch(ctx, r, endpoint, prompt) },
	}
	machine.Count(time.Now())
	switch {
	case machine.Phase == events.Reported && machine.Due():
		return true, nil
	case machine.Phase == events.Reporting && machine.Due():
		return false, d.writeReport(ctx, r, endpoint, machine)
	}
	err = machine.Move()
	machine.Count(time.Now())
	moved := []events.Event{{Research: &machine.Research}}
	if calls := r.State().WithUniqueIDs(machine.Wanted); len(calls) > 0 {
		for _, call := range calls {
			machine.Calls = append(machine.Calls, call.ID)
		}
		moved = append(moved, events.Event{Reply: &events.Reply{Calls: calls}})
	}
	return false, cmp.Or(r.Record(moved...), err)
}

func runEnding(r run.Handle) events.ResearchCut {
	limits, used := r.Settings().Limits, r.State().Run.Usage
	switch {
	case r.TimeLeft() < settings.Seconds(limits.RunSeconds)/reportShare:
		return events.CutByTime
	case limits.RunTokens > 0 && limits.RunTokens-used.Input-used.Output < limits.RunTokens/reportShare:
		return events.CutByTokens
	default:
		return ""
	}
}

// askForResearch is a light call to the chat's own model, which the research cannot do without.
func (d *Driver) askForResearch(ctx context.Context, r run.Handle, endpoint settings.Endpoint, prompt research.Prompt) (string, error) {
	reply, err := d.Models.Help(ctx, r, consult.LightCall{Purpose: events.ForResearch, System: prompt.System, Text: prompt.Text, Endpoint: &endpoint})
	if err != nil {
		return "", err
	}
	if failed := r.State().Events[len(r.State().Events)-1].Helped.Problem; failed != nil {
		return "", failed
	}
	return reply, nil
}

// writeReport streams the report. It is recorded together with the research's end.
func (d *Driver) writeReport(ctx context.Context, r run.Handle, endpoint settings.Endpoint, machine *research.Machine) error {
	ctx, cancel := run.InRunTime(ctx, r)
	defer cancel()
	prompt := machine.ReportPrompt()
	text := r.Counter().Cut(prompt.Text, machine.Room-len(prompt.System)/2)
	request := llm.Request{System: prompt.System, Messages: []*llm.Message{{Role: llm.User, Text: text}}, Temperature: profile.Temperature(r), Effort: profile.Effort(r)}
	reply, err := d.Models.Stream(ctx, r, endpoint, request, consult.RequestSize(request, consult.InBytes), d.Models.Draft(r.State().ID))
	if reply == nil {
		return err
	}
	reply.Calls, reply.Native = nil, nil
	machine.Count(time.Now())
	if machine.Tokens += reply.Exchange.Usage.Input + reply.Exchange.Usage.Output; err == nil {
		machine.Phase = events.Reported
	}
	return cmp.Or(r.Record(events.Event{Reply: reply}, events.Event{Research: &machine.Research}), err)
}

// awaitSteering leaves the answer in the call's approval, where the machine reads it.
func awaitSteering(ctx context.Context, r run.Handle, a *run.Attempt) (reply run.Reply, err error) {
	call := a.Call
	if call.Approval == nil || !slices.Contains([]events.Answer{events.AllowOnce, events.Deny}, call.Approval.Answer) {
		err = r.Ask(ctx, call, events.Asked{Question: research.Question(r.State().Research)}, steerSeconds)
	}
	return run.Reply{Text: "The research goes on."}, err
}
