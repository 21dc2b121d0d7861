package inbox

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/store/storetest"
)

func TestTheInboxIsBoundedAndKeepsUnreadFailuresLongest(t *testing.T) {
	box := &Box{Store: &storetest.Memory{}, Changed: func() {}}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	seen := wire.InboxEntry{ID: "seen", Kind: wire.EntryFailed}
	must(box.Post(wire.InboxEntry{ID: "failure", Kind: wire.EntryFailed, Message: i18n.T(strings.Repeat("长", 9000), "")}))
	must(box.Post(seen))
	must(box.MarkRead(wire.EntryIDs{IDs: []string{"seen"}}))
	must(box.Post(seen))
	if unread, _ := box.Unread(); unread != 1 {
		t.Errorf("after the same news again, %d are unread", unread)
	}
	for i := range MaxEntries + 5 {
		must(box.Post(wire.InboxEntry{ID: strconv.Itoa(i), Kind: wire.EntryDone}))
	}
	list, err := box.List()
	must(err)
	if oldest := list[len(list)-1]; len(list) != MaxEntries || oldest.ID != "failure" || len([]rune(oldest.Message.En)) != maxRunes+1 || slices.ContainsFunc(list, among("seen", "0")) {
		t.Errorf("it holds %d, back to %.40v", len(list), oldest)
	}
}
