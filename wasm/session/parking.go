package session

import (
	"slices"
	"time"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

// ParkAfter is how long a user who is watching gets to answer. Letting go of a tab takes its focus, which closes an open menu.
const ParkAfter = 15 * time.Second

// parking tells when a run only waits. The journal cannot: a subtask or a read may be at work beside an open approval.
type parking struct {
	// working counts the run's goroutines that are in neither Await nor Together.
	working int
	timer   *time.Timer
	// resting means that the run has given up its hold on the worker.
	resting bool
}

func (c *Chat) countWorking(change int) {
	if !c.inRun {
		return
	}
	open := c.held()
	if open.parking.timer != nil {
		open.parking.timer.Stop()
	}
	c.rest(false)
	if open.parking.working += change; c.canPark() {
		open.parking.timer = time.AfterFunc(ParkAfter, func() {
			_ = open.enter(func(own *Chat) error { // a panic is logged, and the run keeps its tabs
				if own.canPark() {
					open.all.Runner.Park(own)
					own.rest(own.State().Parked())
				}
				return nil
			})
		})
	}
}

// rest lets the worker sleep during a run, or keeps it awake again.
func (c *Chat) rest(resting bool) {
	switch was := c.open.parking.resting; {
	case resting && !was:
		c.open.all.addHolds(-1)
	case was && !resting:
		c.open.all.addHolds(1)
	}
	c.open.parking.resting = resting
}

// Asleep reports whether an earlier worker left the run parked. Nothing works on it until it is started again.
func (c *Chat) Asleep() bool { return !c.Running() && c.State().Parked() && c.notedEnding() == "" }

func (c *Chat) canPark() bool {
	holds := func(approval *chat.Approval) bool { return approval.Holds }
	return c.open.parking.working == 0 && c.State().Status() == events.Waiting && !slices.ContainsFunc(c.State().Run.OpenApprovals(), holds)
}
