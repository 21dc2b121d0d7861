package view

import (
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

const listedReceipts = 200

// receipts lists what was sent by the run that ended at an event.
func (b *builder) receipts(ended int) {
	began := ended - 1
	for began > 0 && b.Events[began-1].Ended == nil {
		began--
	}
	bySeq := func(sent *chat.Receipt, seq int) int { return sent.Seq - seq }
	from, _ := slices.BinarySearchFunc(b.Receipts, began, bySeq)
	to, _ := slices.BinarySearchFunc(b.Receipts, ended, bySeq)
	if from == to {
		return
	}
	item := b.itemAt(ended)
	item.ID, item.Receipts = item.ID+"/receipts", &wire.ReceiptsItem{Total: to - from}
	for _, sent := range chat.Latest(b.Receipts[from:to], listedReceipts) {
		item.Receipts.Latest = append(item.Receipts.Latest, sent.Receipt)
	}
	b.add(item)
}

// receiptsBefore refreshes the list of an earlier run, when an answer to one of its requests is heard of.
func (b *builder) receiptsBefore(e events.Event) {
	for seq := b.Calls[e.Receipt.Call].Round.Seq; seq < e.Seq; seq++ {
		if b.Events[seq-1].Ended != nil {
			b.receipts(seq)
			return
		}
	}
}
