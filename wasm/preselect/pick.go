package preselect

import (
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/wasm/llm"
)

// MaxPicked is the most tools that the light call picks. With no more than that enabled, it is not made.
const MaxPicked = 10

// PickPrompt asks a light call to choose from the tools. With mayAnswer, it may answer instead.
func PickPrompt(tools catalog.Catalog, mayAnswer bool) string {
	var prompt strings.Builder
	prompt.WriteString(`Pick the 5 to 10 tools that a browser agent needs for the user's request. Reply with JSON alone: {"tools":["name"]}`)
	if mayAnswer {
		prompt.WriteString("\n" + `If it is a simple question that needs no page and no tool, answer it in the user's language instead: {"answer":"Markdown"}`)
	}
	for _, tool := range tools {
		gist, _, _ := strings.Cut(tool.Description, ". ")
		prompt.WriteString("\n" + tool.Name + ": " + gist)
	}
	return prompt.String()
}

// ReadPick returns the tools that a reply names, in the catalog's order, or the answer that it gives instead.
func ReadPick(tools catalog.Catalog, reply string) (picked []*catalog.Tool, answer string) {
	object := llm.ObjectIn(reply)
	var names []string
	for _, name := range object.Get("tools").Array() {
		if tools.Find(name.String()) != nil && len(names) < MaxPicked {
			names = append(names, name.String())
		}
	}
	if names == nil {
		return nil, strings.TrimSpace(object.Get("answer").String())
	}
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return !slices.Contains(names, tool.Name) }), ""
}

// WithFinder adds the tool that loads those that a pick left out, if it is enabled.
func WithFinder(enabled catalog.Catalog, picked []*catalog.Tool) []*catalog.Tool {
	if finder := enabled.Find(catalog.FindTools); finder != nil {
		return append(picked, finder)
	}
	return picked
}
