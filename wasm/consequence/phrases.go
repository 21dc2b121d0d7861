package consequence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// text is in lower case, with one space around each word, so that a phrase is found by strings.Contains.
type text string

// unspaced reports whether a letter is of a script that puts no space between words.
func unspaced(r rune) bool { return r >= 0x2e80 }

func fold(original string) text {
	var out strings.Builder
	last := ' '
	out.WriteRune(last)
	for _, r := range original {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		// Markup is in camel case, and Chinese sets Latin words with no space.
		if last != ' ' && r != ' ' && (unicode.IsLower(last) && unicode.IsUpper(r) || unspaced(last) != unspaced(r)) {
			out.WriteByte(' ')
		}
		// Buttons space out a Chinese word of two characters.
		if r != ' ' || last != ' ' {
			out.WriteRune(unicode.ToLower(r))
		}
		last = r
	}
	words := strings.Fields(out.String())
	if len(words) == 2 && utf8.RuneCountInString(words[0]+words[1]) == 2 && unspaced([]rune(words[0])[0]) {
		words = []string{words[0] + words[1]}
	}
	return text(" " + strings.Join(words, " ") + " ")
}

// length counts words. Two unspaced characters count as one.
func (t text) length() int {
	halves := 0
	for word := range strings.FieldsSeq(string(t)) {
		if first, _ := utf8.DecodeRuneInString(word); unspaced(first) {
			halves += utf8.RuneCountInString(word)
		} else {
			halves += 2
		}
	}
	return (halves + 1) / 2
}

// phrases are set apart by commas. Each matches whole words, unless it is in an unspaced script or has * at that end.
// ^ and $ tie it to the start and the end of the text. They are read as they stand, so they cost nothing at start-up.
type phrases string

func (p phrases) match(t text) bool {
	if len(t) <= 2 {
		return false
	}
	for phrase := range strings.SplitSeq(string(p), ",") {
		if phrase = strings.TrimSpace(phrase); phrase != "" && t.holds(phrase) {
			return true
		}
	}
	return false
}

func (t text) holds(phrase string) bool {
	core := strings.Trim(phrase, "^$*")
	first, _ := utf8.DecodeRuneInString(core)
	for from := 0; ; {
		at := strings.Index(string(t[from:]), core)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(core)
		startFits := unspaced(first) || phrase[0] == '*' || t[start-1] == ' '
		endFits := unspaced(first) || strings.HasSuffix(phrase, "*") || t[end] == ' '
		if startFits && endFits && (phrase[0] != '^' || start == 1) && (!strings.HasSuffix(phrase, "$") || end == len(t)-1) {
			return true
		}
		from = end
	}
}
