package journal

import (
	"strings"
	"testing"
)

func TestAnIDHoldsNothingThatCouldEndAKey(t *testing.T) {
	for id, valid := range map[string]bool{
		"a-B_9": true, strings.Repeat("a", 64): true,
		"": false, strings.Repeat("a", 65): false, "a/b": false, "/a": false, "a\n": false, "é": false, "a b": false,
	} {
		if err := CheckID(id); (err == nil) != valid {
			t.Errorf("%q: %v", id, err)
		}
	}
}
