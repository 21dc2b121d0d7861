package relay

import (
	"os"
	"path/filepath"
	"testing"

	"outrigger/agentd/atomicfile"
	. "outrigger/shared/testkit"
)

func TestAStoredMailboxIsNotSentAgainFromItsStart(t *testing.T) {
	for _, version := range Must(os.ReadDir("../../testdata/stored")) {
		dir := filepath.Join("../../testdata/stored", version.Name(), "agentd/mailbox")
		var at place
		err := atomicfile.ReadJSON(filepath.Join(dir, placeFile), placeFormat, &at)
		replies := Must(os.Open(filepath.Join(dir, repliesFile)))
		defer replies.Close()
		if mark, _ := markOf(replies, at.Offset); err != nil || at.Series == "" || mark != at.Mark || at.Offset != Must(replies.Stat()).Size() {
			t.Errorf("%s: the place is %+v (%v)", version.Name(), at, err)
		}
	}
}
