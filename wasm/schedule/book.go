// Package schedule keeps the list of scheduled tasks, and starts those that are due.
package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

const (
	key          = "schedules"
	version      = 1
	maxSchedules = 100
)

var errGone = invalid("That schedule is no longer there. Add it again.", "该定时任务已不存在，请重新添加。")

// Runner makes a schedule's runs.
type Runner interface {
	// Start does nothing if the chat has been started before.
	Start(schedule wire.Schedule, chat string) error
	Running(chat string) bool
	// Skipped tells of a time that came while the last run was under way, and Missed of a one-off that was paused past its time.
	Skipped(schedule wire.Schedule)
	Missed(schedule wire.Schedule)
}

// Book is the stored list. Its lock is taken before any chat's.
type Book struct {
	Store  store.Store
	Runner Runner
	Zone   Zone
	// SetAlarm has Tick called at a time in Unix milliseconds, or with 0, never.
	SetAlarm func(at int64)
	Changed  func()

	mu sync.Mutex
}

type stored struct {
	Version int             `json:"version"`
	List    []wire.Schedule `json:"list"`
}

// List returns every schedule.
func (b *Book) List() ([]wire.Schedule, error) {
	all := stored{List: []wire.Schedule{}}
	if err := store.Load(b.Store, key, version, &all); err != nil {
		return nil, err
	}
	return all.List, nil
}

// change stores the list as edit leaves it, and sets the alarm for it.
func (b *Book) change(edit func([]wire.Schedule) ([]wire.Schedule, error)) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	list, err := b.List()
	if err != nil {
		return err
	}
	before := store.JSON(key, stored{version, list})
	if list, err = edit(list); err != nil {
		return err
	}
	if after := store.JSON(key, stored{version, list}); !slices.Equal(after.Value, before.Value) {
		if err := b.Store.Commit(after); err != nil {
			return store.Unwritable(err)
		}
		b.Changed()
	}
	var first int64
	for _, each := range list {
		if at := cmp.Or(each.Next, heldTime(each)); at != 0 && (first == 0 || at < first) {
			first = at
		}
	}
	b.SetAlarm(first)
	return nil
}

// heldTime returns the time of a one-off that a pause keeps from running, until that has been told of, or 0.
func heldTime(once wire.Schedule) int64 {
	if once.Timing.Repeat != wire.Once || once.Next != 0 || once.Missed || once.Last != nil && once.Last.At >= once.Timing.At {
		return 0
	}
	return once.Timing.At
}

func (b *Book) changeOne(id string, edit func(*wire.Schedule) error) error {
	return b.change(func(list []wire.Schedule) ([]wire.Schedule, error) {
		at := slices.IndexFunc(list, withID(id))
		if at < 0 {
			return nil, errGone
		}
		return list, edit(&list[at])
	})
}

func withID(id string) func(wire.Schedule) bool {
	return func(each wire.Schedule) bool { return each.ID == id }
}

// Add keeps a schedule, unless it has one with that ID.
func (b *Book) Add(added wire.Schedule, now time.Time) error {
	return b.change(func(list []wire.Schedule) ([]wire.Schedule, error) {
		if slices.ContainsFunc(list, withID(added.ID)) {
			return list, nil
		}
		if len(list) >= maxSchedules {
			return nil, invalid("There can be %d schedules. Delete one first.", "最多可有 %d 个定时任务，请先删除一个。", maxSchedules)
		}
		if err := CheckTiming(added.Timing, now); err != nil {
			return nil, err
		}
		added.Next = b.Zone.Next(added, now)
		return append(list, added), nil
	})
}

// Edit replaces a schedule's task, timing and terms. It stays paused if it was, and keeps its next time unless its timing changes.
func (b *Book) Edit(edited wire.Schedule, now time.Time) error {
	return b.changeOne(edited.ID, func(schedule *wire.Schedule) error {
		if edited.Timing != schedule.Timing {
			if err := CheckTiming(edited.Timing, now); err != nil {
				return err
			}
			if schedule.Timing, schedule.Missed = edited.Timing, false; !schedule.Paused {
				schedule.Next = b.Zone.Next(edited, now)
			}
		}
		schedule.Task, schedule.Terms = edited.Task, edited.Terms
		return nil
	})
}

// Pause stops a schedule or lets it go on. The times that pass meanwhile do not run.
func (b *Book) Pause(pause wire.SchedulePause, now time.Time) error {
	return b.changeOne(pause.ID, func(schedule *wire.Schedule) error {
		if schedule.Paused = pause.Paused; pause.Paused {
			schedule.Next = 0
		} else if schedule.Next == 0 {
			schedule.Next = b.Zone.Next(*schedule, now)
		}
		return nil
	})
}

// PauseUsing pauses the schedules that run a workflow.
func (b *Book) PauseUsing(ref wire.WorkflowRef) error {
	return b.change(func(list []wire.Schedule) ([]wire.Schedule, error) {
		for i, each := range list {
			if each.Task.Workflow != nil && *each.Task.Workflow == ref && each.Next != 0 {
				list[i].Paused, list[i].Next = true, 0
			}
		}
		return list, nil
	})
}

// Delete removes a schedule. Its chats stay.
func (b *Book) Delete(ref wire.ScheduleRef) error {
	return b.change(func(list []wire.Schedule) ([]wire.Schedule, error) {
		return slices.DeleteFunc(list, withID(ref.ID)), nil
	})
}

// ForgetRuns keeps only the time of each last run whose chat is one of these.
func (b *Book) ForgetRuns(chats []string) error {
	return b.change(func(list []wire.Schedule) ([]wire.Schedule, error) {
		for i, each := range list {
			if each.Last != nil && slices.Contains(chats, each.Last.Chat) {
				list[i].Last = &wire.ScheduledRun{At: each.Last.At}
			}
		}
		return list, nil
	})
}

// Try runs a schedule now, and leaves its times as they are.
func (b *Book) Try(trial wire.ScheduleTrial, now time.Time) error {
	return b.changeOne(trial.ID, func(schedule *wire.Schedule) error {
		if last := schedule.Last; last != nil && last.Chat == trial.Chat {
			return nil
		}
		if b.busy(schedule) {
			return invalid("Its last run is still under way, or waits in the inbox. Let it finish, or stop it.", "上一次运行尚未结束，或正在收件箱中等待。请让它完成，或先停止。")
		}
		b.start(schedule, trial.Chat, now)
		return nil
	})
}

// Tick starts each schedule that is due, once however many of its times have passed.
func (b *Book) Tick(now time.Time) error {
	return b.change(func(list []wire.Schedule) ([]wire.Schedule, error) {
		for i := range list {
			due := &list[i]
			if at := heldTime(*due); at != 0 && at <= now.UnixMilli() {
				due.Missed, due.Paused = true, false
				b.Runner.Missed(*due)
			}
			if due.Next == 0 || due.Next > now.UnixMilli() {
				continue
			}
			// A worker that dies before the list is stored leaves the next one to arrive at the same chat.
			if !b.busy(due) {
				b.start(due, fmt.Sprintf("%s-%d", due.ID, due.Next), now)
			} else {
				due.Last.Skipped, due.Missed = due.Last.Skipped+1, due.Timing.Repeat == wire.Once
				b.Runner.Skipped(*due)
			}
			due.Next = b.Zone.Next(*due, now)
		}
		return list, nil
	})
}

func (b *Book) busy(schedule *wire.Schedule) bool {
	return schedule.Last != nil && b.Runner.Running(schedule.Last.Chat)
}

func (b *Book) start(schedule *wire.Schedule, chat string, now time.Time) {
	run := &wire.ScheduledRun{Chat: chat, At: now.UnixMilli()}
	if err := b.Runner.Start(*schedule, chat); err != nil {
		run.Problem = i18n.AsProblem(err)
	}
	schedule.Last, schedule.Missed = run, schedule.Missed && run.Problem != nil
}
