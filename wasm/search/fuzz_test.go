package search

import "testing"

// FuzzQuery holds that a match lies within the text, and that the quick test never rules one out.
func FuzzQuery(f *testing.F) {
	f.Add("FERRY & 06:40 | 半价", "The ferry leaves at 06:40")
	f.Add("İ｜＆ẞ", "\xe3İẞ")
	f.Fuzz(func(t *testing.T, typed, text string) {
		query, err := Parse(typed)
		if err != nil {
			return
		}
		folded := fold([]byte(text))
		start, end, found := query.firstMatch(folded)
		if len(folded) != len(text) || found && (start > end || end > len(text) || !query.mayMatch(folded)) {
			t.Errorf("%q matches %q from %d to %d", typed, text, start, end)
		}
	})
}
