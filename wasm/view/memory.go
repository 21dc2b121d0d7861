package view

import (
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

// memory shows a call's write outside any subtask, where no fold can hide it.
func (b *builder) memory(call *chat.Call) {
	if write := call.Memory; write != nil {
		item := b.itemAt(write.Seq)
		item.Group, item.Memory = "", &wire.MemoryItem{Changes: write.Changes, Undone: write.Undone, Failed: call.Outcome() == events.Failed}
		b.add(item)
	}
}
