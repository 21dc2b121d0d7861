package markdown

import "strings"

const (
	maxBytes = 1 << 20
	// goldmark looks for the end of each link as far as the end of its line.
	maxLinksInLine = 500
	// It also pads each row of a table to the header's width, so a few kilobytes can make millions of cells.
	maxCells = 200_000
)

// TooLong reports whether a text is shown as it is, whatever it holds.
func TooLong(source string) bool { return len(source) > maxBytes }

// tooCostly reports whether parsing would take far more time or memory than any real answer does.
func tooCostly(source string) bool {
	if TooLong(source) {
		return true
	}
	cells, width := 0, 0
	for line := range strings.Lines(source) {
		if strings.Trim(line, " \t\r\n") == "" {
			width = 0
		} else if strings.Trim(line, "|-: >\t\r\n") == "" {
			width = max(width, strings.Count(line, "|"))
		}
		if cells += width; cells > maxCells || strings.Count(line, "](") > maxLinksInLine {
			return true
		}
	}
	return false
}
