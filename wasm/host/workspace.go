//go:build js && wasm

package host

import (
	"syscall/js"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
)

// ExtensionID returns the ID that Chrome gave the extension.
func ExtensionID() string { return js.Global().Get("chrome").Get("runtime").Get("id").String() }

// ReadDocument implements app.Browser.
func (h *Host) ReadDocument(name, mediaType string, data []byte) (wire.Document, error) {
	return decoded[wire.Document](h.call("readDocument", name, jsBytes(data), mediaType))
}

// ReadStored implements app.Browser.
func (h *Host) ReadStored(file events.File) (wire.Document, error) {
	return decoded[wire.Document](h.call("readStored", file.ID, file.Name, file.Type))
}

// DrawPage implements app.Browser.
func (h *Host) DrawPage(id string, page int) (wire.DrawnPage, error) {
	return decoded[wire.DrawnPage](h.call("drawPage", id, page))
}

// ConvertTable implements app.Browser.
func (h *Host) ConvertTable(id string, task wire.TableTask) (wire.Converted, error) {
	return decoded[wire.Converted](h.call("convertTable", id, string(plainjson.Of(task))))
}

// SaveDownload implements app.Browser.
func (h *Host) SaveDownload(name string, data []byte) (string, error) {
	path, err := h.call("saveDownload", name, jsBytes(data))
	return path.String(), err
}
