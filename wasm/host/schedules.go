//go:build js && wasm

package host

import (
	"syscall/js"
	"time"
)

// SetAlarm implements server.Scheduler.
func (h *Host) SetAlarm(at int64) { h.try("setScheduleAlarm", at) }

// OnAlarm calls ring in a goroutine each time that the alarm goes off.
func (h *Host) OnAlarm(ring func()) {
	h.try("onScheduleAlarm", js.FuncOf(func(js.Value, []js.Value) any {
		go ring()
		return nil
	}))
}

// LocalTime implements server.Scheduler.
func (*Host) LocalTime(wall time.Time) time.Time {
	date := js.Global().Get("Date").New(wall.Year(), int(wall.Month())-1, wall.Day(), wall.Hour(), wall.Minute())
	return time.UnixMilli(int64(date.Call("getTime").Float()))
}

// CloseTab implements server.Scheduler. It does not wait, as a page may ask before it is left.
func (h *Host) CloseTab(id int) { h.begin("closeTab", id) }
