package session

import (
	"context"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/store/storetest"
)

// patient is a worker whose runs last until the channel is closed.
type patient chan struct{}

func (p patient) Run(_ context.Context, c *Chat) error {
	c.Waiting(func() { <-p })
	return nil
}

func (patient) Release(*Chat)                        {}
func (patient) Park(*Chat)                           {}
func (patient) SetBusy(bool)                         {}
func (patient) NoteEnding(string, string)            {}
func (patient) NotedEnding(string) string            { return "" }
func (patient) Appended(*chat.State, []events.Event) {}
func (patient) Stalled(*chat.State, *i18n.Problem)   {}

func newChats(worker patient) *Chats {
	return &Chats{Store: &storetest.Memory{}, Worker: worker, Observer: worker, Runner: worker}
}

func TestMisusingTheLockIsAnErrorAndLeavesTheChatUsable(t *testing.T) {
	all := newChats(nil)
	var kept *Chat
	_ = all.With("chat", func(c *Chat) error { kept = c; return nil })
	for name, misuse := range map[string]func(*Chat){
		"reading while waiting":    func(c *Chat) { c.Waiting(func() { c.State() }) },
		"committing while waiting": func(c *Chat) { c.Waiting(func() { _ = c.Commit() }) },
		"waiting twice over":       func(c *Chat) { c.Waiting(func() { c.Waiting(func() {}) }) },
		"locking twice over":       func(c *Chat) { c.Visit(func() {}) },
		"using an earlier turn's":  func(*Chat) { kept.State() },
		"using the parent's": func(c *Chat) {
			if err := c.Together(2, func(*Chat, int) error { return c.Commit() }); err != nil {
				panic(err)
			}
		},
	} {
		err := all.With("chat", func(c *Chat) error { misuse(c); return nil })
		if err == nil || !strings.Contains(err.Error(), usedUnlocked) && !strings.Contains(err.Error(), usedLocked) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	err := all.With("chat", func(c *Chat) (err error) {
		c.Waiting(func() {
			c.Visit(func() { err = c.Together(2, func(own *Chat, _ int) error { return own.Commit() }) })
		})
		return err
	})
	if err != nil {
		t.Errorf("the right use gave %v", err)
	}
}

func TestIdleChatsLeaveMemoryAndARunningOneStays(t *testing.T) {
	worker := make(patient)
	all := newChats(worker)
	with := func(id string, use func(*Chat) error) {
		if err := all.With(id, use); err != nil {
			t.Fatal(err)
		}
	}
	openAfterBrowsing := func() int {
		for i := range 3 * keptChats {
			with("other-"+strconv.Itoa(i), func(*Chat) error { return nil })
		}
		return len(all.open.entries)
	}
	with("chat", func(c *Chat) error { return c.Start(c.StartedBy(events.Driver{}, nil)) })
	if open := openAfterBrowsing(); open != keptChats+1 {
		t.Errorf("%d chats are in memory during the run", open)
	}
	close(worker)
	with("chat", func(c *Chat) error { c.Await(t.Context(), func() bool { return !c.Running() }); return nil })
	if open := openAfterBrowsing(); open != keptChats {
		t.Errorf("%d chats are in memory after it", open)
	}
	with("chat", func(c *Chat) error {
		if status := c.State().Status(); status != events.Done {
			t.Errorf("read again, the chat is %s", status)
		}
		return nil
	})
}

// asker is a runner that waits for an answer until it is stopped.
type asker struct {
	patient
	holds  bool
	parked atomic.Bool
}

func (a *asker) Park(*Chat) { a.parked.Store(true) }

func (a *asker) Run(ctx context.Context, c *Chat) error {
	err := c.Commit(events.Event{Reply: &events.Reply{Calls: []events.Call{{ID: "call"}}}}, events.Event{Asked: &events.Asked{Call: "call", Holds: a.holds}})
	c.Await(ctx, func() bool { return false })
	return err
}

func TestARunParksUnlessItHoldsARequest(t *testing.T) {
	for _, holds := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			all, runner := newChats(nil), &asker{holds: holds}
			all.Runner = runner
			err := all.With("chat", func(c *Chat) error { return c.Start(c.StartedBy(events.Driver{}, nil)) })
			if time.Sleep(time.Hour); err != nil || runner.parked.Load() == holds || all.holds != 1 {
				t.Errorf("holding %v, it parked: %v, with %d holds on the worker; %v", holds, runner.parked.Load(), all.holds, err)
			}
			_ = all.Stop("chat")
		})
	}
}
