// Package documents reads the files that an administrator loads, as the text that the chunker takes.
package documents

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileBytes     = 100 << 20
	maxUnzippedBytes = 400 << 20
	pdfTime          = 3 * time.Minute
)

// ErrKind is for a file of a kind that cannot be read.
var ErrKind = errors.New("only PDF, docx, xlsx, HTML, Markdown, CSV and text files are read; save it as one of those")

// Read returns a file's text. The encoding is that of a plain file, and "" means UTF-8.
func Read(ctx context.Context, path, encodingName string) (string, error) {
	var convert func([]byte) (string, error)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown", ".txt", ".text", ".csv", ".tsv":
		convert = func(content []byte) (string, error) { return Decode(content, encodingName) }
	case ".html", ".htm":
		convert = func(content []byte) (string, error) { return pageText(content, encodingName) }
	case ".docx":
		convert = wordText
	case ".xlsx", ".xlsm":
		convert = workbookText
	case ".pdf":
		convert = func(content []byte) (string, error) { return pdfText(ctx, content) }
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
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: maxUnzippedBytes, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return "", fmt.Errorf("it is damaged or has a password; save it again as a plain .xlsx (%w)", err)
	}
	defer book.Close()
	var text strings.Builder
	names := book.GetSheetList()
	for i, name := range names {
		rows, err := book.GetRows(name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "[Sheet %d of %d: %s]\n", i+1, len(names), name)
		_ = csv.NewWriter(&text).WriteAll(rows) // a Builder does not fail
	}
	return text.String(), nil
}

// pdfText leaves the work to Poppler, as no Go library reads Chinese PDFs well.
func pdfText(ctx context.Context, content []byte) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, pdfTime)
	defer cancel()
	cmd := exec.CommandContext(ctx, "pdftotext", "-enc", "UTF-8", "-eol", "unix", "-", "-")
	cmd.Stdin = bytes.NewReader(content)
	output, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("a PDF needs pdftotext; install poppler-utils and poppler-data, or load it from the panel")
	case err != nil:
		return "", fmt.Errorf("it is damaged or has a password; save it again without one (pdftotext: %w)", err)
	case len(bytes.TrimSpace(output)) == 0:
		return "", errors.New("it is a scan with no text; run OCR on it first")
	}
	var text strings.Builder
	pages := strings.Split(strings.TrimSuffix(string(output), "\f"), "\f")
	for i, page := range pages {
		fmt.Fprintf(&text, "[Page %d of %d]\n%s\n", i+1, len(pages), page)
	}
	return text.String(), nil
}
