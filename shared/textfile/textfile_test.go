package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEachFormIsReadAndKeptThroughAnEdit(t *testing.T) {
	// Each has "a租😊", then "b", then nothing.
	for name, form := range map[string][3]string{
		"UTF-8":        {"a租😊", "b", ""},
		"marked UTF-8": {"\ufeffa租😊", "\ufeffb", "\ufeff"},
		"UTF-16LE":     {"\xff\xfea\x00\xdf\x79\x3d\xd8\x0a\xde", "\xff\xfeb\x00", "\xff\xfe"},
		"UTF-16BE":     {"\xfe\xff\x00a\x79\xdf\xd8\x3d\xde\x0a", "\xfe\xff\x00b", "\xfe\xff"},
	} {
		streamed, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(form[0]))))
		text, encode, ok := ForEditing([]byte(form[0]))
		if err != nil || !ok || text != "a租😊" || string(streamed) != text || Decode(form[0]) != text {
			t.Fatalf("%s: %q whole, %q streamed (%v)", name, text, streamed, err)
		}
		if string(encode("b")) != form[1] || string(encode("")) != form[2] {
			t.Errorf("%s was saved as %q, and when empty as %q", name, encode("b"), encode(""))
		}
	}
}

func TestWhatWouldNotSurviveAnEditIsRefused(t *testing.T) {
	for name, content := range map[string]string{
		"GBK": "a\xd6\xd0", "GBK after a mark": "\ufeffa\xd6\xd0", "binary": "a\x00b", "UTF-16 with no mark": "a\x00b\x00",
		"UTF-16 cut short": "\xff\xfea\x00b", "half a surrogate pair": "\xff\xfe\x3d\xd8a\x00", "UTF-32": "\xff\xfe\x00\x00a\x00\x00\x00",
	} {
		if text, _, ok := ForEditing([]byte(content)); ok {
			t.Errorf("%s was read as %q", name, text)
		}
	}
}
