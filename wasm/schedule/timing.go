package schedule

import (
	"time"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

const (
	maxEvery    = 10_000
	clockLayout = "15:04"
)

// Zone returns the moment at which local clocks show what a UTC time shows. In WebAssembly, time.Local knows no summer time.
type Zone func(wall time.Time) time.Time

func invalid(en, zh string, args ...any) *i18n.Problem {
	return &i18n.Problem{Code: "bad_schedule", Message: i18n.T(en, zh).With(args...)}
}

// CheckTiming returns what is wrong with a timing.
func CheckTiming(timing wire.Timing, now time.Time) error {
	switch timing.Repeat {
	case wire.Once:
		if timing.At <= now.UnixMilli() {
			return invalid("That time has passed. Choose a later one.", "该时间已过，请选择更晚的时间。")
		}
	case wire.Minutes, wire.Hours:
		if timing.Every < 1 || timing.Every > maxEvery {
			return invalid("Give an interval from 1 to %d.", "请输入 1 到 %d 之间的间隔。", maxEvery)
		}
	case wire.Daily, wire.Weekly:
		if _, err := time.Parse(clockLayout, timing.Clock); err != nil || timing.Weekday < 0 || timing.Weekday > int(time.Saturday) {
			return invalid("Choose a day, and a time such as 09:30.", "请选择日期和时间，例如 09:30。")
		}
	default:
		return invalid("Choose how often it runs.", "请选择运行频率。")
	}
	return nil
}

// Next returns a schedule's first time after now, or 0. An interval keeps in step with the time that was due.
func (z Zone) Next(schedule wire.Schedule, now time.Time) int64 {
	timing, millis := schedule.Timing, now.UnixMilli()
	switch timing.Repeat {
	case wire.Minutes, wire.Hours:
		period := int64(timing.Every) * time.Minute.Milliseconds()
		if timing.Repeat == wire.Hours {
			period *= 60
		}
		if schedule.Next == 0 {
			return millis + period
		}
		return millis + period - (millis-schedule.Next)%period
	case wire.Daily, wire.Weekly:
		clock, _ := time.Parse(clockLayout, timing.Clock) // checked when it was added
		year, month, day := now.UTC().Date()
		// The local date may be a day behind.
		for wall := time.Date(year, month, day-1, clock.Hour(), clock.Minute(), 0, 0, time.UTC); ; wall = wall.AddDate(0, 0, 1) {
			if at := z(wall); at.After(now) && (timing.Repeat == wire.Daily || int(wall.Weekday()) == timing.Weekday) {
				return at.UnixMilli()
			}
		}
	default:
		if timing.At > millis {
			return timing.At
		}
		return 0
	}
}
