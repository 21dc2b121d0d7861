package main

import (
	"fmt"
	"strings"

	"outrigger/shared/catalog"
)

const docsIntro = `<!-- Generated from shared/catalog by npm run generate. Do not edit. -->

# Tools

Core tools are offered in every request. The others are offered when a request calls for them, or when the model
loads them with ` + "`find_tools`" + `. A tool that is called without being offered still runs.

A tool that works on a page takes ` + "`tabId`" + `, and defaults to the tab that the chat works in. It names an element
by ` + "`ref`" + ` (a number from an earlier reply), by visible ` + "`text`" + ` or by CSS ` + "`selector`" + `.
Parameters in *italics* work but are left out of the schema to save tokens; those in **bold** are required. Other
parameters are ignored. The [gate](reference/security.md#the-gate) decides from a call's effect whether to ask.
`

func toolDocs() string {
	var out strings.Builder
	out.WriteString(docsIntro)
	for _, category := range catalog.Categories {
		var rows []string
		for _, tool := range catalog.Builtin {
			if tool.Category == category.ID && !tool.ScriptOnly {
				rows = append(rows, toolRow(tool))
			}
		}
		if rows != nil {
			fmt.Fprintf(&out, "\n## %s\n\n| Tool | What it does | Parameters | Effect |\n|---|---|---|---|\n%s", category.Label.En, strings.Join(rows, ""))
		}
	}
	return out.String()
}

func toolRow(tool *catalog.Tool) string {
	name := "`" + tool.Name + "`"
	if tool.Core {
		name += " (core)"
	}
	switch {
	case tool.ForResearch():
		name += " ([deep research](guide/research.md) only)"
	case tool.ForWorkflows():
		name += " ([workflows](guide/workflows.md) only)"
	case tool.DrivenOnly:
		name += " ([outside agents](reference/mcp.md#lending-the-browser) only)"
	}
	effects := []string{effectDoc(tool.Rule)}
	for _, c := range tool.Cases {
		if effect := effectDoc(c.Rule); effect != effects[0] {
			effects = append(effects, strings.TrimSpace(c.Param+" "+strings.Join(c.Values, ", "))+": "+effect)
		}
	}
	return fmt.Sprintf("| %s | %s | %s | %s |\n", name, tool.Description, paramDocs(tool.Params), strings.Join(effects, "; "))
}

func effectDoc(rule catalog.Rule) string {
	effect := string(rule.Effect)
	if rule.OrdinaryOnOwnTab {
		effect += " unless the chat opened the tab"
	}
	if rule.Resource != "" {
		effect += " (" + string(rule.Resource) + ")"
	}
	return effect
}

func paramDocs(params []catalog.Param) string {
	docs := make([]string, len(params))
	for i, param := range params {
		doc := param.Name
		switch {
		case param.Required:
			doc = "**" + doc + "**"
		case param.Unlisted:
			doc = "*" + doc + "*"
		}
		if param.Item != nil {
			doc += "[]"
			param.Enum, param.Fields = param.Item.Enum, param.Item.Fields
		}
		if param.Enum != nil {
			doc += " (" + strings.Join(param.Enum, ", ") + ")"
		}
		if param.Fields != nil {
			doc += " {" + paramDocs(param.Fields) + "}"
		}
		if param.Doc != "" {
			doc += " (" + param.Doc + ")"
		}
		docs[i] = doc
	}
	return strings.Join(docs, ", ")
}
