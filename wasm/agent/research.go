package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/research"
)

const (
	// steerSeconds is how long a research waits for the user before it goes on as planned.
	steerSeconds = 3600
	// A research stops gathering when one part in reportShare of the run's own time or tokens is left.
	reportShare = 4
)

var (
	researchDriver = events.Driver{Kind: events.ByResearch, Name: "Deep research"}

	problemNoQuestion = problem("empty_message", "Write the question to research first.", "请先输入要研究的问题。")
)

func (r *runner) researching() bool { return r.threadID == "" && r.Run.Driver.Is(events.ByResearch) }

// startResearch starts a run that researches the message, after recording the events before it.
func (s *session) startResearch(message *events.Message, before ...events.Event) error {
	options := s.engine.Config.Settings().Research
	if strings.TrimSpace(message.Text) == "" {
		return problemNoQuestion
	}
	if _, err := research.SearchURL(options, "q"); err != nil && options.Engine != settings.NoSearch {
		return err
	}
	if _, err := newRunner(s, "").endpoint(); err != nil {
		return err
	}
	message.Research = true
	// A quote is checked to the letter, and so must not run into Markdown's marks.
	for i, read := range message.Reads {
		if read.Tool == catalog.PageContent {
			message.Reads[i].Args = strings.Replace(read.Args, "{", `{"format":"text",`, 1)
		}
	}
	opening := slices.Concat(before, []events.Event{{Message: message}, s.startedBy(researchDriver, message.Tab)})
	return s.start(append(opening, events.Event{Research: research.Begin(len(s.Events)+len(opening)+1, message.Text, len(s.Events))})...)
}

// reportAgain returns the events that have a report written anew, or nil if that reply is no report.
func (s *session) reportAgain(reply int) []events.Event {
	if reply >= len(s.Events) || s.Events[reply].Research == nil || s.Events[reply].Research.Phase != events.Reported {
		return nil
	}
	again := research.Copy(s.Events[reply].Research)
	again.Phase = events.Reporting
	return []events.Event{s.startedBy(researchDriver, nil), {Research: &again}}
}

// driveResearch makes one move, and records the state that it leads to together with its calls.
func (r *runner) driveResearch(ctx context.Context) (finished bool, err error) {
	endpoint, err := r.endpoint()
	if err != nil {
		return false, err
	}
	machine := &research.Machine{
		Research: research.Copy(r.Research), Chat: r.State, Options: r.settings().Research,
		Room: budgetOf(endpoint).Request, RunEnding: r.runEnding(),
		HasKnowledge: func() bool { return r.searchesKnowledge(ctx) },
		Ask:          func(prompt research.Prompt) (string, error) { return r.askForResearch(ctx, endpoint, prompt) },
	}
	machine.Count(time.Now())
	switch {
	case machine.Phase == events.Reported && machine.Due():
		return true, nil
	case machine.Phase == events.Reporting && machine.Due():
		return false, r.writeReport(ctx, endpoint, machine)
	}
	err = machine.Move()
	machine.Count(time.Now())
	moved := []events.Event{{Research: &machine.Research}}
	if calls := r.withUniqueIDs(machine.Wanted); len(calls) > 0 {
		for _, call := range calls {
			machine.Calls = append(machine.Calls, call.ID)
		}
		moved = append(moved, events.Event{Reply: &events.Reply{Calls: calls}})
	}
	return false, cmp.Or(r.record(moved...), err)
}

func (r *runner) searchesKnowledge(ctx context.Context) bool {
	if !r.settings().Research.Knowledge {
		return false
	}
	r.listCollections(ctx)
	return len(r.collections) > 0
}

func (r *runner) runEnding() events.ResearchCut {
	limits, used := r.settings().Limits, r.Run.Usage
	switch {
	case r.timeLeft() < seconds(limits.RunSeconds)/reportShare:
		return events.CutByTime
	case limits.RunTokens > 0 && limits.RunTokens-used.Input-used.Output < limits.RunTokens/reportShare:
		return events.CutByTokens
	default:
		return ""
	}
}

// askForResearch is a light call to the chat's own model, which the research cannot do without.
func (r *runner) askForResearch(ctx context.Context, endpoint settings.Endpoint, prompt research.Prompt) (string, error) {
	reply, err := r.help(ctx, lightCall{purpose: events.ForResearch, system: prompt.System, text: prompt.Text, endpoint: &endpoint})
	if err != nil {
		return "", err
	}
	if failed := r.Events[len(r.Events)-1].Helped.Problem; failed != nil {
		return "", failed
	}
	return reply, nil
}

// writeReport streams the report. It is recorded together with the research's end.
func (r *runner) writeReport(ctx context.Context, endpoint settings.Endpoint, machine *research.Machine) error {
	ctx, cancel := r.inRunTime(ctx)
	defer cancel()
	prompt := machine.ReportPrompt()
	text := r.engine.Counter.Cut(prompt.Text, machine.Room-len(prompt.System)/2)
	request := llm.Request{System: prompt.System, Messages: []*llm.Message{{Role: llm.User, Text: text}}, Temperature: r.temperature()}
	reply, err := r.stream(ctx, endpoint, request, requestSize(request, inBytes))
	if reply == nil {
		return err
	}
	reply.Calls, reply.Native = nil, nil
	machine.Count(time.Now())
	if machine.Tokens += reply.Exchange.Usage.Input + reply.Exchange.Usage.Output; err == nil {
		machine.Phase = events.Reported
	}
	return cmp.Or(r.record(events.Event{Reply: reply}, events.Event{Research: &machine.Research}), err)
}

// awaitSteering leaves the answer in the call's approval, where the machine reads it.
func (r *runner) awaitSteering(ctx context.Context, call *chat.Call) (reply wire.BrowserResult, err error) {
	if call.Approval == nil || !slices.Contains([]events.Answer{events.AllowOnce, events.Deny}, call.Approval.Answer) {
		err = r.ask(ctx, call, events.Asked{Question: research.Question(r.Research)}, steerSeconds)
	}
	return wire.BrowserResult{Text: "The research goes on."}, err
}
