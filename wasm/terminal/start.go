package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/workflow"
)

const (
	titleRunes = 60
	// notDone lets a script tell a model that gave up from one that finished, with no further request.
	notDone     = "NOT DONE"
	taskContext = "[This comes from a terminal, with no tab: open your own with manage_tab. The user may be away, so ask only if you must. " +
		"Your answer is printed as it is, and the files that you make are saved. " +
		"If you could not do all of the task, begin the answer with " + notDone + ": and say why.]"
)

// turnedDown is why nothing was started. The command line is in English only.
type turnedDown struct {
	outcome api.RunOutcome
	reason  string
}

func (t *turnedDown) Error() string { return t.reason }

func badUsage(format string, args ...any) error {
	return &turnedDown{api.RunBadUsage, fmt.Sprintf(format, args...)}
}

func (t *Runs) start(id string, order api.RunOrder) api.RunReply {
	t.starting.Lock()
	defer t.starting.Unlock()
	exists := func() bool { return t.inspect(id, func(*chat.State) error { return nil }) == nil }
	if exists() {
		return api.RunReply{}
	}
	reply, err := t.begin(id, order)
	if err != nil && !exists() {
		return api.RunReply{Ending: notStarted(err)}
	}
	return reply
}

func notStarted(err error) *api.RunEnding {
	ending := &api.RunEnding{Outcome: api.RunBadUsage, Reason: err.Error()}
	if down, ok := errors.AsType[*turnedDown](err); ok {
		ending.Outcome = down.outcome
	} else if problem := i18n.AsProblem(err); problem.InSettings {
		ending.Outcome = api.RunRefused
	} else if problem.Code == "internal" {
		ending.Outcome = api.RunFailed
	}
	return ending
}

func (t *Runs) begin(id string, order api.RunOrder) (reply api.RunReply, err error) {
	if err := t.admit(); err != nil {
		return reply, err
	}
	name := order.Task
	if order.Workflow == "" {
		err = t.Core.StartTask(id, order.Task, taskContext)
	} else {
		name = order.Workflow
		reply, err = t.beginWorkflow(id, order)
	}
	if err == nil && reply.Ending == nil {
		err = t.Core.Rename(wire.Rename{Chat: id, Title: "agentd run · " + chat.Clip(name, titleRunes)})
	}
	return reply, err
}

func (t *Runs) admit() error {
	if !t.Config.Settings().Lending.Terminal {
		return &turnedDown{api.RunRefused, "“Take tasks from a terminal” is off. Switch it on in Outrigger's settings, under Outside agents."}
	}
	chats, err := journal.ListFrom(t.Store, api.TerminalChats)
	active := slices.DeleteFunc(chats, func(info wire.ChatInfo) bool {
		return info.Status != events.Running && info.Status != events.Waiting && info.Status != events.Paused
	})
	if len(active) >= api.MaxTerminalRuns {
		return &turnedDown{api.RunRefused, fmt.Sprintf("%d runs from terminals are under way. Wait for one, or stop it in the panel.", len(active))}
	}
	return err
}

func (t *Runs) beginWorkflow(id string, order api.RunOrder) (reply api.RunReply, err error) {
	flow, ref, err := t.find(order.Workflow)
	if err != nil {
		return reply, err
	}
	if flow.NeedsOpenPage(t.Workflows.Tools) {
		return reply, badUsage("This workflow starts on whichever page is open, and a run from a terminal has none. Add a first step that opens the page.")
	}
	for _, name := range slices.Sorted(maps.Keys(order.Params)) {
		if err := checkParameter(flow, name); err != nil {
			return reply, err
		}
	}
	if order.Key != nil && flow.Key != "" {
		return reply, badUsage("The workflow's file names its key, %s. Leave out --key.", flow.Key)
	}
	if order.Key != nil && *order.Key != "" && !strings.Contains(*order.Key, "{{") {
		if err := checkParameter(flow, *order.Key); err != nil {
			return reply, err
		}
	}
	asked := wire.RunWorkflow{Chat: id, ID: id, Workflow: ref, Passes: []map[string]string{order.Params}, Key: order.Key, Again: order.Again}
	note := ""
	if order.Rows != nil {
		note, err = t.fillFromSheet(&asked, flow, order)
	} else {
		err = flow.Admit(asked.Passes)
	}
	if err != nil {
		return reply, err
	}
	preview, err := t.Core.PreviewBatch(flow, asked)
	if err != nil {
		return reply, err
	}
	if order.Rows != nil || order.DryRun {
		reply.Progress = forecast(note, asked, preview)
	}
	if order.DryRun {
		return api.RunReply{Ending: dryRun(reply.Progress, preview)}, nil
	}
	return reply, t.Core.StartWorkflow(flow, asked)
}

// find goes by a workflow's name, or by its file's.
func (t *Runs) find(name string) (*workflow.Workflow, wire.WorkflowRef, error) {
	all := t.Workflows.List(context.Background())
	var names, files []string
	var ref wire.WorkflowRef
	for _, each := range all.List {
		if names = append(names, each.Name); strings.EqualFold(each.Name, name) || each.Ref.File == name {
			ref, files = each.Ref, append(files, each.Ref.File)
		}
	}
	switch {
	case len(files) > 1:
		return nil, ref, badUsage("Several workflows are named %.80q. Name one by its file, or rename it: %s.", name, strings.Join(files, ", "))
	case len(files) == 0 && all.Problem != nil:
		return nil, ref, &turnedDown{api.RunFailed, all.Problem.Error()}
	case len(files) == 0:
		return nil, ref, badUsage("No workflow is named %.80q. The browser has: %s.", name, listed(names))
	}
	flow, err := t.Workflows.Load(context.Background(), ref)
	return flow, ref, err
}

func listed(names []string) string { return cmp.Or(chat.Clip(strings.Join(names, ", "), 2000), "none") }

func checkParameter(flow *workflow.Workflow, name string) error {
	switch p := flow.Parameter(name); {
	case p == nil:
		return badUsage("The workflow has no parameter %.80q. It has: %s.", name, listed(workflow.PlainNames(flow.Parameters)))
	case p.Secret:
		return badUsage("%q is a secret. Leave it out, and the browser asks for it; or have the workflow use a saved sign-in.", name)
	default:
		return nil
	}
}

// forecast is what the batch form says before it starts.
func forecast(note string, asked wire.RunWorkflow, preview wire.BatchPreview) []string {
	lines := []string{note, fmt.Sprintf("Rows: %d.", len(asked.Passes))}
	count := func(rows int, what string) {
		if rows > 0 {
			lines[1] += fmt.Sprintf(" %s: %d.", what, rows)
		}
	}
	count(cmp.Or(asked.Source, &wire.BatchSource{}).Hidden, "Hidden, and left out")
	count(preview.Done, "Done before")
	count(preview.Repeats, "Repeats of a key above")
	count(preview.Unfit, "Will fail")
	for _, row := range preview.Problems {
		lines = append(lines, fmt.Sprintf("Row %d: %s", row.Number, row.Problem))
	}
	if preview.UnclearDates {
		lines = append(lines, "Say which comes first in this file's dates: --dates day or --dates month.")
	}
	if preview.UnclearNumbers {
		lines = append(lines, "Say which is this file's decimal mark: --decimal point or --decimal comma.")
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func dryRun(lines []string, preview wire.BatchPreview) *api.RunEnding {
	for _, sent := range preview.Sends {
		lines = append(lines, fmt.Sprintf("Row %d would send %s: %s", preview.Row, cmp.Or(sent.Field, "the address"), cmp.Or(sent.Means, sent.Value)))
	}
	ending := &api.RunEnding{Outcome: api.RunDone, Answer: chat.Lines(lines...)}
	if preview.Unfit > 0 {
		ending.Outcome, ending.Reason = api.RunFailed, "Some rows would fail. Nothing was run."
	}
	return ending
}
