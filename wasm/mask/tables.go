package mask

import "strings"

// tables finds the values in labelled columns of Markdown, CSV and tab-separated tables. It gathers a table's
// labelled columns first, so that its rows are read once.
type tables struct {
	text string
	// head and body are where the latest line with a label starts and ends.
	head, body int
	delimiter  byte
	columns    map[int]field
}

// maxHead bounds the first line of a table.
const maxHead = 4096

// column notes a label that ends at an offset, and reports whether it heads a column.
func (t *tables) column(end int, f field, found func(Span)) bool {
	if end > t.body {
		t.flush(found)
		inLine := func(c byte) bool { return c != '\n' }
		t.head, t.body = skipBack(t.text, end, inLine), skip(t.text, end, inLine)
	}
	if t.body-t.head > maxHead {
		return false
	}
	line, rows := t.text[t.head:t.body], t.text[min(t.body+1, len(t.text)):]
	row, _, _ := strings.Cut(rows, "\n")
	next := byteAt(t.text, skip(t.text, end, func(c byte) bool { return among(" *\"\r", c) }))
	for _, delimiter := range []string{"|", "\t", ",", ";"} {
		cells := strings.Count(line, delimiter)
		// Every line of a Markdown table has the same bars, and only its head has a rule below.
		if cells == 0 || next != delimiter[0] && next != '\n' || len(splitRow(row, delimiter[0])) != cells+1 || delimiter == "|" && !strings.Contains(row, "--") {
			continue
		}
		if t.columns == nil {
			t.columns = map[int]field{}
		}
		t.delimiter, t.columns[strings.Count(t.text[t.head:end], delimiter)] = delimiter[0], f
		return true
	}
	return false
}

// splitRow returns the offset of each cell.
func splitRow(row string, delimiter byte) []int {
	starts, quoted := []int{0}, false
	for i := range len(row) {
		if quoted = quoted != (row[i] == '"' && delimiter != '|'); row[i] == delimiter && !quoted && byteAt(row, i-1) != '\\' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// flush reads the rows under the latest head.
func (t *tables) flush(found func(Span)) {
	if t.columns == nil {
		return
	}
	width, at := strings.Count(t.text[t.head:t.body], string(t.delimiter))+1, t.body+1
	head := t.text[t.head:t.body]
	for row := range strings.Lines(t.text[at:]) {
		cells := splitRow(row, t.delimiter)
		if len(cells) != width || strings.TrimSuffix(row, "\n") == head {
			break
		}
		for column, f := range t.columns {
			from := skip(t.text, at+cells[column], func(c byte) bool { return among(" *\"`[", c) })
			if span, ok := valueAt(t.text, from, f, true); ok {
				found(span)
			}
		}
		at += len(row)
	}
	t.columns = nil
}
