//go:build js && wasm

package host

import "outrigger/shared/events"

// WriteFile implements server.Files.
func (h *Host) WriteFile(name, mediaType string, data []byte) (events.File, error) {
	return decoded[events.File](h.call("writeFile", name, mediaType, jsBytes(data)))
}

// DeleteFile implements server.Files.
func (h *Host) DeleteFile(id string) { h.try("deleteFile", id) }
