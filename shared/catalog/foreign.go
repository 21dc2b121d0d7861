package catalog

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
)

const (
	// ServerCategory, followed by a server's ID, is the category of its tools and the Resource that they need.
	ServerCategory = "mcp:"
	// PageCategory holds the tools that a page offers. The browser runs each of them under this name.
	PageCategory = "webmcp"
	// ForeignInput is the one entry of a foreign tool's Args. It keeps the tool's own names from meaning anything to the core.
	ForeignInput = "input"

	maxNameBytes     = 64
	descriptionRunes = 2000
)

// Foreign is what an MCP server or a page declared of a tool.
type Foreign struct {
	daemon.MCPTool
	// Site is the page's. It is empty for a server.
	Site string
	// schema is read on first use, as most tools are never offered.
	schema func() map[string]any
}

// Label is the tool's name for people.
func (f *Foreign) Label() string { return clip(cmp.Or(f.Title, f.Name), labelRunes) }

// IsForeign reports whether a name has the form of a server's or a page's tool.
func IsForeign(name string) bool {
	return strings.HasPrefix(name, "mcp_") || strings.HasPrefix(name, PageCategory+"_")
}

// OfServers returns the tools of MCP servers, each as mcp_<server>_<tool>.
func OfServers(declared []daemon.MCPTool) Catalog {
	tools := make(Catalog, len(declared))
	for i, each := range declared {
		tool := foreign(each, "mcp_"+each.ServerID+"_", i18n.T(each.ServerName, each.ServerName))
		tool.Category, tool.Place, tool.Description = ServerCategory+each.ServerID, InCore, "["+each.ServerName+"] "+tool.Description
		tool.Rule.Resource = Resource(tool.Category)
		tool.Rule.Hint = hintOf(each, tool.Rule.Resource.Scope())
		tools[i] = tool
	}
	return named(tools)
}

// OfPage returns the tools that a page on that site offers, each as webmcp_<tool>.
func OfPage(site string, declared []daemon.MCPTool) Catalog {
	tools := make(Catalog, len(declared))
	for i, each := range declared {
		tool := foreign(each, PageCategory+"_", i18n.T("Page tool", "页面工具"))
		tool.Category, tool.Place, tool.Foreign.Site, tool.Rule.OnTab = PageCategory, InBrowser, site, true
		tool.Rule.Hint = hintOf(each, site)
		tools[i] = tool
	}
	return named(tools)
}

func hintOf(declared daemon.MCPTool, owner string) *events.Need {
	if !declared.ReadOnly || declared.Destructive {
		return nil
	}
	return &events.Need{Kind: events.NeedHint, Scope: owner, From: declared.Name}
}

func foreign(declared daemon.MCPTool, prefix string, owner i18n.Text) *Tool {
	effect := Changes
	if declared.Destructive {
		effect = Sensitive
	}
	source := &Foreign{MCPTool: declared, schema: sync.OnceValue(func() map[string]any { return portable(declared.InputSchema) })}
	return &Tool{
		Name: prefix + declared.Name, Description: clip(strings.TrimSpace(cmp.Or(declared.Description, source.Label())), descriptionRunes), InOrder: true,
		Rule:    Rule{Label: i18n.T("%s: %s", "%s：%s").With(owner, source.Label()), Effect: effect, Sends: true, Shows: []string{ForeignInput}},
		Foreign: source,
	}
}

var outsideName = lazy.Regexp(`[^\w-]+`)

// named makes the names ones that every provider accepts. A name that must change, or that two tools
// share, ends in a hash of the tool's own, so that it is the same whatever the order of the list.
func named(tools Catalog) Catalog {
	uses := map[string]int{}
	for _, tool := range tools {
		uses[tool.Name]++
	}
	for _, tool := range tools {
		if plain := outsideName().ReplaceAllString(tool.Name, "_"); plain != tool.Name || len(plain) > maxNameBytes || uses[tool.Name] > 1 {
			sum := sha256.Sum256([]byte(tool.Foreign.ServerID + "\x00" + tool.Foreign.Name))
			tool.Name = fmt.Sprintf("%.*s_%.4x", maxNameBytes-9, plain, sum)
		}
	}
	return tools
}

// check keeps every argument as it was given, digit for digit, and unquotes those that cannot be text.
// The rest of the schema is for the tool's owner to enforce.
func (f *Foreign) check(raw string) (Args, error) {
	given := map[string]any{}
	if raw = strings.TrimSpace(raw); raw != "" && raw != "null" && decode(raw, &given) != nil {
		return nil, errors.New("the arguments are not a valid JSON object")
	}
	properties, _ := f.schema()["properties"].(map[string]any)
	for name, value := range given {
		property, _ := properties[name].(map[string]any)
		kind, _ := property["type"].(string)
		var unquoted any
		if quoted, ok := value.(string); ok && kind != "" && kind != "string" && decode(quoted, &unquoted) == nil {
			given[name] = unquoted
		}
	}
	required, _ := f.schema()["required"].([]any)
	for _, name := range required {
		if _, ok := given[fmt.Sprint(name)]; !ok {
			return nil, fmt.Errorf("%.100q is required", fmt.Sprint(name))
		}
	}
	return Args{ForeignInput: given}, nil
}

func decode(text string, into any) error {
	if !json.Valid([]byte(text)) {
		return errors.New("not JSON")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}
