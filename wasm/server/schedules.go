package server

import (
	"context"
	"slices"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/schedule"
	"outrigger/wasm/workflow"
)

const scheduleNameRunes = 60

// Scheduler is what schedules need of Chrome.
type Scheduler interface {
	SetAlarm(at int64)
	LocalTime(wall time.Time) time.Time
	CloseTab(id int)
}

// KeepSchedules returns the list that the server's pages work on. Notify must be set.
func (s *Server) KeepSchedules(browser Scheduler) *schedule.Book {
	s.engine.Zone = browser.LocalTime
	s.schedules = &schedule.Book{
		Store: s.engine.Store, Runner: scheduledRuns{s, browser}, Zone: browser.LocalTime, SetAlarm: browser.SetAlarm,
		Changed: func() { s.broadcast(wire.Push{SchedulesChanged: true}) },
	}
	return s.schedules
}

// serveSchedules fills in wire.ScheduleMethods.
func (s *Server) serveSchedules(m *wire.Methods) {
	m.ListSchedules = query(func(wire.None) (wire.Schedules, error) {
		list, err := s.schedules.List()
		return wire.Schedules{List: list}, err
	})
	m.AddSchedule = command(func(given wire.NewSchedule) error { return s.keepSchedule(given, s.schedules.Add) })
	m.EditSchedule = command(func(given wire.NewSchedule) error { return s.keepSchedule(given, s.schedules.Edit) })
	m.SuggestSites = query(s.suggestSites)
	m.PauseSchedule = command(func(pause wire.SchedulePause) error { return s.schedules.Pause(pause, time.Now()) })
	m.DeleteSchedule = command(s.schedules.Delete)
	m.RunSchedule = command(func(trial wire.ScheduleTrial) error { return s.schedules.Try(trial, time.Now()) })
}

// workflowOf leaves flow nil for a prompt.
func (s *Server) workflowOf(task wire.ScheduledTask) (flow *workflow.Workflow, err error) {
	if task.Workflow != nil {
		flow, err = s.workflows().Load(context.Background(), *task.Workflow)
	}
	return flow, err
}

func (s *Server) suggestSites(task wire.ScheduledTask) ([]string, error) {
	flow, err := s.workflowOf(task)
	sites := append([]string{}, gate.Named(task.Prompt)...)
	if flow != nil {
		sites = append(append(sites, flow.Scopes()...), flow.ScopesGiven([]map[string]string{task.Values})...)
	}
	slices.Sort(sites)
	return slices.Compact(sites), err
}

// keepSchedule checks what the user filled in, and hands it to keep on the terms that hold now.
func (s *Server) keepSchedule(given wire.NewSchedule, keep func(wire.Schedule, time.Time) error) error {
	flow, err := s.workflowOf(given.Task)
	if err != nil {
		return err
	}
	if err := s.engine.CheckUnattended(given.Task, flow); err != nil {
		return err
	}
	current := s.engine.Config.Settings()
	terms := events.Unattended{Name: chat.Clip(given.Task.Prompt, scheduleNameRunes), Mode: current.Mode, ConfirmSensitive: current.ConfirmSensitive}
	terms.RefuseConsequential = flow == nil && !given.Consequential
	if flow != nil {
		terms.Name = flow.Name
	}
	if terms.Scopes, err = schedule.Sites(given.Sites); err != nil {
		return err
	}
	if given.Files {
		terms.Scopes = append(terms.Scopes, catalog.Files.Scope())
	}
	return keep(wire.Schedule{ID: given.ID, Task: given.Task, Timing: given.Timing, Terms: terms}, time.Now())
}

// scheduledRuns implements schedule.Runner.
type scheduledRuns struct {
	server  *Server
	browser Scheduler
}

func (r scheduledRuns) Running(id string) (active bool) {
	_ = r.server.engine.Inspect(id, func(state *chat.State) { active = state.Run.Active }) // a chat that cannot be read is not running
	return active
}

func (r scheduledRuns) Start(due wire.Schedule, id string) error {
	s := r.server
	if due.Last != nil {
		r.clearAway(due.Last.Chat)
	}
	flow, err := s.workflowOf(due.Task)
	if err == nil {
		err = s.engine.StartUnattended(id, due, flow)
	}
	if err != nil {
		s.reportNoStart(due, id, err)
	}
	return err
}

// clearAway keeps notifications and tabs from piling up. It spares what the user has taken up.
func (r scheduledRuns) clearAway(id string) {
	engine := r.server.engine
	r.server.Notify(wire.Attention{Chat: id})
	_ = engine.Inspect(id, func(state *chat.State) { // its tabs then stay
		if state.Run.Unattended == nil || state.Run.Session != engine.Session {
			return
		}
		for own := range state.OwnTabs {
			if tab, _ := engine.Browser.Tab(own); tab != nil && !tab.Active && slices.Contains(state.Run.Unattended.Scopes, gate.ScopeOf(tab.URL)) {
				r.browser.CloseTab(own)
			}
		}
	})
}

// deleteWorkflow pauses the schedules that use the workflow, or they would run whichever next took its file's name.
func (s *Server) deleteWorkflow(ref wire.WorkflowRef) error {
	if err := s.workflows().Delete(ref); err != nil {
		return err
	}
	return s.schedules.PauseUsing(ref)
}
