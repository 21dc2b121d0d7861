package filesearch

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/daemon"
	"outrigger/shared/textfile"
)

const (
	maxContextLines = 10
	// maxLineBytes is the longest line that is read. The search of a file ends at a longer one.
	maxLineBytes = 8 << 20
	// shownBytes of a line are returned: a minified file is one line.
	shownBytes = 400
)

// Content finds the lines of text files that match a regular expression.
func (t Tree) Content(ctx context.Context, query daemon.Search) (daemon.Found[daemon.FoundLine], error) {
	found := newResults[daemon.FoundLine](query)
	pattern, err := Compile(query)
	if err != nil {
		return found.Found, err
	}
	wanted, err := namePattern(query.FilePattern, daemon.Search{Path: query.Path})
	if err != nil {
		return found.Found, err
	}
	s := scan{pattern: pattern, around: min(max(query.ContextLines, 0), maxContextLines), reader: bufio.NewReader(nil), buffer: make([]byte, 64<<10)}
	err = t.walk(ctx, query, func(name string, entry fs.DirEntry) error {
		if entry.IsDir() || !wanted(name) {
			return nil
		}
		if file, err := t.FS.Open(name); err == nil {
			defer file.Close()
			lines := s.lines(ctx, name, file, found.limit-found.Total+1)
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return found.add(lines...)
		}
		return nil
	})
	return found.Found, err
}

// scan searches one file after another, in the same memory.
type scan struct {
	pattern *Pattern
	around  int
	reader  *bufio.Reader
	buffer  []byte
}

// lines returns up to limit matches, or none if the file is binary.
func (s *scan) lines(ctx context.Context, name string, file io.Reader, limit int) (found []daemon.FoundLine) {
	scanner := bufio.NewScanner(s.decode(file))
	scanner.Buffer(s.buffer, maxLineBytes)
	var before []daemon.NearbyLine
	for number := 1; scanner.Scan(); number++ {
		line := scanner.Bytes()
		if bytes.IndexByte(line, 0) >= 0 || number%256 == 0 && ctx.Err() != nil {
			return nil
		}
		for i := len(found) - 1; i >= 0 && number-found[i].Line <= s.around; i-- {
			found[i].Context = append(found[i].Context, daemon.NearbyLine{Line: number, Content: excerpt(line, 0)})
		}
		if len(found) < limit {
			if at := s.pattern.index(line); at >= 0 {
				found = append(found, daemon.FoundLine{File: name, Line: number, Content: excerpt(line, at), Context: slices.Clone(before)})
			}
		}
		if s.around > 0 {
			before = append(before[max(len(before)-s.around+1, 0):], daemon.NearbyLine{Line: number, Content: excerpt(line, 0)})
		}
	}
	return found
}

// decode passes over a file that starts in ASCII, and so has no mark. Decoding all of Go's source took a fifth more processor time.
func (s *scan) decode(file io.Reader) io.Reader {
	s.reader.Reset(file)
	if start, err := s.reader.Peek(1); err == nil && start[0] < utf8.RuneSelf {
		return s.reader
	}
	return textfile.NewReader(s.reader)
}

// excerpt returns the line, or the part of a long one that lies around the offset.
func excerpt(line []byte, at int) string {
	if len(line) <= shownBytes {
		return strings.ToValidUTF8(string(line), "\uFFFD")
	}
	start := min(max(at-shownBytes/4, 0), len(line)-shownBytes)
	text := strings.ToValidUTF8(string(line[start:start+shownBytes]), "")
	if start > 0 {
		text = "…" + text
	}
	if start+shownBytes < len(line) {
		text += "…"
	}
	return text
}
