package mask

import "strings"

// maxRow bounds the head of a table, and how far an open quote is followed.
const maxRow = 4096

// tables finds the values in labelled columns of Markdown, CSV and tab-separated tables. It gathers a table's
// labelled columns first, so that its rows are read once.
type tables struct {
	text string
	// head and body are where the latest line with a label starts and ends, and read is where the last table ended.
	head, body, read int
	delimiter        byte
	columns          map[int]field
}

func inLine(c byte) bool { return c != '\n' && c != '\r' }

// column notes a label that ends at an offset, and reports whether it heads a column.
func (t *tables) column(end int, f field, found func(Span)) bool {
	if end > t.body {
		t.flush(found)
		t.head, t.body = skipBack(t.text, end, inLine), skip(t.text, end, inLine)
	}
	if t.body-t.head > maxRow || t.head < t.read {
		return false
	}
	next := byteAt(t.text, skip(t.text, end, func(c byte) bool { return among(" *\"", c) }))
	for _, delimiter := range []byte("|\t,;") {
		if next != delimiter && inLine(next) {
			continue
		}
		heads, _ := t.row(t.head, delimiter)
		cells, rowEnd := t.row(t.body, delimiter)
		// Every line of a Markdown table has the same bars, and only its head has a rule below.
		if len(heads) < 2 || len(cells) != len(heads) || delimiter == '|' && !strings.Contains(t.text[t.body:rowEnd], "--") {
			continue
		}
		if t.columns == nil {
			t.columns = map[int]field{}
		}
		column := 0
		for column+1 < len(heads) && heads[column+1] <= end {
			column++
		}
		t.delimiter, t.columns[column] = delimiter, f
		return true
	}
	return false
}

// row returns where each cell of the next row that is not blank starts, and where the row ends.
func (t *tables) row(at int, delimiter byte) (cells []int, end int) {
	from := skip(t.text, at, func(c byte) bool { return c == ' ' || !inLine(c) })
	cells, quoted := []int{from}, false
	for end = from; end < len(t.text) && (inLine(t.text[end]) || quoted && end-from < maxRow); end++ {
		switch c := t.text[end]; {
		case c == '"' && delimiter != '|':
			quoted = !quoted
		case c == delimiter && !quoted && byteAt(t.text, end-1) != '\\':
			cells = append(cells, end+1)
		}
	}
	return cells, end
}

// flush reads the rows under the latest head, up to a line of another width or the head of another Markdown table.
func (t *tables) flush(found func(Span)) {
	if t.columns == nil {
		return
	}
	heads, _ := t.row(t.head, t.delimiter)
	for t.read = t.body; ; {
		cells, end := t.row(t.read, t.delimiter)
		if len(cells) != len(heads) || t.delimiter == '|' && strings.Count(t.text[t.read:cells[0]], "\n") > 1 {
			break
		}
		for column, f := range t.columns {
			from := skip(t.text, cells[column], func(c byte) bool { return among(" *\"`[", c) })
			if span, ok := valueAt(t.text, from, f, true); ok {
				found(span)
			}
		}
		t.read = end
	}
	t.columns = nil
}
