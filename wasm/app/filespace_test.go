package app

import (
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

// The worker's store takes a file's ID as its content.
func (*worker) WriteFile(name, mediaType string, data []byte) (events.File, error) {
	return events.File{ID: string(data), Name: name, Type: mediaType, Size: len(data)}, nil
}

func (*worker) DeleteFile(string) {}

func (*worker) ReadStored(file events.File) (wire.Document, error) {
	return wire.Document{Text: file.ID}, nil
}

// ConvertTable only marks what it was given. tests/files has the real readers and writers.
func (*worker) ConvertTable(id string, task wire.TableTask) (wire.Converted, error) {
	return wire.Converted{File: &events.File{ID: task.To + ":" + strings.Trim(id, `"`), Name: task.Name}}, nil
}
