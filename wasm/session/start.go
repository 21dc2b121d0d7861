package session

import (
	"context"
	"errors"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// ErrRunning refuses what cannot be done during a run.
var ErrRunning = i18n.Fail("running", "This chat is still running. Stop it first.", "此对话仍在运行，请先停止。")

var errStopped = errors.New("the user stopped the run")

// Session identifies this browser process.
func (c *Chat) Session() string { return c.open.all.Session }

// Running reports whether this worker is at work on the chat's run.
func (c *Chat) Running() bool { return c.held().cancel != nil }

// Cancel ends the run under way, if there is one, with that cause.
func (c *Chat) Cancel(cause error) {
	if c.Running() {
		c.open.cancel(cause)
	}
}

// StartedBy opens a driven run. The tab, if any, becomes the working tab.
func (c *Chat) StartedBy(by events.Driver, tab *events.Tab) events.Event {
	return events.Event{Started: &events.Started{Cause: events.ByMessage, Session: c.Session(), Tab: tab, Driver: &by}}
}

// Start commits the events that open a run, and runs it in the background.
func (c *Chat) Start(opening ...events.Event) error {
	open := c.held()
	if c.State().Shelf == events.Deleted {
		return errDeleted
	}
	// The wake-up alarm must exist before a run that would need it does.
	release := open.all.Hold()
	if err := c.Commit(opening...); err != nil {
		if c.State().Run.Active {
			c.end(&events.Ended{Status: events.Errored, Problem: i18n.AsProblem(err)})
		}
		release()
		return err
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	open.cancel = cancel
	go func() {
		defer release()
		// A panic in the ending is logged, and there is no run left to end.
		_ = open.enter(func(own *Chat) error {
			own.inRun = true
			own.countWorking(1)
			defer func() {
				own.countWorking(-1)
				cancel(nil)
				open.cancel = nil
				open.changed.Raise()
			}()
			own.end(endingOf(ctx, Survive(func() error { return open.all.Runner.Run(ctx, own) })))
			open.all.Runner.Release(own)
			return nil
		})
	}()
	return nil
}

func endingOf(ctx context.Context, err error) *events.Ended {
	switch {
	case err == nil:
		return &events.Ended{Status: events.Done}
	case errors.Is(context.Cause(ctx), errStopped):
		return &events.Ended{Status: events.Stopped}
	default:
		return &events.Ended{Status: events.Errored, Problem: i18n.AsProblem(err)}
	}
}
