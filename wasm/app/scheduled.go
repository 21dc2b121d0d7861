package app

import (
	"cmp"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/drivers/workflows"
	"outrigger/wasm/profile"
	"outrigger/wasm/session"
	"outrigger/wasm/workflow"
)

// MaxScheduledBytes bounds a schedule's prompt or values, as the whole list is stored at each run.
const MaxScheduledBytes = 64 << 10

var (
	problemScheduledSize = i18n.Fail("bad_schedule", "A schedule may hold %d KB of text. Shorten it.", "定时任务最多包含 %d KB 文字，请缩短。", MaxScheduledBytes>>10)
	problemNeedsSecret   = i18n.Fail("bad_schedule",
		"This workflow asks for a secret each time it runs, so it cannot be scheduled. Save a sign-in in settings, and use {{signin.NAME.password}} in place of that parameter.",
		"此工作流每次运行都要输入机密参数，因此无法定时运行。请在设置中保存登录信息，并用 {{signin.名称.password}} 代替该参数。")
	problemNeedsPage = i18n.Fail("bad_schedule",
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
		return profile.ErrNoModel
	}
	return nil
}

func (e *Engine) checkUnattendedFlow(flow *workflow.Workflow, values map[string]string) error {
	if flow.Off {
		return workflows.ErrOff
	}
	for _, p := range flow.Parameters {
		if p.Secret {
			return problemNeedsSecret
		}
	}
	if flow.NeedsOpenPage(e.Catalog) {
		return problemNeedsPage
	}
	return cmp.Or(flow.CheckSignIns(e.Config.SignIns()), flow.Admit([]map[string]string{values}))
}

// StartUnattended runs a schedule's task in a chat, unless that has begun already. flow is nil for a prompt.
func (e *Engine) StartUnattended(chat string, schedule wire.Schedule, flow *workflow.Workflow) error {
	task, terms := schedule.Task, schedule.Terms
	if err := e.CheckUnattended(task, flow); err != nil {
		return err
	}
	started := &events.Started{Cause: events.ByMessage, Session: e.Session, Unattended: &terms}
	if flow != nil {
		by, err := e.workflows.For(workflow.Job{Workflow: flow, Ref: *task.Workflow, Passes: []map[string]string{task.Values}})
		if err != nil {
			return err
		}
		started.Driver, task.Prompt = &by, flow.Name
	}
	return e.With(chat, func(s *session.Chat) error {
		if s.State().Exists() {
			return nil
		}
		message := e.compose(s, wire.Send{ID: chat, Text: task.Prompt}, nil)
		message.Scopes = terms.Scopes
		message.Context += "\n[This is a scheduled run: a question or an approval may wait for days, so ask only if you must. Open a tab of your own with manage_tab. " +
			"You may use: " + strings.Join(terms.Scopes, ", ") + ". Begin your answer with the result.]"
		return s.Start(events.Event{Message: message}, events.Event{Started: started}, events.Event{Titled: &events.Titled{Title: terms.Name}})
	})
}

const tabsLostNote = "[The browser restarted while this waited: earlier tabs and refs are gone. Open the page again, and redo nothing that was sent.]"

// wake goes on with a run that an earlier worker left parked.
func (e *Engine) wake(s *session.Chat) error {
	opening := []events.Event{{Started: &events.Started{Cause: events.ByRestart, Session: e.Session}}}
	if state := s.State(); state.Run.Session != e.Session && len(state.OwnTabs) > 0 {
		for _, thread := range append(state.Main().Unfinished(), state.Main()) {
			opening = append(opening, events.Event{Thread: thread.ID, Note: &events.Note{Text: tabsLostNote}})
		}
	}
	return s.Start(opening...)
}
