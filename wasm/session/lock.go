package session

import (
	"context"
	"fmt"
	"log"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Chat is one goroutine's hold on a chat's lock, so the state cannot change between one line and the next. It lets go
// only inside Waiting, Await and Together. Using it without the lock panics, which ends that run, where it would
// otherwise be a race that shows once a month.
type Chat struct {
	open   *openChat
	locked atomic.Bool
	// inRun is set for the run's own goroutines.
	inRun bool
}

const (
	usedUnlocked = "the chat was used while waiting, from another task, or after its turn"
	usedLocked   = "Visit is only for the inside of Waiting"
)

// enter calls use with a hold of its own.
func (open *openChat) enter(use func(*Chat) error) error {
	c := &Chat{open: open}
	c.lock()
	defer c.unlock()
	return Survive(func() error { return use(c) })
}

func (c *Chat) lock() {
	c.open.mu.Lock()
	c.locked.Store(true)
}

func (c *Chat) unlock() {
	c.locked.Store(false)
	c.open.mu.Unlock()
}

func (c *Chat) held() *openChat {
	if !c.locked.Load() {
		panic(usedUnlocked)
	}
	return c.open
}

// Waiting does something slow with the chat unlocked.
func (c *Chat) Waiting(slow func()) {
	c.held()
	c.unlock()
	defer c.lock()
	slow()
}

// Visit takes the lock back for a moment, from inside Waiting.
func (c *Chat) Visit(use func()) {
	if c.locked.Load() {
		panic(usedLocked)
	}
	c.lock()
	defer c.unlock()
	use()
}

// Await waits until done holds or ctx ends. It looks again after each commit.
func (c *Chat) Await(ctx context.Context, done func() bool) {
	c.countWorking(-1)
	defer c.countWorking(1)
	for !done() && ctx.Err() == nil {
		changed := c.held().changed.Next()
		c.Waiting(func() {
			select {
			case <-changed:
			case <-ctx.Done():
			}
		})
	}
}

// Together runs that many tasks side by side, each holding the lock in turn, and returns the first error.
func (c *Chat) Together(count int, task func(c *Chat, index int) error) (first error) {
	var group sync.WaitGroup
	open := c.held()
	c.countWorking(count - 1)
	defer c.countWorking(1)
	for index := range count {
		group.Go(func() {
			_ = open.enter(func(own *Chat) error {
				own.inRun = c.inRun
				defer own.countWorking(-1)
				if err := Survive(func() error { return task(own, index) }); first == nil {
					first = err
				}
				return nil
			})
		})
	}
	if count > 0 {
		c.Waiting(group.Wait)
	}
	return first
}

// Survive turns a panic into an error: it should end one run, not every chat.
func Survive(task func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("panic in a chat: %v\n%s", cause, debug.Stack())
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return task()
}
