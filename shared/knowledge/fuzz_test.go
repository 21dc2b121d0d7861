package knowledge

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzDocument holds that chunks are whole characters of the text, in order, and that only marks and spaces fall between them.
func FuzzDocument(f *testing.F) {
	f.Add("# A\n\nOne. Two\n===\n| a |\n|---|\n```\n第一章 总则\n[Page 1 of 2]\n1.2 Three，四。", uint8(40), false)
	f.Add("[Sheet 1 of 1: S]\nTitle\na,b;c\n1,200.50,3\n", uint8(90), true)
	f.Fuzz(func(t *testing.T, part string, times uint8, separated bool) {
		text := strings.Repeat(strings.ToValidUTF8(part[:min(len(part), 200)], ""), int(times))
		covered := 0
		leftOut := func(end int) {
			for _, l := range linesOf(text[min(covered, end):end]) {
				if strings.Trim(l.text, "\ufeff") != "" && markOf(pageMark(), l) == nil && markOf(sheetMark(), l) == nil {
					t.Fatalf("%q is lost", l.text)
				}
			}
		}
		for _, chunk := range Split(Document{Name: map[bool]string{true: "a.csv"}[separated], Text: text}) {
			if !strings.HasPrefix(text[chunk.Start:], chunk.Text) || !utf8.ValidString(chunk.Text+chunk.Lead) || chunk.Text == "" || len(chunk.Text) > mostBytes {
				t.Fatalf("bad chunk %+v", chunk)
			}
			leftOut(chunk.Start)
			covered = max(covered, chunk.Start+len(chunk.Text))
		}
		leftOut(len(text))
	})
}
