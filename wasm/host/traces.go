//go:build js && wasm

package host

import (
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
)

// Typed implements purge.Browser.
func (h *Host) Typed() (wire.Typed, error) { return decoded[wire.Typed](h.call("readTyped")) }

// RemoveTraces implements purge.Browser.
func (h *Host) RemoveTraces(traces wire.Traces) error {
	_, err := h.call("removeTraces", string(plainjson.Of(traces)))
	return err
}
