package view

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

const namedCalls = 3

var problemUndoUnknown = &i18n.Problem{Code: "undo_unknown", Message: i18n.T(
	"The undo was interrupted, and may or may not have happened. Undo again to finish it.", "撤销被中断，可能已生效，也可能没有。再次撤销即可完成。")}

// changes lists the files that were changed by the run that ended at an event.
func (b *builder) changes(run int) {
	item := b.itemAt(run)
	item.ID += "/files"
	for _, file := range b.Changed[run] {
		line := wire.ChangedFile{ID: file.ID(), File: file.File, Kind: wire.FileEdited, IsDir: file.IsDir, Undone: file.Undone()}
		if file.TrashID == "" {
			line.Kind = wire.FileCreated
		} else if file.SHA256 == "" {
			line.Kind = wire.FileDeleted
		}
		if tried := file.Reverted; tried != nil && !line.Undone {
			if line.Problem = tried.Problem; tried.Outcome == events.Unknown {
				line.Problem = problemUndoUnknown
			}
		}
		line.Merged = line.Undone && file.Reverted != nil && file.Reverted.Outcome == events.Succeeded && file.Reverted.Merged
		item.Changes = append(item.Changes, line)
	}
	if calls := b.Uncovered[run]; len(calls) > 0 {
		item.Uncovered = &wire.Uncovered{Count: len(calls)}
		for _, call := range calls[:min(len(calls), namedCalls)] {
			item.Uncovered.Calls = append(item.Uncovered.Calls, call.Intent.Action.Label)
		}
	}
	if item.Changes != nil {
		b.add(item)
	}
}

// changesBefore refreshes the lists of earlier runs, if the call took back one of their changes.
func (b *builder) changesBefore(e events.Event) {
	if file := e.Result.File; file != nil && file.Undoes+file.Restores != "" {
		for run := range b.Changed {
			if run < e.Seq {
				b.changes(run)
			}
		}
	}
}
