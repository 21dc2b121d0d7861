// Package preselect picks what a request is likely to need: tools, and the page in view.
package preselect

import (
	"slices"

	"outrigger/shared/catalog"
)

const (
	// allowance is the bytes of declarations that one message may add: about 700 tokens.
	// Counting the tokens themselves would load the vocabulary on the way to a first request.
	allowance = 2800
	// envelope is the bytes that a request wraps round each tool.
	envelope = 80

	// A tool must score this share of the best one to be found, or to be suggested on its terms alone.
	foundShare     = 0.4
	suggestedShare = 0.75
)

// Search returns every tool that the query names, and up to limit in all that match its other words, best first.
func Search(tools catalog.Catalog, query string, limit int) []*catalog.Tool {
	tools = findable(tools)
	q := readQuery(tools, query)
	// The finder's own description lists every need.
	found, matches := q.named, slices.DeleteFunc(q.rank(tools), func(m match) bool { return m.tool.Name == catalog.FindTools })
	for _, m := range matches {
		if len(found) < limit && (m.keywords > 0 || m.score >= foundShare*matches[0].score && (q.named == nil || m.telling)) {
			found = append(found, m.tool)
		}
	}
	return found
}

func findable(tools catalog.Catalog) catalog.Catalog {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return tool.ScriptOnly })
}

// Suggest returns the tools, beyond the core ones, to offer with a request, best first. It wants clear
// evidence for each: an addition voids the provider's cache, while a miss costs one call of find_tools.
func Suggest(tools catalog.Catalog, request string) []*catalog.Tool {
	tools = findable(tools)
	q := readQuery(tools, request)
	wanted, best := q.named, 0.0
	for _, m := range q.rank(tools) {
		if m.keywords == 0 && m.telling {
			best = max(best, m.score)
		}
		if m.keywords > 0 || m.telling && m.score >= suggestedShare*best {
			wanted = append(wanted, m.tool)
		}
	}
	left := allowance
	return slices.DeleteFunc(wanted, func(tool *catalog.Tool) bool {
		size := envelope + len(tool.Name) + len(tool.Description) + len(tool.Schema())
		if tool.Core || size > left {
			return true
		}
		left -= size
		return false
	})
}
