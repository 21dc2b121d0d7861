package documents

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pdfPage is a page of what pdftotext -bbox-layout writes. Its lines are in the order of reading, which for a table
// is a column at a time.
type pdfPage struct {
	Lines []struct {
		Words []word `xml:"word"`
	} `xml:"flow>block>line"`
}

// word is also a phrase: the words of a line, or of a cell in it.
type word struct {
	Text   string  `xml:",chardata"`
	Left   float64 `xml:"xMin,attr"`
	Right  float64 `xml:"xMax,attr"`
	Top    float64 `xml:"yMin,attr"`
	Bottom float64 `xml:"yMax,attr"`
}

func (w *word) height() float64       { return w.Bottom - w.Top }
func (w *word) middle() float64       { return (w.Top + w.Bottom) / 2 }
func (w *word) touches(to *word) bool { return min(w.Right, to.Right)-max(w.Left, to.Left) > 0.5 }

var (
	raised  = strings.NewReplacer(strings.Split("0⁰1¹2²3³4⁴5⁵6⁶7⁷8⁸9⁹+⁺-⁻−⁻", "")...)
	lowered = strings.NewReplacer(strings.Split("0₀1₁2₂3₃4₄5₅6₆7₇8₈9₉+₊-₋−₋", "")...)
	figure  = regexp.MustCompile(`^\PL*\d\PL*$`)
)

// phrases cuts the page's lines at each gap that is too wide for a space.
func (p pdfPage) phrases() (all []*word) {
	var base word
	for _, line := range p.Lines {
		for i, next := range line.Words {
			size, gap := base.height(), math.Inf(1)
			if len(all) > 0 && math.Abs(next.middle()-base.middle()) < 0.7*size {
				gap = next.Left - all[len(all)-1].Right
			}
			isScript := gap < 0.25*size && next.height() < 0.92*size && math.Abs(next.middle()-base.middle()) > 0.1*size
			if gap > 0.7*size && figure.MatchString(next.Text+base.Text[max(len(base.Text)-1, 0):]) || gap > 2*size || gap < -size/2 || i == 0 && gap > 0.4*size {
				all, base = append(all, &next), next
				continue
			}
			phrase := all[len(all)-1]
			switch {
			case !isScript:
				base = next
			case next.middle() < base.middle():
				next.Text = raised.Replace(next.Text)
			default:
				next.Text = lowered.Replace(next.Text)
			}
			if gap > 0.1*size {
				phrase.Text += " "
			}
			phrase.Text, phrase.Right = phrase.Text+next.Text, next.Right
		}
	}
	return all
}

func (w *word) isProse() bool {
	first, _ := utf8.DecodeRuneInString(w.Text)
	return w.Right-w.Left > 7*w.height() && (strings.Count(w.Text, " ") > 2 || unicode.Is(unicode.Han, first))
}

// tablesOf returns the stretches of rows that have cells. Prose beside prose is two columns, and no table.
func tablesOf(phrases []*word) (tables [][][]*word) {
	var rows [][]*word
	for _, phrase := range slices.SortedStableFunc(slices.Values(phrases), func(a, b *word) int { return cmp.Compare(a.middle(), b.middle()) }) {
		if last := len(rows) - 1; last >= 0 && phrase.middle()-rows[last][0].middle() < 0.3*phrase.height() {
			rows[last] = append(rows[last], phrase)
		} else {
			rows = append(rows, []*word{phrase})
		}
	}
	var open [][]*word
	for _, row := range append(rows, nil) {
		slices.SortFunc(row, func(a, b *word) int { return cmp.Compare(a.Left, b.Left) })
		hasCells := len(row) > 1 && slices.ContainsFunc(row, func(cell *word) bool { return !cell.isProse() })
		if len(row) == 2 && (row[0].isProse() || row[1].isProse()) {
			hasCells = figure.MatchString(row[0].Text) || figure.MatchString(row[1].Text)
		}
		if len(open) > 0 && (row == nil || !goesOn(open, row, hasCells)) {
			for len(open[len(open)-1]) == 1 && len(open) > 1 && open[len(open)-1][0].Left <= open[0][0].Right {
				open = open[:len(open)-1]
			}
			if hasFigures(open) {
				tables = append(tables, open)
			}
			open = nil
		}
		if hasCells || len(open) > 0 {
			open = append(open, row)
		}
	}
	return tables
}

// goesOn lets a table have a line that lies within one column, such as the rest of a wrapped cell.
func goesOn(table [][]*word, row []*word, hasCells bool) bool {
	above := table[len(table)-1][0]
	under := slices.DeleteFunc(slices.Clone(table[0]), func(head *word) bool { return !head.touches(row[0]) })
	return row[0].Top-above.Bottom < 2.5*above.height() && (hasCells || len(row) == 1 && len(under) < 2)
}

// hasFigures keeps out the short lines of two columns of prose, which Poppler already has in order.
func hasFigures(table [][]*word) bool {
	count := 0
	for _, row := range table {
		if len(row) > 2 || len(row) == 2 && (figure.MatchString(row[0].Text) || figure.MatchString(row[1].Text)) {
			count++
		}
	}
	return count > 1 && count > len(table)/4
}

// columnsOf takes narrow cells first, so that one which spans columns does not join them.
func columnsOf(table [][]*word) (columns []*word) {
	cells := slices.Concat(slices.DeleteFunc(slices.Clone(table), func(row []*word) bool { return len(row) == 1 })...)
	slices.SortFunc(cells, func(a, b *word) int { return cmp.Compare(a.Right-a.Left, b.Right-b.Left) })
	for _, cell := range cells {
		switch under := slices.DeleteFunc(slices.Clone(columns), func(column *word) bool { return !column.touches(cell) }); len(under) {
		case 0:
			columns = append(columns, &word{Left: cell.Left, Right: cell.Right})
		case 1:
			under[0].Left, under[0].Right = min(under[0].Left, cell.Left), max(under[0].Right, cell.Right)
		}
	}
	slices.SortFunc(columns, func(a, b *word) int { return cmp.Compare(a.Left, b.Left) })
	return columns
}

func tableText(table [][]*word) string {
	var text strings.Builder
	columns := columnsOf(table)
	for _, row := range table {
		cells := make([]string, len(columns))
		for _, cell := range row {
			at := slices.IndexFunc(columns, func(column *word) bool { return column.Right > cell.Left+0.5 })
			if at < 0 {
				at = len(columns) - 1
			}
			cells[at] = strings.TrimSpace(cells[at] + " " + strings.ReplaceAll(cell.Text, "|", `\|`))
		}
		text.WriteString("| " + strings.Join(cells, " | ") + " |\n")
	}
	return text.String()
}

// text writes each table whole, where Poppler has its first cell.
func (p pdfPage) text() string {
	phrases := p.phrases()
	tables, tableOf := tablesOf(phrases), map[*word]int{}
	for i, table := range tables {
		for _, cell := range slices.Concat(table...) {
			tableOf[cell] = i
		}
	}
	var text strings.Builder
	for _, phrase := range phrases {
		if i, isCell := tableOf[phrase]; !isCell {
			text.WriteString(phrase.Text + "\n")
		} else if tables[i] != nil {
			text.WriteString("\n" + tableText(tables[i]) + "\n")
			tables[i] = nil
		}
	}
	return text.String()
}

// needsPlainText is true of writing that runs leftward or on end, whose boxes Poppler gives as they are drawn.
func (p pdfPage) needsPlainText() bool {
	onEnd := 0
	for _, line := range p.Lines {
		for _, each := range line.Words {
			if strings.ContainsFunc(each.Text, func(r rune) bool { return unicode.In(r, unicode.Hebrew, unicode.Arabic) }) {
				return true
			}
		}
		if len(line.Words) > 0 && len(line.Words[0].Text) > 3 && line.Words[0].height() > 1.3*(line.Words[0].Right-line.Words[0].Left) {
			onEnd++
		}
	}
	return onEnd > len(p.Lines)/3
}
