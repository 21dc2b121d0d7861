package view

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

var problemUndoUnknown = &i18n.Problem{Code: "undo_unknown", Message: i18n.T(
	"The undo was interrupted, and may or may not have happened. Look at the file.", "撤销被中断，可能已生效，也可能没有。请检查该文件。")}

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
		item.Changes = append(item.Changes, line)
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
