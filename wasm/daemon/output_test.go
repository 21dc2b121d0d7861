package daemon

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestOutputReadsAsOnATerminal(t *testing.T) {
	var printed output
	for _, part := range []string{"\x1b]0;title\a\x1b[1;3", "1mred\x1b[0m\r\n", "10%\r", "100%\r\n", "针"} {
		printed.add(part)
	}
	if text, cut := printed.text(); text != "red\n100%\n针" || cut {
		t.Errorf("%q, %v", text, cut)
	}
}

func TestOutputIsWholeUpToItsLimitAndThenKeepsBothEnds(t *testing.T) {
	for _, count := range []int{(headBytes + tailBytes) / 3, 100_000} {
		var printed output
		for range count {
			printed.add("针")
		}
		text, cut := printed.text()
		whole := text == strings.Repeat("针", count)
		if whole == cut || cut != (count == 100_000) || cut != strings.Contains(text, "针"+leftOut+"针") || !utf8.ValidString(text) || len(text) > headBytes+tailBytes+len(leftOut) {
			t.Errorf("%d characters left %d bytes, cut: %v", count, len(text), cut)
		}
	}
}
