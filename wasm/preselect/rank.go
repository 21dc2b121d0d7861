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
	matches := slices.DeleteFunc(q.rank(tools), func(m match) bool { return m.tool.Name == catalog.FindTools })
	var found []*catalog.Tool
	for _, m := range matches {
		if m.keywords > 0 || m.score >= foundShare*matches[0].score && (q.named == nil || m.telling) {
			found = append(found, m.tool)
		}
	}
	found = merge(q.named, found, q.ofServers(tools, matches, false))
	return found[:min(len(found), max(limit, len(q.named)))]
}

func findable(tools catalog.Catalog) catalog.Catalog {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return tool.ScriptOnly })
}

// Suggest returns the tools, beyond the core ones, to offer with a request, best first. It wants clear
// evidence for each: an addition voids the provider's cache, while a miss costs one call of find_tools.
func Suggest(tools catalog.Catalog, request string) []*catalog.Tool {
	tools = findable(tools)
	q := readQuery(tools, request)
	var wanted []*catalog.Tool
	matches, best := q.rank(tools), 0.0
	for _, m := range matches {
		if m.keywords == 0 && m.telling {
			best = max(best, m.score)
		}
		if !m.tool.Core && (m.keywords > 0 || m.telling && m.score >= suggestedShare*best) {
			wanted = append(wanted, m.tool)
		}
	}
	// Without any other tool, a model looks for it. Without this one, it does the task once and stops.
	if i := slices.IndexFunc(wanted, func(tool *catalog.Tool) bool { return tool.Name == catalog.ProposeAutomation }); i > 0 {
		wanted = slices.Concat(wanted[i:i+1], wanted[:i], wanted[i+1:])
	}
	left := allowance
	return slices.DeleteFunc(merge(q.named, wanted, q.ofServers(tools, matches, true)), func(tool *catalog.Tool) bool {
		size := envelope + len(tool.Name) + len(tool.Description) + len(tool.Schema())
		if tool.Core || size > left {
			return true
		}
		left -= size
		return false
	})
}
