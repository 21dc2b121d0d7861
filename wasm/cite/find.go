package cite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"outrigger/shared/events"
)

const quoteMarks = "\"'“”„‟‘’‚‛«»‹›「」『』〝〞"

// folded is text with the differences taken out that a quote may have: spacing, width and the shape of quote marks.
type folded struct {
	text string
	// origins holds, for each byte of text, the offset of the character that it came from.
	origins  []int32
	original string
}

// inWord is true of the characters of scripts that put spaces between words.
func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func fold(original string) *folded {
	var text []byte
	origins := make([]int32, 0, len(original))
	spaced, afterWord := false, false
	for at, r := range original {
		if unicode.IsSpace(r) {
			spaced = true
			continue
		}
		// Soft hyphens and zero-width spaces cannot be seen.
		if r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) {
			continue
		}
		if usual := width.LookupRune(r).Folded(); usual != 0 {
			r = usual
		}
		if strings.ContainsRune(quoteMarks, r) {
			r = '"'
		}
		// Only a space between two words means something: "not able" is not "notable".
		isWord := inWord(r)
		if spaced && afterWord && isWord {
			text = append(text, ' ')
		}
		text, spaced, afterWord = utf8.AppendRune(text, r), false, isWord
		for len(origins) < len(text) {
			origins = append(origins, int32(at))
		}
	}
	return &folded{string(text), origins, original}
}

// locate takes the quote as it is written, or else as Markdown with escapes.
func (f *folded) locate(quote string) (start, end int, found bool) {
	if start, end, found = f.find(fold(quote).text); !found && strings.Contains(quote, `\`) {
		return f.find(fold(escaped().ReplaceAllString(quote, "$1")).text)
	}
	return start, end, found
}

func (f *folded) find(quote string) (start, end int, found bool) {
	for from := 0; quote != ""; {
		at := strings.Index(f.text[from:], quote)
		if at < 0 {
			break
		}
		from += at
		start, end = int(f.origins[from]), int(f.origins[from+len(quote)-1])
		_, size := utf8.DecodeRuneInString(f.original[end:])
		if end += size; !splitsWord(f.original, start) && !splitsWord(f.original, end) {
			return start, end, true
		}
		from++
	}
	return 0, 0, false
}

// splitsWord keeps "safe" from being found in "unsafe", and "5 mg" in "25 mg" or "2.5 mg".
func splitsWord(text string, at int) bool {
	before, size := utf8.DecodeLastRuneInString(text[:at])
	after, length := utf8.DecodeRuneInString(text[at:])
	earlier, _ := utf8.DecodeLastRuneInString(text[:at-size])
	later, _ := utf8.DecodeRuneInString(text[at+length:])
	inNumber := func(left, mark, right rune) bool {
		return unicode.IsDigit(left) && (mark == '.' || mark == ',') && unicode.IsDigit(right)
	}
	return inWord(before) && inWord(after) || inNumber(earlier, before, after) || inNumber(before, after, later)
}

// Find returns the offsets of a quote in a text.
func Find(text, quote string) (start, end int, found bool) {
	return readingsOf(events.Source{Text: text}).locate(quote)
}
