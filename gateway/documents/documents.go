// Package documents reads the files that an administrator loads, as the text that the chunker takes.
package documents

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"outrigger/shared/workbook"
)

const (
	maxFileBytes     = 100 << 20
	maxUnzippedBytes = 400 << 20
)

// ErrKind is for a file of a kind that cannot be read.
var ErrKind = errors.New("only PDF, docx, xlsx, HTML, Markdown, CSV and text files are read; save it as one of those")

var errLocked = errors.New("it has a password; save a copy without one")

// Read returns a file's text. The encoding is that of a plain file, and "" means UTF-8.
func Read(ctx context.Context, path, encodingName string) (string, error) {
	var convert func([]byte) (string, error)
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".md", ".markdown", ".txt", ".text", ".csv", ".tsv":
		convert = func(content []byte) (string, error) { return Decode(content, encodingName) }
	case ".html", ".htm":
		convert = func(content []byte) (string, error) { return pageText(content, encodingName) }
	case ".pdf", ".docx", ".docm", ".dotx", ".dotm", ".doc":
		convert = func(content []byte) (string, error) { return documentText(ctx, content, extension) }
	case ".xlsx", ".xlsm":
		convert = workbookText
	default:
		return "", ErrKind
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		return "", fmt.Errorf("it is over the limit of %d MB; split it", maxFileBytes>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return convert(content)
}

// Office keeps its old formats, and any file with a password, in a container that starts so. The latter has this stream.
const officeContainer, lockedStream = "\xd0\xcf\x11\xe0", "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e"

// documentText goes by how a PDF or Word file starts, as people rename one to the other and sites misname them.
func documentText(ctx context.Context, content []byte, extension string) (string, error) {
	starts := func(mark string) bool { return bytes.HasPrefix(content, []byte(mark)) }
	switch {
	case len(content) == 0:
		return "", errors.New("it is empty; copy or save it again")
	case starts("PK"):
		return wordText(content)
	case starts(officeContainer) && bytes.Contains(content, []byte(lockedStream)):
		return "", errLocked
	case starts("%PDF") || extension == ".pdf":
		return pdfText(ctx, content)
	case starts(officeContainer) || extension == ".doc":
		return "", fmt.Errorf("it is in an old format of Word: %w", ErrKind)
	default:
		return wordText(content)
	}
}

// Decode turns a plain file into text with "\n" for line ends. A byte order mark overrides the encoding.
func Decode(content []byte, encodingName string) (string, error) {
	from := encoding.Nop
	if encodingName != "" {
		var err error
		if from, err = htmlindex.Get(encodingName); err != nil {
			return "", fmt.Errorf("%q is not an encoding; write one such as gb18030 or windows-1252", encodingName)
		}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), content)
	if err != nil || !utf8.Valid(text) || bytes.Count(text, []byte{0}) > len(text)/10 {
		return "", errors.New("it is not UTF-8; name its encoding, as in --encoding gb18030")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

func workbookText(content []byte) (string, error) {
	sheets, err := workbook.Read(content, math.MaxInt)
	if err != nil {
		return "", fmt.Errorf("it is damaged or has a password; save it again as a plain .xlsx (%w)", err)
	}
	return workbook.Text(sheets), nil
}
