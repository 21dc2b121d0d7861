package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// ScheduleMethods keep the list of schedules.
type ScheduleMethods struct {
	ListSchedules Method[None, Schedules]   `json:"listSchedules"`
	AddSchedule   Method[NewSchedule, None] `json:"addSchedule"`
	// EditSchedule replaces the task, timing and terms of the schedule with that ID.
	EditSchedule Method[NewSchedule, None] `json:"editSchedule"`
	// SuggestSites returns the sites that a task names.
	SuggestSites   Method[ScheduledTask, []string] `json:"suggestSites"`
	PauseSchedule  Method[SchedulePause, None]     `json:"pauseSchedule"`
	DeleteSchedule Method[ScheduleRef, None]       `json:"deleteSchedule"`
	RunSchedule    Method[ScheduleTrial, None]     `json:"runSchedule"`
}

// Repeat is a kind of Timing.
type Repeat string

// The ways in which a schedule repeats.
const (
	Once    Repeat = "once"
	Minutes Repeat = "minutes"
	Hours   Repeat = "hours"
	Daily   Repeat = "daily"
	Weekly  Repeat = "weekly"
)

// Values lists the kinds.
func (Repeat) Values() []string {
	return []string{string(Once), string(Minutes), string(Hours), string(Daily), string(Weekly)}
}

// Timing says when a schedule is due.
type Timing struct {
	Repeat Repeat `json:"repeat"`
	// At is for Once, in Unix milliseconds.
	At int64 `json:"at,omitempty"`
	// Every counts Minutes or Hours.
	Every int `json:"every,omitempty"`
	// Clock is the local time for Daily and Weekly, as 15:04. Weekday counts from Sunday, 0.
	Clock   string `json:"clock,omitempty"`
	Weekday int    `json:"weekday,omitempty"`
}

// ScheduledTask is a workflow with its values, or else a prompt.
type ScheduledTask struct {
	Workflow *WorkflowRef      `json:"workflow,omitempty"`
	Values   map[string]string `json:"values,omitempty"`
	Prompt   string            `json:"prompt,omitempty"`
}

// NewSchedule is what the user filled in. The page makes up the ID.
type NewSchedule struct {
	ID     string        `json:"id"`
	Task   ScheduledTask `json:"task"`
	Timing Timing        `json:"timing"`
	// Sites is a list as it was typed.
	Sites string `json:"sites"`
	// Files allows local files and agentd's workspace.
	Files bool `json:"files,omitempty"`
	// Consequential lets a prompt do what cannot be taken back. A workflow always may.
	Consequential bool `json:"consequential,omitempty"`
}

// Schedule is a stored format: fields are only ever added.
type Schedule struct {
	ID     string            `json:"id"`
	Task   ScheduledTask     `json:"task"`
	Timing Timing            `json:"timing"`
	Terms  events.Unattended `json:"terms"`
	Paused bool              `json:"paused,omitempty"`
	// Next is in Unix milliseconds, and 0 when no time is left.
	Next int64         `json:"next,omitempty"`
	Last *ScheduledRun `json:"last,omitempty"`
	// Missed marks a one-off whose time has passed with no run.
	Missed bool `json:"missed,omitempty"`
}

// ScheduledRun is a start of a schedule. Its result is its chat's, unless a Problem kept it from starting.
type ScheduledRun struct {
	Chat    string        `json:"chat"`
	At      int64         `json:"at"`
	Problem *i18n.Problem `json:"problem,omitempty"`
	// Skipped counts the times that came while it was under way or parked.
	Skipped int `json:"skipped,omitempty"`
}

// Schedules are in the order in which they were added.
type Schedules struct {
	List []Schedule `json:"list"`
}

// ScheduleRef names a schedule.
type ScheduleRef struct {
	ID string `json:"id"`
}

// SchedulePause pauses a schedule, or lets it go on.
type SchedulePause struct {
	ID     string `json:"id"`
	Paused bool   `json:"paused"`
}

// ScheduleTrial runs a schedule now, in a new chat.
type ScheduleTrial struct {
	ID   string `json:"id"`
	Chat string `json:"chat"`
}
