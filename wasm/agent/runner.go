package agent

import (
	"context"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

// runner drives one thread of a run.
type runner struct {
	*session
	threadID string
	history  history
	// pageTools are the working tab's, and knowsServers is whether the MCP servers' were listed for this runner.
	pageTools    catalog.Catalog
	knowsServers bool
	// collections names those of the knowledge base that held a document at the latest message.
	collections []string
	// job is the driver's data, decoded once, if a workflow drives the run.
	job *workflow.Job
}

func newRunner(s *session, thread string) *runner { return &runner{session: s, threadID: thread} }

func (r *runner) thread() *chat.Thread { return r.Threads[r.threadID] }

// settings are read at each use, so that a change reaches a run under way.
func (r *runner) settings() settings.Settings { return r.engine.Config.Settings() }

// record commits events to the runner's thread.
func (r *runner) record(added ...events.Event) error {
	for i := range added {
		added[i].Thread = r.threadID
	}
	return r.commit(added...)
}

// run is the ReAct loop. It returns nil once the thread has its answer.
func (r *runner) run(ctx context.Context) error {
	for {
		thread, limits := r.thread(), r.settings().Limits
		answer := thread.Answer()
		if r.driven() {
			answer = nil // only the driver knows when it has finished
		}
		var err error
		switch {
		case answer != nil && !r.wantsReview(answer):
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case r.Run.Paused:
			r.standBy(ctx)
		case answer != nil:
			err = r.review(ctx, answer)
		case r.timeLeft() <= 0:
			return problemRunTime(limits.RunSeconds)
		case len(thread.Open) > 0:
			err = r.callTools(ctx)
		case len(thread.Inbox) > 0:
			err = r.record(events.Event{Delivered: &events.Mark{}})
		case r.driven():
			var finished bool
			if finished, err = r.drive(ctx); finished {
				return err
			}
		case thread.Steps >= limits.Steps:
			return problemSteps(limits.Steps)
		case thread.Preselected < thread.Asking.Seq:
			err = r.preselect(ctx)
		default:
			if err = r.reflect(ctx); err == nil {
				err = r.askModel(ctx)
			}
		}
		if err != nil {
			return err
		}
	}
}

// standBy leaves the tabs to the user until they hand back.
func (r *runner) standBy(ctx context.Context) {
	r.engine.Browser.Release(r.ID)
	r.await(ctx, func() bool { return !r.Run.Paused })
}

func (r *runner) timeLeft() time.Duration {
	return seconds(r.settings().Limits.RunSeconds) - r.Run.Worked(time.Now().UnixMilli())
}

// inRunTime bounds work by what is left of the run's time.
func (r *runner) inRunTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, r.timeLeft(), problemRunTime(r.settings().Limits.RunSeconds))
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }
