package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"outrigger/shared/broadcast"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/journal"
)

var errStopped = errors.New("the user stopped the run")

// session is a chat that is open in this worker. Whoever works on it holds mu, and lets go
// only inside waiting, so its state cannot change between one line and the next.
type session struct {
	*journal.Journal
	engine *Engine
	mu     sync.Mutex
	// cancel is set while a run's goroutine lives.
	cancel context.CancelCauseFunc
	// stalled is set if the latest run could not record its end.
	stalled bool
	// changed is raised at each commit, and when the run's goroutine ends.
	changed broadcast.Signal
	reads   readCache
	secrets secrets
	ledger  ledger
}

func newSession(engine *Engine) *session {
	return &session{engine: engine}
}

// waiting does something slow with the chat unlocked.
func (s *session) waiting(slow func()) {
	s.mu.Unlock()
	defer s.mu.Lock()
	slow()
}

// await waits until done holds or ctx ends.
func (s *session) await(ctx context.Context, done func() bool) {
	for !done() && ctx.Err() == nil {
		changed := s.changed.Next()
		s.waiting(func() {
			select {
			case <-changed:
			case <-ctx.Done():
			}
		})
	}
}

// together runs the tasks side by side, each holding the lock in turn, and returns the first error.
func (s *session) together(tasks []func() error) error {
	if len(tasks) == 1 {
		return tasks[0]()
	}
	var group sync.WaitGroup
	var first error
	for _, task := range tasks {
		group.Go(func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if err := Survive(task); first == nil {
				first = err
			}
		})
	}
	s.waiting(group.Wait)
	return first
}

// Survive turns a panic into an error: it should end one run, not every chat.
func Survive(task func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic in a chat", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return task()
}

// commit stores events and tells the pages. A panic in either is an error, so that the run can still be ended.
func (s *session) commit(added ...events.Event) error {
	err := Survive(func() error {
		stored, err := s.Append(time.Now(), added)
		if err == nil {
			s.engine.Observer.Appended(s.State, stored)
		}
		return err
	})
	// The state was rebuilt, so what the run holds of it is out of date.
	if err != nil && s.cancel != nil {
		s.cancel(err)
	}
	s.changed.Raise()
	return err
}

// start commits the events that open a run, and runs it in the background.
func (s *session) start(opening ...events.Event) error {
	// The wake-up alarm must exist before a run that would need it does.
	s.engine.addRunning(1)
	if err := s.commit(opening...); err != nil {
		if s.Run.Active {
			s.end(&events.Ended{Status: events.Errored, Problem: i18n.AsProblem(err)})
		}
		s.engine.addRunning(-1)
		return err
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	s.cancel = cancel
	go func() {
		defer s.engine.addRunning(-1)
		s.mu.Lock()
		defer s.mu.Unlock()
		err := Survive(func() error { return newRunner(s, "").run(ctx) })
		_ = Survive(func() error { s.finish(ctx, err); return nil }) // it is logged, and there is no run left to end
		cancel(nil)
		s.cancel = nil
		s.changed.Raise()
	}()
	return nil
}

func (s *session) finish(ctx context.Context, err error) {
	ended := &events.Ended{Status: events.Done}
	switch {
	case err == nil:
	case errors.Is(context.Cause(ctx), errStopped):
		ended.Status = events.Stopped
	default:
		ended.Status, ended.Problem = events.Errored, i18n.AsProblem(err)
	}
	s.end(ended)
	s.secrets = nil
	s.engine.Browser.Release(s.ID)
	s.releaseBrain()
}
