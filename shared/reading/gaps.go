// Package reading is the Go side of what the readers in extension/documents answer with.
package reading

import (
	"fmt"
	"strings"
)

// Gap is something in a file that its text lacks. extension/documents/reading.ts lists the kinds.
type Gap struct {
	Kind  string   `json:"kind"`
	Count int      `json:"count,omitempty"`
	Pages []int    `json:"pages,omitempty"`
	Names []string `json:"names,omitempty"`
}

var gapWords = map[string]string{
	"scans":        "scanned pages",
	"pictures":     "pictures",
	"charts":       "charts",
	"objects":      "embedded objects",
	"numbers":      "numbers of lists or notes as they are shown",
	"uncalculated": "results of formulas",
	"attachments":  "attached files",
	"damaged":      "damaged parts",
}

// Note tells a model of a file's gaps even if their marks are on a later page. Names are outside text, so it only counts.
func Note(gaps []Gap) string {
	var lacking []string
	for _, gap := range gaps {
		if words, known := gapWords[gap.Kind]; known {
			lacking = append(lacking, fmt.Sprintf("%s (%d)", words, gap.Count+len(gap.Pages)+len(gap.Names)))
		}
	}
	if lacking == nil {
		return ""
	}
	return "The file's text lacks: " + strings.Join(lacking, ", ") + "."
}
