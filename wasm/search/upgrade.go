package search

import (
	"slices"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/store"
)

// upgraded returns a chat's blocks, derived anew from its journal if an earlier release wrote any. The caller holds the lock.
func (x *Index) upgraded(id string, blocks []*block) []*block {
	if !slices.ContainsFunc(blocks, func(b *block) bool { return b.text[0] < blockFormat }) {
		return blocks
	}
	stored, err := store.List[events.Event](x.Store, "event/"+id+"/")
	if err != nil || len(stored) == 0 || slices.ContainsFunc(stored, events.Event.NeedsNewerBuild) {
		return blocks
	}
	records := Records(chat.Replay(id, stored), stored)
	_ = x.Store.Commit(records...) // without it, they are derived again by the next worker
	blocks = nil
	for _, record := range records {
		blocks = append(blocks, unpack(record.Value))
	}
	return blocks
}
