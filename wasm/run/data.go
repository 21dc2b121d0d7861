package run

import (
	"cmp"
	"encoding/json"
	"fmt"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
	"outrigger/wasm/store"
)

// A call that a script made is answered with data, uncut. Its text is only for the transcript.

const (
	// MaxValueBytes bounds that data.
	MaxValueBytes = 64 << 20
	// inlineValueBytes is the most that an event holds of it. Events stay in memory.
	inlineValueBytes = 4 << 10
	gistRunes        = 300
)

func valueOf(said string, reply Reply) json.RawMessage {
	switch {
	case reply.Failed:
		return nil
	case reply.Value != nil:
		return reply.Value
	}
	return plainjson.Of(map[string]string{"text": chat.Lines(said, reply.Hint), "data": reply.Data})
}

// gistOf keeps all of a failure's data, which may name what was meant.
func gistOf(reply Reply) string {
	limit := gistRunes
	if reply.Failed {
		limit *= 10
	}
	whole := cmp.Or(reply.Data, string(reply.Value[:min(len(reply.Value), 4*limit)]))
	if gist := fmt.Sprintf("%.*s", limit, whole); gist != whole {
		return gist + "…"
	}
	return whole
}

// shelveValue moves a large value to a stored file. With masking on it stays, as the journal must be able to teach its values again.
func (r *runner) shelveValue(result *events.Result) (err error) {
	value := result.Value
	if len(value) > MaxValueBytes {
		result.Value, result.Outcome = nil, events.Failed
		result.Text = fmt.Sprintf("Error: the call was made, but its data is over %d MB. Read it in parts.", MaxValueBytes>>20)
	}
	if len(result.Value) <= inlineValueBytes || r.Settings().Masking {
		return nil
	}
	var stored events.File
	r.Waiting(func() { stored, err = r.engine.WriteFile("", "application/json", value) })
	if err != nil {
		return store.Unwritable(err)
	}
	result.Value, result.ValueID = nil, stored.ID
	return nil
}
