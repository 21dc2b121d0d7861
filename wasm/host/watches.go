//go:build js && wasm

package host

import (
	"syscall/js"

	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
)

// SetWatchAlarm implements server.PageLoader.
func (h *Host) SetWatchAlarm(at int64) { h.try("setWatchAlarm", at) }

// SetWatchBusy implements server.PageLoader.
func (h *Host) SetWatchBusy(busy bool) { h.try("setWatchBusy", busy) }

// LoadWatched implements server.PageLoader.
func (h *Host) LoadWatched(request wire.PageRequest) (wire.PageReading, error) {
	return decoded[wire.PageReading](h.call("loadWatched", string(plainjson.Of(request))))
}

// OnWatchAlarm calls ring in a goroutine each time that the watches' alarm goes off.
func (h *Host) OnWatchAlarm(ring func()) {
	h.try("onWatchAlarm", js.FuncOf(func(js.Value, []js.Value) any {
		go ring()
		return nil
	}))
}
