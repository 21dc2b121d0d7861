//go:build js && wasm

package host

import (
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
)

// WatchLinks has Chrome wake a stopped worker while one of these daemons runs.
func (h *Host) WatchLinks(linked map[string]bool) { h.try("watchLinks", string(plainjson.Of(linked))) }

// Notify raises or takes down a notification. It does not wait.
func (h *Host) Notify(attention wire.Attention) { h.begin("notify", string(plainjson.Of(attention))) }

// ShowBadge sets the toolbar's badge. It does not wait.
func (h *Host) ShowBadge(badge wire.Badge) { h.begin("showBadge", string(plainjson.Of(badge))) }
