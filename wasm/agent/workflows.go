package agent

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/workflow"
)

// maxFailedPasses in a row pause a run: the cause is then seldom in the values.
const maxFailedPasses = 3

var (
	problemPasses = problem("passes", "A workflow runs with 1 to %d sets of values, of %d MB in all. Split them up.",
		"一次运行可使用 1 到 %d 组参数，总计不超过 %d MB，请拆分后再试。", wire.MaxPasses, catalog.MaxArgumentBytes>>20)
	problemChatBusy    = problem("chat_busy", "This chat is running. Stop it, or start a new chat.", "此对话正在运行。请先停止，或新建对话。")
	problemWorkflowOff = problem("workflow_off", "This workflow is switched off. Set enabled to true in its file.", "此工作流已停用。请在其文件中把 enabled 设为 true。")
	problemFailing     = problem("passes_failing", "The last %d passes all stopped early. Put the cause right, then resume with the next.",
		"最近 %d 轮均提前停止。请排除原因后继续下一轮。", maxFailedPasses)
	problemNothingToMend = problem("nothing_to_mend", "There is no stopped step to mend here. Run the workflow again.", "这里没有可修复的步骤，请重新运行工作流。")
)

// StartWorkflow runs a workflow once for each set of values. Among several, a set that does not fit fails only its own pass.
func (e *Engine) StartWorkflow(flow *workflow.Workflow, run wire.RunWorkflow) error {
	if flow.Off {
		return problemWorkflowOff
	}
	if len(run.Passes) == 0 || len(run.Passes) > wire.MaxPasses || len(plainjson.Of(run.Passes)) > catalog.MaxArgumentBytes {
		return problemPasses
	}
	if err := flow.Admit(run.Passes); err != nil {
		return err
	}
	job := workflow.Job{Workflow: flow, Ref: run.Workflow, Passes: run.Passes, Source: run.Source}
	var err error
	if job.PowerShell, err = e.usesPowerShell(flow); err != nil {
		return err
	}
	return e.with(run.Chat, func(s *session) error {
		if s.awaitStop(); s.Messages[run.ID] != nil {
			return nil
		}
		if err := s.closeStalled(); err != nil {
			return err
		}
		if s.Run.Active {
			return problemChatBusy
		}
		tab, err := e.Browser.Tab(run.Tab)
		if err != nil {
			return err
		}
		message := &events.Message{ID: run.ID, Text: flow.Name, Tab: tab, Scopes: flow.Scopes()}
		for _, p := range flow.Parameters {
			if value := run.Passes[0][p.Name]; value != "" && len(run.Passes) == 1 {
				message.Text += "\n" + p.Name + ": " + value
			}
		}
		message.Scopes = append(message.Scopes, flow.ScopesGiven(run.Passes)...)
		if tab != nil && !flow.OpensItsPage() {
			message.Scopes = append(message.Scopes, gate.ScopeOf(tab.URL))
		}
		s.secrets = run.Secrets
		opening := []events.Event{{Message: message}, s.startedBy(events.Driver{Kind: events.ByWorkflow, Name: flow.Name, Data: plainjson.Of(job)}, tab)}
		if s.Title == "" {
			opening = append(opening, events.Event{Titled: &events.Titled{Title: flow.Name}})
		}
		return s.start(opening...)
	})
}

// usesPowerShell finds out how the workflow's commands must be quoted.
func (e *Engine) usesPowerShell(flow *workflow.Workflow) (bool, error) {
	address := e.Config.Settings().ActiveDaemon
	if address == "" || !flow.RunsCommands() {
		return false, nil
	}
	client, err := e.Workspaces.Link.Client(address)
	if err != nil {
		return false, err
	}
	detail, err := client.Describe(context.Background())
	return strings.HasPrefix(detail.Platform, "win"), err
}

// MendWorkflow takes up a pass that stopped, and lets the model mend the step at which it did.
func (e *Engine) MendWorkflow(ref wire.ChatRef) error {
	return e.with(ref.Chat, func(s *session) error {
		if s.Run.Active {
			return nil
		}
		if s.Run.Driver == nil || len(s.Passes) != 1 || s.Passes[0].Ended == nil || !s.Passes[0].Ended.Mendable || s.Run.Session != e.Session {
			return problemNothingToMend
		}
		if _, err := newRunner(s, "").helperEndpoint(); err != nil {
			return err
		}
		return s.start(events.Event{Started: &events.Started{Cause: events.ByResume, Session: e.Session}}, events.Event{Pass: &events.Pass{Again: true, Mend: true}})
	})
}

// JobOf returns the workflow and values of the chat's latest run, or nil if no workflow drove it.
func JobOf(state *chat.State) *workflow.Job {
	var job workflow.Job
	if driver := state.Run.Driver; driver == nil || driver.Kind != events.ByWorkflow || json.Unmarshal(driver.Data, &job) != nil || job.Workflow == nil {
		return nil
	}
	return &job
}

// driveWorkflow makes one move of the current pass, or begins the next.
func (r *runner) driveWorkflow(ctx context.Context) (finished bool, err error) {
	if r.job == nil {
		if r.job = JobOf(r.State); r.job == nil {
			return false, problemNoDriver
		}
	}
	index := len(r.Passes) - 1
	if index < 0 || r.Passes[index].Ended != nil {
		return r.afterPass()
	}
	pass := r.Passes[index]
	move := r.job.Next(index, pass)
	// The page that the pass was on went with the browser.
	if len(r.job.Passes) > 1 && pass.Since < r.SessionSeq && move.End == nil {
		return false, r.record(events.Event{Pass: r.job.CutOff(index, pass)})
	}
	switch {
	case move.End != nil:
		return false, r.record(events.Event{Pass: move.End})
	case move.Mend != nil:
		reply, err := r.help(ctx, lightCall{purpose: events.ForMend, about: move.Mend.About, system: workflow.MendPrompt, text: move.Mend.Question})
		if err != nil {
			return false, err
		}
		if move.Call = move.Mend.Call(reply); move.Call == nil {
			return false, nil
		}
	}
	return false, r.callForStep(pass, *move.Call)
}

func (r *runner) afterPass() (finished bool, err error) {
	done, all := len(r.Passes), len(r.job.Passes)
	stoppedNow := func(pass *chat.Pass) bool { return pass.Ended.Outcome != events.Succeeded && pass.EndSeq > r.Run.Seq }
	switch {
	case all == 1 && done == 1 && stoppedNow(r.Passes[0]):
		return true, r.Passes[0].Ended.Problem
	case all == 1 && done == 1 && r.Passes[0].Ended.Outcome != events.Succeeded:
		return false, r.record(events.Event{Pass: &events.Pass{Again: true}})
	case done == all:
		return true, nil
	case done >= maxFailedPasses && !slices.ContainsFunc(r.Passes[done-maxFailedPasses:], func(pass *chat.Pass) bool {
		return !stoppedNow(pass) || len(pass.Calls) == 0 || pass.Ended.Outcome == events.Unknown
	}):
		return true, problemFailing
	default:
		return false, r.record(events.Event{Pass: &events.Pass{Index: done}})
	}
}

func (r *runner) callForStep(pass *chat.Pass, call events.Call) error {
	for _, name := range call.Workflow.Secrets {
		if r.secrets[name] == "" {
			return r.askForSecret(pass, call.Workflow.Step, name)
		}
	}
	// A later pass starts in the tab of the one before, or there would be a tab for each.
	if len(r.Passes) > 1 && r.OwnTabs[r.thread().Tab] && !r.workingTabGone() && call.Tool == catalog.ManageTab &&
		!slices.ContainsFunc(pass.Calls, func(earlier *chat.Call) bool {
			return earlier.Tool == call.Tool && earlier.Outcome() == events.Succeeded
		}) {
		call.Args = strings.Replace(call.Args, `"action":"open"`, `"action":"navigate"`, 1)
	}
	return r.call(call)
}
