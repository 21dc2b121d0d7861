package mask

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// folded is a text with each way of writing a character reduced to one, so that the detectors need know only that.
type folded struct {
	text string
	// origin has the offset in the original of each byte, and of the end. It is nil if nothing moved.
	origin []int32
}

// escapeAt returns the character that an escape at the start of text stands for, and its size, which is 0 if there is none.
func escapeAt(text string) (plain rune, size int) {
	code := func(digits string, base, size int) (rune, int) {
		if number, err := strconv.ParseUint(digits, base, 16); err == nil && number >= ' ' && utf8.ValidRune(rune(number)) {
			return rune(number), size
		}
		return 0, 0
	}
	switch next := byteAt(text, 1); {
	case text[0] == '\\' && among(`_-*.+#@/`, next): // Markdown, JSON and Perl
		return rune(next), 2
	case text[0] == '\\' && among("nrt", next): // quoted JSON
		return '\n', 2
	case text[0] == '\\' && next == 'u' && len(text) >= 6:
		return code(text[2:6], 16, 6)
	case text[0] == '%' && len(text) >= 3 && among("234", next):
		if plain, size = code(text[1:3], 16, 3); among(`@ +=:/,"()-.`, byte(plain)) {
			return plain, size
		}
	case text[0] == '&' && next == '#':
		if digits, _, closed := strings.Cut(text[2:min(len(text), len("&#x0000;"))], ";"); closed && among("xX", byteAt(digits, 0)) {
			return code(digits[1:], 16, len(digits)+3)
		} else if closed {
			return code(digits, 10, len(digits)+3)
		}
	}
	return 0, 0
}

// foldAt returns what the start of text stands for, which is -1 for nothing, and its size. The size is 0 if it stands for itself.
func foldAt(text string) (plain rune, size int) {
	if plain, size = escapeAt(text); size > 0 {
		return narrowed(plain), size
	}
	if r, size := utf8.DecodeRuneInString(text); narrowed(r) != r {
		return narrowed(r), size
	}
	return 0, 0
}

func narrowed(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '\u00a0' || r == '\u3000' || r == '\u202f' || r >= '\u2002' && r <= '\u200a':
		return ' '
	case r >= '\u2010' && r <= '\u2015' || r == '\u2212':
		return '-'
	case r >= '\u200b' && r <= '\u200f' || r >= '\u202a' && r <= '\u202e' || r == '\u2060' || r == '\ufeff' || r == '\u00ad':
		return -1
	}
	return r
}

// unescaped returns a value as it is typed into a field: ann@example.com for the ann%40example.com of a link.
// A key without a backslash stays as it is, since a password may hold what looks like an escape.
func unescaped(kind Kind, written string) string {
	if kind == Key && !strings.Contains(written, `\`) {
		return written
	}
	var out strings.Builder
	for at := 0; at < len(written); {
		plain, size := escapeAt(written[at:])
		if size > 0 {
			out.WriteRune(plain)
		} else {
			out.WriteByte(written[at])
		}
		at += max(size, 1)
	}
	return out.String()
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
		if c := original[at]; c != '\\' && c != '%' && c != '&' && c < 0xc0 {
			continue
		}
		if plain, size := foldAt(original[at:]); size > 0 {
			if keep(at); plain >= 0 {
				for text = utf8.AppendRune(text, plain); len(origin) < len(text); {
					origin = append(origin, int32(at))
				}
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
