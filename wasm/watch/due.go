package watch

import (
	"errors"
	"slices"
	"time"

	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

// Tick checks each watch that is due, once however many of its times have passed.
func (l *List) Tick(now func() time.Time) error {
	l.checking.Lock()
	defer l.checking.Unlock()
	all, err := l.load()
	if err != nil || len(all.List)+len(all.Untold) == 0 {
		return err
	}
	for _, each := range all.List {
		if _, failed := l.check(each.Given.ID, now, true); !errors.Is(failed, errGone) {
			err = errors.Join(err, failed)
		}
	}
	if err != nil {
		// Setting the alarm for what is still due would start over at once.
		return err
	}
	return l.tell()
}

// Check checks a watch now, even a paused one.
func (l *List) Check(ref wire.WatchRef, now func() time.Time) (wire.Watch, error) {
	l.checking.Lock()
	defer l.checking.Unlock()
	return l.check(ref.ID, now, false)
}

func (l *List) check(id string, now func() time.Time, onlyIfDue bool) (wire.Watch, error) {
	all, err := l.load()
	if err != nil {
		return wire.Watch{}, err
	}
	began := all.find(id)
	if began == nil {
		return wire.Watch{}, errGone
	}
	due := began.Next != 0 && began.Next <= now().UnixMilli()
	if onlyIfDue && !due {
		return *began, nil
	}
	made := check{world: l.World, watch: *began, now: now()}
	if made.record, err = l.record(id); err != nil {
		return *began, err
	}
	l.SetBusy(true)
	defer l.SetBusy(false)
	made.run()
	err = l.change(func(all *stored) error {
		// The user may have deleted, edited or paused it meanwhile.
		watch := all.find(id)
		if watch == nil || !sameSubject(watch.Given, began.Given) {
			return nil
		}
		made.watch.Given, made.watch.Paused, made.watch.Next = watch.Given, watch.Paused, watch.Next
		if due && watch.Next == began.Next {
			made.watch.Next = l.Zone.Next(wire.Schedule{Timing: watch.Given.Timing, Next: watch.Next}, now())
		}
		*watch, all.beside = made.watch, []store.Record{store.JSON(recordKey+id, made.record)}
		if made.alert != nil {
			all.Untold = append(all.Untold, untold{*made.alert, watch.Given.URL})
		}
		return nil
	})
	if err == nil && made.alert != nil {
		err = l.tell()
	}
	return made.watch, err
}

func (l *List) tell() error {
	return l.change(func(all *stored) error {
		all.Untold = slices.DeleteFunc(all.Untold, func(each untold) bool { return l.World.Tell(each.Entry, each.Address) == nil })
		return nil
	})
}
