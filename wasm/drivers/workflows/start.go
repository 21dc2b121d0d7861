package workflows

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
	"outrigger/wasm/workflow"
)

// ErrOff means that a workflow's file has switched it off.
var ErrOff = i18n.Fail("workflow_off", "This workflow is switched off. Set enabled to true in its file.", "此工作流已停用。请在其文件中把 enabled 设为 true。")

var (
	problemPasses = i18n.Fail("passes", "A workflow runs with 1 to %d sets of values, of %d MB in all. Split them up.",
		"一次运行可使用 1 到 %d 组参数，总计不超过 %d MB，请拆分后再试。", wire.MaxPasses, catalog.MaxArgumentBytes>>20)
	problemChatBusy      = i18n.Fail("chat_busy", "This chat is running. Stop it, or start a new chat.", "此对话正在运行。请先停止，或新建对话。")
	problemNothingToMend = i18n.Fail("nothing_to_mend", "There is no stopped step to mend here. Run the workflow again.", "这里没有可修复的步骤，请重新运行工作流。")
)

// For returns what names the driver of a job in the journal. It holds the workflow, so editing the file does not change the run.
func (d *Driver) For(job workflow.Job) (by events.Driver, err error) {
	if job.Workflow, err = d.keyed(job.Workflow, job.Ref, nil); err != nil {
		return by, err
	}
	job.ID = rand.Text()
	job.Settle()
	job.PowerShell, err = d.usesPowerShell(job.Workflow)
	return events.Driver{Kind: events.ByWorkflow, Name: job.Workflow.Name, Data: plainjson.Of(job)}, err
}

func (d *Driver) jobFor(flow *workflow.Workflow, asked wire.RunWorkflow) (job workflow.Job, err error) {
	job = workflow.Job{Ref: asked.Workflow, Passes: asked.Passes, Source: asked.Source}
	if len(asked.Passes) == 0 || len(asked.Passes) > wire.MaxPasses || len(plainjson.Of(job)) > catalog.MaxArgumentBytes {
		return job, problemPasses
	}
	if asked.Again {
		job.AgainUpTo = time.Now().UnixMilli()
	}
	job.Workflow, err = d.keyed(flow, asked.Workflow, asked.Key)
	return job, err
}

// Start runs a workflow once for each set of values. Among several, a set that does not fit fails only its own pass.
func (d *Driver) Start(runs run.Runs, flow *workflow.Workflow, asked wire.RunWorkflow) error {
	job, err := d.jobFor(flow, asked)
	if err == nil && asked.Key != nil && flow.Key == "" {
		err = d.Keys.Choose(asked.Workflow, job.Workflow.Key)
	}
	if err != nil {
		return err
	}
	return d.start(runs, job, asked)
}

// Retry runs the failed rows of a chat's batch again, with the workflow as load now gives it.
func (d *Driver) Retry(runs run.Runs, asked wire.RetryRows, load func(wire.WorkflowRef) (*workflow.Workflow, error)) error {
	var job workflow.Job
	err := runs.With(asked.Chat, func(s *session.Chat) (err error) {
		if s.State().Messages[asked.ID] == nil {
			job, err = workflow.Retry(s.State())
		}
		return err
	})
	if err != nil || job.Passes == nil {
		return err
	}
	if job.Workflow, err = load(job.Ref); err != nil {
		return err
	}
	return d.start(runs, job, wire.RunWorkflow{Chat: asked.Chat, ID: asked.ID, Tab: asked.Tab, Workflow: job.Ref, Passes: job.Passes})
}

func (d *Driver) start(runs run.Runs, job workflow.Job, asked wire.RunWorkflow) error {
	flow := job.Workflow
	if flow.Off {
		return ErrOff
	}
	if err := cmp.Or(flow.CheckSignIns(d.Config.SignIns()), job.Admit()); err != nil {
		return err
	}
	by, err := d.For(job)
	if err != nil {
		return err
	}
	return runs.With(asked.Chat, func(s *session.Chat) error {
		if s.AwaitStop(); s.State().Messages[asked.ID] != nil {
			return nil
		}
		if err := s.CloseStalled(); err != nil {
			return err
		}
		if s.State().Run.Active {
			return problemChatBusy
		}
		tab, err := d.Tabs.Tab(asked.Tab)
		if err != nil {
			return err
		}
		message := &events.Message{ID: asked.ID, Text: flow.Name, Tab: tab, Scopes: flow.Scopes()}
		for _, p := range flow.Parameters {
			if value := asked.Passes[0][p.Name]; value != "" && len(asked.Passes) == 1 {
				message.Text += "\n" + p.Name + ": " + value
			}
		}
		message.Scopes = append(message.Scopes, flow.ScopesGiven(asked.Passes)...)
		if tab != nil && !flow.OpensItsPage() {
			message.Scopes = append(message.Scopes, gate.ScopeOf(tab.URL))
		}
		run.Secrets(runs.Main(s)).Given = asked.Secrets
		opening := []events.Event{{Message: message}, s.StartedBy(by, tab)}
		if s.State().Title == "" {
			opening = append(opening, events.Event{Titled: &events.Titled{Title: flow.Name}})
		}
		return s.Start(opening...)
	})
}

// usesPowerShell finds out how the workflow's commands must be quoted.
func (d *Driver) usesPowerShell(flow *workflow.Workflow) (bool, error) {
	address := d.Config.Settings().ActiveDaemon
	if address == "" || !flow.RunsCommands() {
		return false, nil
	}
	client, err := d.Link.Client(address)
	if err != nil {
		return false, err
	}
	detail, err := client.Describe(context.Background())
	return strings.HasPrefix(detail.Platform, "win"), err
}

// Mend takes up a pass that stopped, and lets the model mend the step at which it did.
func Mend(runs run.Runs, ref wire.ChatRef) error {
	return runs.With(ref.Chat, func(s *session.Chat) error {
		state := s.State()
		if state.Run.Active {
			return nil
		}
		if state.Run.Driver == nil || len(state.Passes) != 1 || state.Passes[0].Ended == nil || !state.Passes[0].Ended.Mendable || state.Run.Session != s.Session() {
			return problemNothingToMend
		}
		if _, err := profile.HelperEndpoint(runs.Main(s)); err != nil {
			return err
		}
		return s.Start(events.Event{Started: &events.Started{Cause: events.ByResume, Session: s.Session()}}, events.Event{Pass: &events.Pass{Again: true, Mend: true}})
	})
}
