// Package watch keeps the list of watched pages, checks those that are due, and tells a change from noise.
package watch

import (
	"reflect"
	"slices"
	"sync"
	"time"

	"outrigger/shared/wire"
	"outrigger/wasm/schedule"
	"outrigger/wasm/store"
)

const (
	listKey    = "watches"
	recordKey  = "watch/"
	version    = 1
	maxWatches = 50
)

var errGone = invalid("That watch is no longer there. Add it again.", "该监视已不存在，请重新添加。")

// List is the stored list.
type List struct {
	Store store.Store
	World World
	Zone  schedule.Zone
	// SetAlarm has Tick called at a time in Unix milliseconds, or with 0, never.
	SetAlarm func(at int64)
	// SetBusy keeps the worker alive during a check.
	SetBusy func(busy bool)
	Changed func()

	// checking allows one check at a time, and is taken before mu, which is never held while a page loads.
	checking, mu sync.Mutex
}

type stored struct {
	Version int          `json:"version"`
	List    []wire.Watch `json:"list"`
	// Untold is stored with the baseline that it leads to, so that a restart neither loses an alert nor finds its change again.
	Untold []untold `json:"untold,omitempty"`

	beside []store.Record
}

type untold struct {
	Entry   wire.InboxEntry `json:"entry"`
	Address string          `json:"address"`
}

func (s *stored) find(id string) *wire.Watch {
	if at := slices.IndexFunc(s.List, func(each wire.Watch) bool { return each.Given.ID == id }); at >= 0 {
		return &s.List[at]
	}
	return nil
}

func (l *List) load() (stored, error) {
	all := stored{Version: version, List: []wire.Watch{}}
	err := store.Load(l.Store, listKey, version, &all)
	return all, err
}

func (l *List) record(id string) (record, error) {
	kept := record{Version: version, History: []wire.WatchEntry{}}
	err := store.Load(l.Store, recordKey+id, version, &kept)
	return kept, err
}

// All returns every watch.
func (l *List) All(wire.None) (wire.Watches, error) {
	all, err := l.load()
	return wire.Watches{List: all.List}, err
}

// History returns what a watch's checks have found.
func (l *List) History(ref wire.WatchRef) (wire.WatchHistory, error) {
	kept, err := l.record(ref.ID)
	return wire.WatchHistory{Entries: kept.History}, err
}

// change stores the list as edit leaves it, and sets the alarm for it.
func (l *List) change(edit func(*stored) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	all, err := l.load()
	if err != nil {
		return err
	}
	before := store.JSON(listKey, all)
	if err := edit(&all); err != nil {
		return err
	}
	if after := store.JSON(listKey, all); all.beside != nil || !slices.Equal(after.Value, before.Value) {
		if err := l.Store.Commit(append(all.beside, after)...); err != nil {
			return store.Unwritable(err)
		}
		l.Changed()
	}
	var first int64
	for _, each := range all.List {
		if each.Next != 0 && (first == 0 || each.Next < first) {
			first = each.Next
		}
	}
	l.SetAlarm(first)
	return nil
}

// Add keeps a checked watch, which is due at once, unless it has one with that ID.
func (l *List) Add(given wire.NewWatch, now time.Time) error {
	return l.change(func(all *stored) error {
		if all.find(given.ID) != nil {
			return nil
		}
		if len(all.List) >= maxWatches {
			return invalid("There can be %d watches. Delete one first.", "最多可有 %d 个监视，请先删除一个。", maxWatches)
		}
		all.List = append(all.List, wire.Watch{Given: given, Next: now.UnixMilli()})
		return schedule.CheckTiming(given.Timing, now)
	})
}

func sameSubject(a, b wire.NewWatch) bool {
	return a.URL == b.URL && a.Condition == b.Condition && reflect.DeepEqual(a.Part, b.Part)
}

// Edit keeps the history, and the baseline too unless something else is now watched.
func (l *List) Edit(given wire.NewWatch, now time.Time) error {
	return l.change(func(all *stored) error {
		watch := all.find(given.ID)
		if watch == nil {
			return errGone
		}
		// Saving a watch that is stuck accepts the page as it now is.
		if !sameSubject(watch.Given, given) || watch.Problem != nil {
			kept, err := l.record(given.ID)
			if err != nil {
				return err
			}
			all.beside = append(all.beside, store.JSON(recordKey+given.ID, record{Version: version, History: kept.History}))
			watch.Met, watch.Problem = false, nil
		}
		if watch.Given = given; !watch.Paused {
			watch.Next = now.UnixMilli()
		}
		return schedule.CheckTiming(given.Timing, now)
	})
}

// Pause stops a watch, or lets it go on with a check.
func (l *List) Pause(pause wire.WatchPause, now time.Time) error {
	return l.change(func(all *stored) error {
		watch := all.find(pause.ID)
		if watch == nil {
			return errGone
		}
		if watch.Paused, watch.Next = pause.Paused, now.UnixMilli(); pause.Paused {
			watch.Next = 0
		}
		return nil
	})
}

// Delete removes a watch and its history.
func (l *List) Delete(ref wire.WatchRef) error {
	return l.change(func(all *stored) error {
		all.List = slices.DeleteFunc(all.List, func(each wire.Watch) bool { return each.Given.ID == ref.ID })
		all.beside = append(all.beside, store.Record{Key: recordKey + ref.ID})
		return nil
	})
}
