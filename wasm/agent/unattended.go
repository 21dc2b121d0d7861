package agent

import (
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
	"outrigger/wasm/workflow"
)

// MaxScheduledBytes bounds a schedule's prompt or values, as the whole list is stored at each run.
const MaxScheduledBytes = 64 << 10

var (
	problemScheduledSize = problem("bad_schedule", "A schedule may hold %d KB of text. Shorten it.", "定时任务最多包含 %d KB 文字，请缩短。", MaxScheduledBytes>>10)
	problemNeedsSecret   = problem("bad_schedule",
		"This workflow needs a secret, and secrets are never stored, so it cannot be scheduled. Sign in yourself, and schedule a copy without those steps.",
		"此工作流需要机密参数，而机密从不保存，因此无法定时运行。请先自行登录，再为去掉这些步骤的副本设置定时。")
	problemNeedsPage = problem("bad_schedule",
		"This workflow starts on whichever page is open, and a scheduled run has none. Add a first step that opens the page.",
		"此工作流从当前打开的页面开始，而定时运行没有当前页面。请添加打开页面的第一步。")
)

// CheckUnattended says why a task could not run with nobody there. flow is nil for a prompt.
func (e *Engine) CheckUnattended(task wire.ScheduledTask, flow *workflow.Workflow) error {
	switch {
	case len(plainjson.Of(task)) > MaxScheduledBytes:
		return problemScheduledSize
	case flow != nil:
		return e.checkUnattendedFlow(flow, task.Values)
	case strings.TrimSpace(task.Prompt) == "":
		return problemEmptyMessage
	}
	current := e.Config.Settings()
	if _, ok := current.Endpoint(current.Model); !ok {
		return problemNoModel
	}
	return nil
}

func (e *Engine) checkUnattendedFlow(flow *workflow.Workflow, values map[string]string) error {
	if flow.Off {
		return problemWorkflowOff
	}
	for _, p := range flow.Parameters {
		if p.Secret {
			return problemNeedsSecret
		}
	}
	for _, step := range flow.Steps {
		if tool := e.Catalog.Find(step.Tool); tool != nil && tool.RuleFor(catalog.Args(step.Args)).OnTab {
			return problemNeedsPage
		}
		if step.Tool == catalog.ManageTab {
			break
		}
	}
	return flow.Admit([]map[string]string{values})
}

// StartUnattended runs a schedule's task in a chat, unless that has begun already. flow is nil for a prompt.
func (e *Engine) StartUnattended(chat string, schedule wire.Schedule, flow *workflow.Workflow) error {
	task, terms := schedule.Task, schedule.Terms
	if err := e.CheckUnattended(task, flow); err != nil {
		return err
	}
	started := &events.Started{Cause: events.ByMessage, Session: e.Session, Unattended: &terms}
	if flow != nil {
		powerShell, err := e.usesPowerShell(flow)
		if err != nil {
			return err
		}
		job := workflow.Job{Workflow: flow, Ref: *task.Workflow, Passes: []map[string]string{task.Values}, PowerShell: powerShell}
		started.Driver, task.Prompt = &events.Driver{Kind: events.ByWorkflow, Name: flow.Name, Data: plainjson.Of(job)}, flow.Name
	}
	return e.with(chat, func(s *session) error {
		if s.Exists() {
			return nil
		}
		message := s.compose(wire.Send{ID: chat, Text: task.Prompt}, nil)
		message.Scopes = terms.Scopes
		message.Context += "\n[This is a scheduled run: nobody can answer or approve anything. Open a tab of your own with manage_tab. " +
			"You may use only: " + strings.Join(terms.Scopes, ", ") + ". Begin your answer with the result.]"
		return s.start(events.Event{Message: message}, events.Event{Started: started}, events.Event{Titled: &events.Titled{Title: terms.Name}})
	})
}

// keptTo narrows a gate to a schedule's terms. Settings that have become stricter since still count.
func keptTo(terms *events.Unattended, usual gate.Gate) gate.Gate {
	kept := gate.Gate{Mode: usual.Mode, ConfirmSensitive: usual.ConfirmSensitive || terms.ConfirmSensitive, Chat: map[events.Need]bool{}, Locks: usual.Locks}
	if terms.Mode == settings.ReadOnly || usual.Mode == settings.Auto {
		kept.Mode = terms.Mode
	}
	for _, scope := range terms.Scopes {
		kept.Chat[events.Need{Kind: events.NeedScope, Scope: scope}] = true
	}
	return kept
}

// keepInBackground keeps an unattended run out of the user's tabs, and out of their sight.
func (r *runner) keepInBackground(a *attempt) error {
	if r.Run.Unattended == nil {
		return nil
	}
	if a.tab != nil && !r.OwnTabs[a.tab.ID] {
		return &verdict{events.Refused, "Refused: a scheduled run works only in tabs that it opened."}
	}
	if a.tool.Name == catalog.ManageTab {
		delete(a.args, "active")
	}
	return nil
}

func refusedUnattended(asked events.Asked) error {
	if asked.Question != nil {
		return &verdict{events.Refused, "Refused: nobody is there to answer in a scheduled run."}
	}
	what := "this needs approval"
	if len(asked.Needs) > 0 && asked.Needs[0].Kind == events.NeedScope {
		what = asked.Needs[0].Scope + " was not saved with the schedule"
	}
	return &verdict{events.Refused, "Refused: " + what + ", and a scheduled run cannot ask. It was not run."}
}
