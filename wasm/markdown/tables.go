package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"outrigger/shared/lazy"
)

var (
	hiddenPipesKey = parser.NewContextKey()
	tableRule      = lazy.Regexp(`^[\s|:]*-[\s|:-]*$`)
	bracketed      = lazy.Regexp(`\[[^\[\]]*\]`)
)

// cellKeeper has goldmark find a table's cells in a copy of the source, without the pipes that belong to a cell's content.
// The copy has the same offsets, so the cells are then read from the source itself.
type cellKeeper struct{ tables parser.ParagraphTransformer }

func (k cellKeeper) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines := paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	rule := slices.IndexFunc(lines, func(line text.Segment) bool {
		written := line.Value(reader.Source())
		return bytes.ContainsRune(written, '|') && tableRule().Match(written)
	})
	if rule < 1 {
		return
	}
	source := context.ComputeIfAbsent(hiddenPipesKey, func() any { return bytes.Clone(reader.Source()) }).([]byte)
	rowAt := func(at int) []byte {
		row := bytes.TrimSpace(source[lines[at].Start:lines[at].Stop])
		return bytes.TrimSuffix(bytes.TrimPrefix(row, []byte("|")), []byte("|"))
	}
	borders := len(pipesIn(rowAt(rule)))
	hideContent(rowAt(rule-1), borders)
	for at := rule + 1; at < len(lines); at++ {
		row := rowAt(at)
		hideContent(row, borders)
		// goldmark drops the cells that the header has no column for. They join the last one.
		if filled := bytes.TrimRight(row, "| \t"); len(pipesIn(filled)) > borders {
			hide(filled, pipesIn(filled)[borders:])
		}
	}
	k.tables.Transform(paragraph, text.NewReader(source), context)
}

// hideContent hides the pipes in code, formulas and brackets, the surest first, while the row has more than its borders.
func hideContent(row []byte, borders int) {
	spare := len(pipesIn(row)) - borders
	if spare <= 0 {
		return
	}
	var tight, spaced [][]byte
	spans := formulasIn(row)
	for _, found := range bracketed().FindAllIndex(row, -1) {
		spans = append(spans, row[found[0]:found[1]])
	}
	for _, span := range spans {
		if bytes.Contains(span, []byte(" | ")) {
			spaced = append(spaced, span)
		} else {
			tight = append(tight, span)
		}
	}
	for _, span := range slices.Concat(codeIn(row), tight, spaced) {
		if pipes := pipesIn(span); len(pipes) <= spare {
			hide(span, pipes)
			spare -= len(pipes)
		}
	}
}

func pipesIn(span []byte) (offsets []int) {
	for at, b := range span {
		if b == '|' && (at == 0 || span[at-1] != '\\') {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

func hide(span []byte, offsets []int) {
	for _, at := range offsets {
		span[at] = '!'
	}
}

var backticks = lazy.Regexp("`+")

func codeIn(row []byte) (spans [][]byte) {
	runs := backticks().FindAllIndex(row, -1)
	for at := 0; at < len(runs); at++ {
		open := runs[at]
		if later := slices.IndexFunc(runs[at+1:], func(run []int) bool { return run[1]-run[0] == open[1]-open[0] }); later >= 0 {
			at += later + 1
			spans = append(spans, row[open[0]:runs[at][1]])
		}
	}
	return spans
}

func formulasIn(row []byte) (spans [][]byte) {
	before := ' '
	for at := 0; at < len(row); at++ {
		if d, ok := opening(row[at:]); ok {
			rest := row[at+len(d.open):]
			if end, closes := d.next(rest); closes && d.encloses(before, rest[:end], rest[end+len(d.close):]) {
				spans = append(spans, rest[:end])
				at += len(d.open) + end + len(d.close) - 1
			}
		}
		before = rune(row[at])
	}
	return spans
}

// inCell returns a cell's formula. TeX's \| is a norm's double bar and comes in pairs, so one alone was escaped for the table.
func inCell(tex []byte) []byte {
	if bytes.Count(tex, []byte(`\|`))%2 == 0 {
		return tex
	}
	return bytes.ReplaceAll(tex, []byte(`\|`), []byte("|"))
}
