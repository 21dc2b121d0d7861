package agent

import (
	"context"

	"outrigger/shared/events"
)

// drivenWindow sizes the results of a driven run, which none of the user's models has to fit.
const drivenWindow = 128_000

// A driver stands where a run would ask the model. It is called whenever no call is open and the inbox is empty, and
// does one thing: it records calls with r.call, or waits with r.await, or reports that the run has finished.
// It must go by the journal alone, as the worker may have restarted since it was last called.
type driver func(r *runner, ctx context.Context) (finished bool, err error)

// drivers is filled in init, because a driver may start a run, which reads it.
var drivers map[events.DriverKind]driver

func init() {
	drivers = map[events.DriverKind]driver{
		events.Lent:       (*runner).awaitCall,
		events.Responder:  (*runner).followBrain,
		events.ByWorkflow: (*runner).driveWorkflow,
		events.ByResearch: (*runner).driveResearch,
	}
}

var problemNoDriver = problem("no_driver",
	"A newer version of Outrigger started this run. Update the extension to go on with it.", "此次运行由更新版本的 Outrigger 启动，请更新扩展后继续。")

// driven is false in a driven run's subtasks, which have models.
func (r *runner) driven() bool { return r.threadID == "" && r.Run.Driver != nil }

func (r *runner) drive(ctx context.Context) (finished bool, err error) {
	next := drivers[r.Run.Driver.Kind]
	if next == nil {
		return false, problemNoDriver
	}
	return next(r, ctx)
}

// startedBy opens a driven run. The tab, if any, becomes the working tab.
func (s *session) startedBy(by events.Driver, tab *events.Tab) events.Event {
	return events.Event{Started: &events.Started{Cause: events.ByMessage, Session: s.engine.Session, Tab: tab, Driver: &by}}
}

// call records a driver's calls, for the loop to take through the gate. One with no ID is given one.
func (r *runner) call(calls ...events.Call) error {
	return r.record(events.Event{Reply: &events.Reply{Calls: r.withUniqueIDs(calls)}})
}
