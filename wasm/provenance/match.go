package provenance

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// plain is text as it is compared: in lower case, with single spaces, and with none inside a long number.
func plain(text string) string {
	runes := []rune(strings.Join(strings.Fields(strings.ToLower(text)), " "))
	var out strings.Builder
	for i, r := range runes {
		if (r == ' ' || r == '-') && i > 1 && i+2 < len(runes) && areDigits(runes[i-2:i]) && areDigits(runes[i+1:i+3]) {
			r = groupMark
		}
		out.WriteRune(r)
	}
	return out.String()
}

// groupMark stands between digits that may be one number or two.
const groupMark = '\x1f'

func areDigits(runes []rune) bool { return unicode.IsDigit(runes[0]) && unicode.IsDigit(runes[1]) }

// holds reports whether the text has the value, however its digits are grouped.
func holds(text, value string) bool {
	value = strings.TrimSuffix(value, ".00")
	ungrouped := func(grouped string) string { return strings.ReplaceAll(grouped, string(groupMark), "") }
	return value != "" && (holdsWhole(text, value) || holdsWhole(text, value+".00") || len(value) > 6 && holdsWhole(ungrouped(text), ungrouped(value)))
}

// holdsWhole takes no part of a longer word, number or address: "100" is not in "1,100", nor "a@b.co" in "a@b.co.uk".
func holdsWhole(text, value string) bool {
	first, _ := utf8.DecodeRuneInString(value)
	last, _ := utf8.DecodeLastRuneInString(value)
	for from := 0; ; {
		at := strings.Index(text[from:], value)
		if at < 0 {
			return false
		}
		before, after := text[:from+at], text[from+at+len(value):]
		if from += at + 1; !goesOn(first, before, utf8.DecodeLastRuneInString, strings.TrimSuffix) && !goesOn(last, after, utf8.DecodeRuneInString, strings.TrimPrefix) {
			return true
		}
	}
}

// goesOn reports whether the word that ends in edge continues into the rest, whose nearest rune comes from next.
func goesOn(edge rune, rest string, next func(string) (rune, int), drop func(string, string) string) bool {
	// Chinese and Japanese have no edges between words.
	inWord := func(r rune) bool { return r < 0x2e80 && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	near, _ := next(rest)
	if strings.ContainsRune(".,@_", near) {
		near, _ = next(drop(rest, string(near)))
	}
	return inWord(edge) && inWord(near)
}
