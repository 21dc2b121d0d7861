// Package preselect picks the tools that a request is likely to need.
package preselect

import (
	"slices"
	"strings"
	"unicode"

	"outrigger/shared/catalog"
)

// Search returns up to limit tools that match a need or a name, best first.
func Search(tools catalog.Catalog, query string, limit int) []*catalog.Tool {
	words := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	scores := map[*catalog.Tool]int{}
	for _, tool := range tools {
		for _, word := range words {
			scores[tool] += 3*strings.Count(tool.Name, word) + min(strings.Count(strings.ToLower(tool.Description), word), 1)
		}
	}
	found := slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return scores[tool] == 0 })
	slices.SortStableFunc(found, func(a, b *catalog.Tool) int { return scores[b] - scores[a] })
	return found[:min(limit, len(found))]
}

// Suggest returns the tools, beyond the core ones, to offer with a request.
func Suggest(tools catalog.Catalog, request string) []*catalog.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return tool.Core || !strings.Contains(request, tool.Name) })
}
