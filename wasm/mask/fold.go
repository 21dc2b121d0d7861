package mask

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// folded is a text with each way of writing a character reduced to one, so that the detectors need know only that.
type folded struct {
	text string
	// origin has the offset in the original of each byte, and of the end. It is nil if nothing moved.
	origin []int32
}

var percentEscapes = map[string]byte{"%40": '@', "%20": ' ', "%2B": '+', "%2b": '+', "%3D": '=', "%3A": ':', "%2F": '/', "%2C": ',', "%22": '"'}

// foldAt returns what the start of text stands for, which is -1 for nothing, and its size. The size is 0 if it stands for itself.
func foldAt(text string) (plain rune, size int) {
	switch c := text[0]; {
	case c == '\\' && len(text) > 1 && strings.IndexByte(`_-*.+#`, text[1]) >= 0: // Markdown
		return rune(text[1]), 2
	case c == '\\' && len(text) > 1 && strings.IndexByte("nrt", text[1]) >= 0: // quoted JSON
		return '\n', 2
	case c == '%' && len(text) > 2 && percentEscapes[text[:3]] != 0:
		return rune(percentEscapes[text[:3]]), 3
	case c < utf8.RuneSelf:
		return 0, 0
	}
	switch r, size := utf8.DecodeRuneInString(text); {
	case r >= '！' && r <= '～':
		return r - '！' + '!', size
	case r == '\u00a0' || r == '\u3000' || r == '\u202f' || r >= '\u2002' && r <= '\u200a':
		return ' ', size
	case r >= '\u2010' && r <= '\u2015' || r == '\u2212':
		return '-', size
	case r >= '\u200b' && r <= '\u200f' || r >= '\u202a' && r <= '\u202e' || r == '\u2060' || r == '\ufeff' || r == '\u00ad':
		return -1, size
	}
	return 0, 0
}

func fold(original string) folded {
	var text []byte
	var origin []int32
	kept := 0
	keep := func(upTo int) {
		for text = append(text, original[kept:upTo]...); kept < upTo; kept++ {
			origin = append(origin, int32(kept))
		}
	}
	for at := 0; at < len(original); at++ {
		if c := original[at]; c != '\\' && c != '%' && c < 0xc0 {
			continue
		}
		if plain, size := foldAt(original[at:]); size > 0 {
			if keep(at); plain >= 0 {
				text, origin = append(text, byte(plain)), append(origin, int32(at))
			}
			at, kept = at+size-1, at+size
		}
	}
	if kept == 0 {
		return folded{text: original}
	}
	keep(len(original))
	return folded{string(text), append(origin, int32(len(original)))}
}

func (f folded) inOriginal(at int) int {
	if f.origin == nil {
		return at
	}
	return int(f.origin[at])
}

func (f folded) fromOriginal(at int) int {
	if f.origin == nil {
		return at
	}
	index, _ := slices.BinarySearch(f.origin, int32(at))
	return index
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isUpper(c byte) bool  { return c >= 'A' && c <= 'Z' }
func isLower(c byte) bool  { return c >= 'a' && c <= 'z' }
func isLetter(c byte) bool { return isUpper(c) || isLower(c) }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }

func among(chars string, c byte) bool { return strings.IndexByte(chars, c) >= 0 }

// byteAt is 0 outside the text.
func byteAt(text string, at int) byte {
	if at < 0 || at >= len(text) {
		return 0
	}
	return text[at]
}

// skip returns the end of the run of bytes that fit, from an offset.
func skip(text string, at int, fits func(byte) bool) int {
	for at < len(text) && fits(text[at]) {
		at++
	}
	return at
}

// skipBack returns the start of the run of bytes that fit, up to an offset.
func skipBack(text string, at int, fits func(byte) bool) int {
	for at > 0 && fits(text[at-1]) {
		at--
	}
	return at
}

func count(text string, fits func(byte) bool) (n int) {
	for i := range len(text) {
		if fits(text[i]) {
			n++
		}
	}
	return n
}

func only(text string, fits func(byte) bool) string {
	kept := make([]byte, 0, len(text))
	for i := range len(text) {
		if fits(text[i]) {
			kept = append(kept, text[i])
		}
	}
	return string(kept)
}
