package preselect

import (
	"cmp"
	"slices"
	"strings"

	"outrigger/shared/catalog"
)

// leadingServerTools is how many of a named server's tools go before the other matches, but for the best.
const leadingServerTools = 2

var (
	// A name may be an everyday word, so a request means the server only with one of these before or after it.
	cuesBefore = strings.Fields("use use-my use-the use-our via via-my via-the ask-my ask-the mcp server server-named server-called 用 通过 用我的 服务器")
	cuesAfter  = strings.Fields("server mcp tool connector 服务器 服务 工具 的工具 这个服务器")
)

// spellings returns the ways to say a server's name, as keywords: whole, without "MCP" and "server", and in the other language.
func spellings(name string) (said []string) {
	var words []string
	for word := range runs(strings.ToLower(name)) {
		words = append(words, word)
	}
	said = append(said, strings.Join(words, "-"))
	words = slices.DeleteFunc(words, func(word string) bool { return word == "mcp" || word == "server" })
	short := strings.TrimSuffix(strings.TrimSuffix(strings.Join(words, "-"), "服务器"), "服务")
	said = append(said, short)
	for line := range strings.Lines(nounGroups) {
		if group := strings.Fields(line); slices.ContainsFunc(group, func(word string) bool { return stem(word) == stem(short) }) {
			said = append(said, slices.DeleteFunc(group, func(word string) bool { return startsInChinese(word) == startsInChinese(short) })...)
		}
	}
	return slices.DeleteFunc(said, func(spelling string) bool { return spelling == "" })
}

func startsInChinese(word string) bool { return strings.IndexFunc(word, isHan) == 0 }

// mentions reports whether the query holds a server's name, and with cued, whether it holds it as that of a server.
func (q query) mentions(name string, cued bool) bool {
	// Runs of Chinese join up, so that a cue and a name are found whether or not a space parts them.
	inRow := func(words string) bool {
		phrase := strings.ReplaceAll(spaced(words), "\n", "")
		return slices.ContainsFunc(q.sentences, func(sentence string) bool { return strings.Contains(strings.ReplaceAll(sentence, "\n", ""), phrase) })
	}
	return slices.ContainsFunc(spellings(name), func(said string) bool {
		return inRow(said) && (!cued ||
			slices.ContainsFunc(cuesBefore, func(cue string) bool { return inRow(cue + " " + said) }) ||
			slices.ContainsFunc(cuesAfter, func(cue string) bool { return inRow(said + " " + cue) }))
	})
}

// ofServers returns the tools of the servers that the query mentions, the best matches first. Their names are the user's own
// words, so they count whatever else they mean.
func (q query) ofServers(tools catalog.Catalog, matches []match, cued bool) (theirs catalog.Catalog) {
	mentioned := map[string]bool{}
	for _, tool := range tools {
		if tool.Foreign == nil || tool.Foreign.ServerID == "" {
			continue
		}
		id := tool.Foreign.ServerID
		if _, known := mentioned[id]; !known {
			mentioned[id] = q.mentions(tool.Foreign.ServerName, cued) || q.mentions(id, cued)
		}
		if mentioned[id] {
			theirs = append(theirs, tool)
		}
	}
	scores := map[*catalog.Tool]float64{}
	for _, m := range matches {
		scores[m.tool] = m.score
	}
	slices.SortStableFunc(theirs, func(a, b *catalog.Tool) int { return cmp.Compare(scores[b], scores[a]) })
	return theirs
}

// OfNamedServers returns the tools of the MCP servers whose names the query holds.
func OfNamedServers(tools catalog.Catalog, query string) catalog.Catalog {
	return readQuery(tools, query).ofServers(tools, nil, false)
}

// merge puts a named server's tools among the other matches, so that neither crowds the other out.
func merge(named, matched, ofServers []*catalog.Tool) (merged []*catalog.Tool) {
	seen := map[*catalog.Tool]bool{}
	for _, tool := range slices.Concat(named, matched[:min(1, len(matched))], ofServers[:min(leadingServerTools, len(ofServers))], matched, ofServers) {
		if !seen[tool] {
			merged, seen[tool] = append(merged, tool), true
		}
	}
	return merged
}
