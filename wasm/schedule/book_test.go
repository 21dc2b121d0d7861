package schedule

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"

	"outrigger/shared/wire"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
)

var newYork, _ = time.LoadLocation("America/New_York")

func local(text string) time.Time {
	at, _ := time.ParseInLocation("2006-01-02 15:04", text, newYork)
	return at
}

// rig is a book with all that it works on.
type rig struct {
	storetest.Memory
	book       *Book
	chats      []string
	alarm      int64
	full, busy bool
	told       []string
}

func newRig() *rig {
	r := &rig{}
	r.book = &Book{Store: r, Runner: r, SetAlarm: func(at int64) { r.alarm = at }, Changed: func() {}, Zone: func(wall time.Time) time.Time {
		return local(wall.Format("2006-01-02 15:04"))
	}}
	return r
}

func (r *rig) Commit(records ...store.Record) error {
	if r.full {
		return errors.New("the disk is full")
	}
	return r.Memory.Commit(records...)
}

func (r *rig) Start(_ wire.Schedule, chat string) error {
	if !slices.Contains(r.chats, chat) {
		r.chats = append(r.chats, chat)
	}
	return nil
}

func (r *rig) Running(string) bool { return r.busy }

func (r *rig) Skipped(due wire.Schedule) {
	r.told = append(r.told, fmt.Sprint("skipped ", due.Last.Skipped))
}
func (r *rig) Missed(wire.Schedule) { r.told = append(r.told, "missed") }

func TestAOneOffPausedPastItsTimeSaysSoOnceAndCanStillBeRun(t *testing.T) {
	r, at, ref := newRig(), local("2027-03-01 12:00"), wire.WorkflowRef{File: "order.yaml"}
	once := wire.Schedule{ID: "a", Timing: wire.Timing{Repeat: wire.Once, At: at.UnixMilli()}, Task: wire.ScheduledTask{Workflow: &ref}}
	err := errors.Join(r.book.Add(once, at.Add(-time.Hour)), r.book.PauseUsing(ref))
	if r.alarm != at.UnixMilli() {
		t.Error("nothing would notice that its time has come")
	}
	err = errors.Join(err, r.book.Tick(at), r.book.Tick(at.Add(time.Hour)))
	if list, _ := r.book.List(); err != nil || !list[0].Missed || len(r.chats) != 0 || len(r.told) != 1 || r.alarm != 0 {
		t.Fatalf("it is %+v, ran %v and told %v (%v)", list, r.chats, r.told, err)
	}
	err = errors.Join(r.book.Try(wire.ScheduleTrial{ID: "a", Chat: "now"}, at.Add(2*time.Hour)), r.book.Tick(at.Add(3*time.Hour)))
	if list, _ := r.book.List(); err != nil || list[0].Missed || len(r.chats) != 1 || len(r.told) != 1 {
		t.Errorf("it is %+v, ran %v and told %v (%v)", list, r.chats, r.told, err)
	}
}

func TestTheFirstTimeFollowsLocalClocks(t *testing.T) {
	// Clocks go forward in the night after this Saturday evening, when UTC is at Sunday already.
	now := local("2027-03-13 21:00")
	for want, timing := range map[string]wire.Timing{
		"2027-03-13 22:30": {Repeat: wire.Daily, Clock: "22:30"},
		"2027-03-14 09:00": {Repeat: wire.Daily, Clock: "09:00"},
		"2027-03-20 21:00": {Repeat: wire.Weekly, Clock: "21:00", Weekday: 6},
		"2027-03-14 04:00": {Repeat: wire.Hours, Every: 6},
		"2027-03-13 21:05": {Repeat: wire.Minutes, Every: 5},
	} {
		r := newRig()
		if err := r.book.Add(wire.Schedule{ID: "a", Timing: timing}, now); err != nil || r.alarm != local(want).UnixMilli() {
			t.Errorf("%+v rings at %v, want %s (%v)", timing, time.UnixMilli(r.alarm).In(newYork), want, err)
		}
	}
	for _, timing := range []wire.Timing{{}, {Repeat: wire.Once, At: 1}, {Repeat: wire.Minutes}, {Repeat: wire.Daily, Clock: "25:00"}, {Repeat: wire.Weekly, Clock: "09:00", Weekday: 7}} {
		if newRig().book.Add(wire.Schedule{ID: "a", Timing: timing}, now) == nil {
			t.Errorf("%+v was taken", timing)
		}
	}
}

func TestMissedTimesRunOnceHoweverOftenTheListIsLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, now := newRig(), local("2027-03-01 12:00")
		repeat := wire.Repeat(rapid.SampledFrom(wire.Once.Values()).Draw(t, "repeat"))
		timing := wire.Timing{Repeat: repeat, At: now.UnixMilli() + 1, Every: rapid.IntRange(1, 90).Draw(t, "every"), Clock: "02:30"}
		if err := r.book.Add(wire.Schedule{ID: "a", Timing: timing}, now); err != nil {
			t.Fatal(err)
		}
		for range 6 {
			now = now.Add(time.Duration(rapid.IntRange(0, 30_000).Draw(t, "minutes away")) * time.Minute)
			want := len(r.chats)
			if r.alarm != 0 && r.alarm <= now.UnixMilli() {
				want++
			}
			for _, r.full = range append(rapid.SliceOfN(rapid.Bool(), 0, 3).Draw(t, "lost"), false) {
				_ = r.book.Tick(now)
			}
			if len(r.chats) != want || r.alarm <= now.UnixMilli() && (repeat != wire.Once || r.alarm != 0) {
				t.Fatalf("at %v there are %d runs, want %d; the alarm is at %v", now, len(r.chats), want, time.UnixMilli(r.alarm))
			}
		}
	})
}

func TestNothingStartsWhilePausedBusyOrDeleted(t *testing.T) {
	r, now := newRig(), local("2027-03-01 12:00")
	after := func(what string, err error, runs int) {
		t.Helper()
		now = now.Add(time.Hour)
		if err = errors.Join(err, r.book.Tick(now)); err != nil || len(r.chats) != runs {
			t.Fatalf("%s: %d runs, want %d (%v)", what, len(r.chats), runs, err)
		}
	}
	after("added", r.book.Add(wire.Schedule{ID: "a", Timing: wire.Timing{Repeat: wire.Minutes, Every: 5}}, now), 1)
	after("paused", r.book.Pause(wire.SchedulePause{ID: "a", Paused: true}, now), 1)
	after("resumed", r.book.Pause(wire.SchedulePause{ID: "a"}, now), 2)
	r.busy = true
	after("busy", nil, 2)
	after("still busy", nil, 2)
	if !slices.Equal(r.told, []string{"skipped 1", "skipped 2"}) {
		t.Errorf("it told %v", r.told)
	}
	r.busy = false
	after("deleted", r.book.Delete(wire.ScheduleRef{ID: "a"}), 2)
}

func TestSitesAsPeopleTypeThem(t *testing.T) {
	if got, err := Sites(" WWW.Shop.example，https://shop.example/a?b;\nwiki:8080, "); err != nil || strings.Join(got, " ") != "shop.example wiki:8080" {
		t.Errorf("got %q (%v)", got, err)
	}
	if _, err := Sites("*.shop.example"); err == nil || !strings.Contains(err.Error(), "*.shop.example") {
		t.Errorf("a wildcard gives %v", err)
	}
}

func TestAnEditMovesTheNextTimeOnlyWithTheTiming(t *testing.T) {
	r, schedule := newRig(), wire.Schedule{ID: "a", Timing: wire.Timing{Repeat: wire.Hours, Every: 6}}
	if err := r.book.Add(schedule, local("2027-01-04 09:00")); err != nil {
		t.Fatal(err)
	}
	schedule.Task.Prompt = "Edited"
	for _, step := range []struct {
		every int
		want  string
	}{{6, "2027-01-04 15:00"}, {2, "2027-01-04 12:00"}, {0, "2027-01-04 12:00"}} {
		schedule.Timing.Every = step.every
		err := r.book.Edit(schedule, local("2027-01-04 10:00"))
		list, _ := r.book.List()
		if (err != nil) != (step.every == 0) || r.alarm != local(step.want).UnixMilli() || len(list) != 1 || list[0].Task.Prompt != "Edited" {
			t.Errorf("every %d hours gives %+v (%v)", step.every, list, err)
		}
	}
	if schedule.ID = "deleted"; !errors.Is(r.book.Edit(schedule, time.Now()), errGone) {
		t.Error("a deleted schedule was edited")
	}
}
