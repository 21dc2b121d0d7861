package daemon

import (
	"strings"
	"testing"
)

func TestAnEditKeepsLineEndingsOrSaysWhyItCannot(t *testing.T) {
	edit := EditRequest{OldText: "one\ntwo", NewText: "1\n2"}
	for text, want := range map[string]string{
		"one\ntwo\n": "1\n2\n", "one\r\ntwo\r\n": "1\r\n2\r\n",
		"one\r\ntwo\n": "1\r\n2\n", "one\rtwo": "line endings differ", "one\ntwo one\ntwo": "occurs 2 times", "three": "not in the file",
	} {
		got, _, err := edit.Apply(text)
		if got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}
