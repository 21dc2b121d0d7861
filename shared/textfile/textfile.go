// Package textfile is the one rule for a file's text: it is UTF-8, or UTF-16 after a byte order mark. Nothing is guessed.
package textfile

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader reads a file as UTF-8, without its mark. Bytes of any other encoding pass unchanged, for IsText to refuse.
func NewReader(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

// Decode is NewReader for a whole file.
func Decode[T string | []byte](content T) T {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), []byte(content)) // none of its decoders fails
	return T(text)
}

// IsText reports whether decoded content is text, and not binary or in another encoding.
func IsText(decoded []byte) bool { return utf8.Valid(decoded) && bytes.IndexByte(decoded, 0) < 0 }

// ForEditing returns a file's text, and what turns an edited text back into the file's encoding, with its mark.
// It is not ok unless the text encodes back to the same bytes, as saving would then change more than was asked.
func ForEditing(content []byte) (text string, encode func(string) []byte, ok bool) {
	decoded := Decode(content)
	for _, form := range []encoding.Encoding{
		encoding.Nop, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		encode = func(text string) []byte {
			encoded, _ := form.NewEncoder().Bytes([]byte(text)) // each can hold any character
			return encoded
		}
		if text = string(decoded); bytes.Equal(encode(text), content) {
			return text, encode, IsText(decoded)
		}
	}
	return "", nil, false
}
