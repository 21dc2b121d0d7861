//go:build js && wasm

package host

import (
	"context"

	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
)

// TurnScript implements scripts.Sandbox.
func (h *Host) TurnScript(ctx context.Context, turn wire.ScriptTurn) (wire.ScriptYield, error) {
	// The value may be large, and only the sandbox has to parse it.
	value := jsBytes(turn.Value)
	turn.Value = nil
	select {
	case result := <-h.begin("turnScript", string(plainjson.Of(turn)), value):
		return decoded[wire.ScriptYield](result.value, result.err)
	case <-ctx.Done():
		return wire.ScriptYield{}, context.Cause(ctx)
	}
}

// EndScript implements scripts.Sandbox.
func (h *Host) EndScript(id string) { h.begin("endScript", id) }
