package view

import (
	"slices"

	"outrigger/shared/events"
)

// made lists the files that were made by the run that ended at an event, in whichever thread. Of a name, the latest stands.
func (b *builder) made(ended int) {
	item := b.itemAt(ended)
	item.ID += "/made"
	listed := map[string]bool{}
	for _, event := range slices.Backward(b.Events[:ended-1]) {
		if event.Ended != nil {
			break
		}
		if event.Result == nil {
			continue
		}
		for _, file := range slices.Backward(event.Result.Made) {
			if !listed[file.Name] {
				listed[file.Name] = true
				item.Made = append(item.Made, events.File{ID: file.ID, Name: file.Name, Type: file.Type, Size: file.Size})
			}
		}
	}
	if slices.Reverse(item.Made); item.Made != nil {
		b.add(item)
	}
}
