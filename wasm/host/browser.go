//go:build js && wasm

package host

import (
	"context"
	"encoding/json"
	"math"
	"syscall/js"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
)

// cancelGrace is how long a cancelled tool has to say what it did.
const cancelGrace = time.Second

// Tab implements app.Browser.
func (h *Host) Tab(id int) (*events.Tab, error) {
	// Chrome throws on a number that cannot be an ID.
	if id <= 0 || id > math.MaxInt32 {
		return nil, nil
	}
	return decoded[*events.Tab](h.call("tab", id))
}

// Tabs implements app.Browser.
func (h *Host) Tabs() ([]events.Tab, error) { return decoded[[]events.Tab](h.call("tabs")) }

// Prepare implements app.Browser.
func (h *Host) Prepare(ctx context.Context, call wire.BrowserCall) (wire.Prepared, error) {
	return decoded[wire.Prepared](h.callTool(ctx, "prepare", call))
}

// Run implements app.Browser.
func (h *Host) Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
	return decoded[wire.BrowserResult](h.callTool(ctx, "run", call))
}

// FatesOf implements app.Browser.
func (h *Host) FatesOf(ids []string) ([]wire.RequestFate, error) {
	return decoded[[]wire.RequestFate](h.call("fatesOf", string(plainjson.Of(ids))))
}

// Stamp implements app.Browser.
func (h *Host) Stamp(ctx context.Context, call wire.BrowserCall) string {
	stamp, _ := decoded[string](h.callTool(ctx, "stamp", call)) // with no stamp, the page is read afresh
	return stamp
}

func (h *Host) callTool(ctx context.Context, method string, call wire.BrowserCall) (js.Value, error) {
	encoded, err := json.Marshal(call)
	if err != nil {
		return js.Value{}, err
	}
	outcome := h.begin(method, string(encoded))
	select {
	case result := <-outcome:
		return result.value, result.err
	case <-ctx.Done():
	}
	h.try("cancel", call.ID)
	select {
	case result := <-outcome:
		return result.value, result.err
	case <-time.After(cancelGrace):
		return js.Value{}, context.Cause(ctx)
	}
}

// Release implements app.Browser. It does not wait: a hung tab must not hold up the chat.
func (h *Host) Release(chat string) { h.begin("release", chat) }

// ReadFile implements app.Browser.
func (h *Host) ReadFile(id string) ([]byte, error) { return h.readBytes("readFile", id) }

// ReadPart implements app.Browser.
func (h *Host) ReadPart(id string, from, to int) ([]byte, error) {
	return h.readBytes("readPart", id, from, to)
}

// SetBusy implements app.Browser.
func (h *Host) SetBusy(busy bool) { h.try("setBusy", busy) }

// NoteEnding implements app.Browser.
func (h *Host) NoteEnding(chat, note string) { h.try("noteEnding", chat, note) }

// NotedEnding implements app.Browser.
func (h *Host) NotedEnding(chat string) string {
	note, err := h.call("notedEnding", chat)
	if err != nil {
		return ""
	}
	return note.String()
}
