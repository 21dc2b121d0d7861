//go:build js && wasm

package host

import (
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
)

// BeginShowing implements server.Witness.
func (h *Host) BeginShowing(terms wire.ShowingTerms) error {
	_, err := h.call("beginShowing", string(plainjson.Of(terms)))
	return err
}

// ReadShowing implements server.Witness.
func (h *Host) ReadShowing() (wire.Showing, error) {
	return decoded[wire.Showing](h.call("readShowing"))
}

// RemoveShown implements server.Witness.
func (h *Host) RemoveShown(id string) error {
	_, err := h.call("removeShown", id)
	return err
}

// EndShowing implements server.Witness.
func (h *Host) EndShowing() error {
	_, err := h.call("endShowing")
	return err
}

// DiscardShowing implements server.Witness.
func (h *Host) DiscardShowing() error {
	_, err := h.call("discardShowing")
	return err
}
