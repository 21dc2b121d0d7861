//go:build js && wasm

package host

import (
	"encoding/json"

	"outrigger/shared/wire"
)

// WatchLinks has Chrome wake a stopped worker while one of these daemons runs.
func (h *Host) WatchLinks(linked map[string]bool) { h.try("watchLinks", encode(linked)) }

// Notify raises or takes down a notification. It does not wait.
func (h *Host) Notify(attention wire.Attention) { h.begin("notify", encode(attention)) }

func encode(plain any) string {
	encoded, _ := json.Marshal(plain) // plain data
	return string(encoded)
}
