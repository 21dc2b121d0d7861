//go:build js && wasm

package host

import (
	"syscall/js"

	"outrigger/wasm/store"
)

var uint8Array = js.Global().Get("Uint8Array")

func jsBytes(data []byte) js.Value {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Read implements store.Store.
func (h *Host) Read(first, last string) ([][]byte, error) {
	arrays, err := h.call("readRecords", first, last)
	if err != nil {
		return nil, err
	}
	values := make([][]byte, arrays.Length())
	for i := range values {
		values[i] = goBytes(arrays.Index(i))
	}
	return values, nil
}

// Commit implements store.Store.
func (h *Host) Commit(records ...store.Record) error {
	pairs := make([]any, len(records))
	for i, record := range records {
		value := js.Null()
		if record.Value != nil {
			value = jsBytes(record.Value)
		}
		pairs[i] = []any{record.Key, value}
	}
	_, err := h.call("commitRecords", pairs)
	return err
}
