package workbook

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
)

// Text is the sheets as CSV, with marks in brackets for what CSV cannot say.
func Text(sheets []Sheet) string {
	var text strings.Builder
	for i, sheet := range sheets {
		hidden := ""
		if sheet.Hidden {
			hidden = ", hidden"
		}
		fmt.Fprintf(&text, "[Sheet %d of %d%s: %s]\n", i+1, len(sheets), hidden, sheet.Name)
		_ = csv.NewWriter(&text).WriteAll(sheet.marked()) // a Builder does not fail
		for _, box := range sheet.TextBoxes {
			fmt.Fprintf(&text, "[Text box: %s]\n", box)
		}
		if sheet.Pictures+sheet.Charts > 0 {
			fmt.Fprintf(&text, "[Not read: pictures (%d), charts (%d)]\n", sheet.Pictures, sheet.Charts)
		}
	}
	return text.String()
}

func (c Cell) marked() string {
	text := c.Text
	if c.Value != "" {
		text += " [=" + c.Value + "]"
	}
	if c.Value != "" && c.Text == "" {
		text += " [hidden by its format]"
	}
	if c.Link != "" && c.Link != c.Text {
		text += " <" + c.Link + ">"
	}
	if c.Struck {
		text = "~~" + text + "~~"
	}
	if c.Note != "" {
		text += " [Note: " + c.Note + "]"
	}
	return strings.TrimSpace(text)
}

func (s Sheet) marked() [][]string {
	lines := make([][]string, len(s.Rows))
	for row, cells := range s.Rows {
		for _, cell := range cells {
			lines[row] = append(lines[row], cell.marked())
		}
	}
	for _, merge := range s.Merges {
		s.markMerge(lines, merge)
	}
	for _, column := range s.HiddenColumns {
		if row := slices.IndexFunc(lines, func(line []string) bool { return column < len(line) && line[column] != "" }); row >= 0 {
			lines[row][column] += " [hidden column]"
		}
	}
	for _, row := range s.HiddenRows {
		lines[row][0] = strings.TrimSpace("[hidden row] " + lines[row][0])
	}
	return lines
}

func (s Sheet) markMerge(lines [][]string, merge Merge) {
	top, left := merge.Top, merge.Left
	if top < 0 || left < 0 || top >= len(s.Rows) || left >= len(s.Rows[top]) || lines[top][left] == "" {
		return
	}
	// An amount that was repeated would be summed twice.
	below := lines[top][left]
	if s.Rows[top][left].IsNumber {
		below = "[merged with the cell above]"
	}
	for row := top + 1; row <= min(merge.Bottom, len(lines)-1); row++ {
		if slices.ContainsFunc(s.Rows[row], func(cell Cell) bool { return cell.Text != "" }) {
			lines[row] = grown(lines[row], left+1)
			lines[row][left] = below
		}
	}
	if merge.Right > left {
		lines[top][left] += fmt.Sprintf(" [spans %d columns]", merge.Right-left+1)
	}
}
