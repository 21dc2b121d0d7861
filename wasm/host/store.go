//go:build js && wasm

package host

import (
	"strings"
	"syscall/js"

	"outrigger/shared/plainjson"
	"outrigger/wasm/store"
)

// stagedBytes is how much of a commit is copied at a time, which spares a second copy of a whole import.
const stagedBytes = 1 << 20

// freedBytes is the size from which JavaScript's copy of a record is freed at once. It would otherwise wait for both collectors.
const freedBytes = 8 << 10

var uint8Array = js.Global().Get("Uint8Array")

func jsBytes(data []byte) js.Value {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// newerDatabase words IndexedDB's refusal to open a database at a lower version than it has.
func newerDatabase(err error) error {
	if err != nil && strings.Contains(err.Error(), "VersionError") {
		return store.ErrNewer
	}
	return err
}

// Read implements store.Store.
func (h *Host) Read(first, last string) ([][]byte, error) {
	arrays, err := h.call("readRecords", first, last)
	if err != nil {
		return nil, newerDatabase(err)
	}
	values := make([][]byte, arrays.Length())
	for i := range values {
		array := arrays.Index(i)
		if values[i] = goBytes(array); len(values[i]) >= freedBytes {
			array.Get("buffer").Call("transfer", 0)
		}
	}
	return values, nil
}

// Commit implements store.Store. The records cross in one piece, as each value that Go hands to JavaScript is dear.
func (h *Host) Commit(records ...store.Record) error {
	keys, lengths, size := make([]string, len(records)), make([]int, len(records)), 0
	for i, record := range records {
		keys[i], lengths[i], size = record.Key, len(record.Value), size+len(record.Value)
		if record.Whole {
			lengths[i] = -2
		} else if record.Value == nil {
			lengths[i] = -1
		}
	}
	values, at, staged := uint8Array.New(size), 0, make([]byte, 0, min(size, stagedBytes))
	for i, record := range records {
		if staged = append(staged, record.Value...); len(staged) >= stagedBytes || i == len(records)-1 {
			at += js.CopyBytesToJS(values.Call("subarray", at), staged)
			staged = staged[:0]
		}
	}
	_, err := h.call("commitRecords", string(plainjson.Of([]any{keys, lengths})), values)
	return err
}

// Seal implements config.Storage.
func (h *Host) Seal(plain []byte) ([]byte, error) { return h.readBytes("seal", jsBytes(plain)) }

// Unseal implements config.Storage.
func (h *Host) Unseal(sealed []byte) ([]byte, error) { return h.readBytes("unseal", jsBytes(sealed)) }
