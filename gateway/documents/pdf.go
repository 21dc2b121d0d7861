package documents

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
	"unicode"
)

const pdfTime = 3 * time.Minute

// pdfText leaves the parsing to Poppler, as no Go library reads Chinese PDFs well.
func pdfText(ctx context.Context, content []byte) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, pdfTime)
	defer cancel()
	pages, err := pdfPages(ctx, content)
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(strings.Join(pages, "")) == "" {
		return "", errors.New("it is a scan with no text; run OCR on it first")
	}
	var text strings.Builder
	for i, page := range pages {
		if page = strings.TrimSpace(page); !strings.ContainsFunc(page, unicode.IsLetter) && !strings.Contains(page, "\n") {
			page = strings.TrimSpace(page + "\n(no text: the page is blank, or is a scan that was not read)")
		}
		fmt.Fprintf(&text, "[Page %d of %d]\n%s\n\n", i+1, len(pages), page)
	}
	return text.String(), nil
}

func pdfPages(ctx context.Context, content []byte) (pages []string, _ error) {
	boxes, err := pdftotext(ctx, content, "-bbox-layout")
	if err != nil {
		return nil, err
	}
	var document struct {
		Pages []pdfPage `xml:"body>doc>page"`
	}
	// Poppler passes on characters that XML forbids.
	boxes = strings.Map(func(r rune) rune {
		if r < ' ' || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, boxes)
	if err := xml.NewDecoder(strings.NewReader(boxes)).Decode(&document); err != nil {
		return nil, fmt.Errorf("it is damaged; save it again (%w)", err)
	}
	var plain []string
	for i, page := range document.Pages {
		if !page.needsPlainText() {
			pages = append(pages, page.text())
			continue
		}
		if plain == nil {
			text, err := pdftotext(ctx, content, "-layout")
			if err != nil {
				return nil, err
			}
			plain = strings.Split(text, "\f")
		}
		pages = append(pages, plain[min(i, len(plain)-1)])
	}
	return pages, nil
}

func pdftotext(ctx context.Context, content []byte, mode string) (string, error) {
	cmd := exec.CommandContext(ctx, "pdftotext", mode, "-enc", "UTF-8", "-eol", "unix", "-", "-")
	cmd.Stdin = bytes.NewReader(content)
	output, err := cmd.Output()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("a PDF needs pdftotext; install poppler-utils and poppler-data, or load it from the panel")
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("it takes over %.0f minutes to read; split it", pdfTime.Minutes())
	case exited && bytes.Contains(exit.Stderr, []byte("Incorrect password")):
		return "", errLocked
	case err != nil:
		return "", fmt.Errorf("it is damaged, or is not a PDF; save it again (pdftotext: %w)", err)
	}
	return string(output), nil
}
