package responders

import (
	_ "embed"
	"net/http"
	"strings"
	"text/template"

	"github.com/tidwall/gjson"

	"outrigger/agentd/browsers"
	"outrigger/shared/catalog"
)

//go:embed skill.md.tmpl
var skillText string

var skill = template.Must(template.New("SKILL.md").Funcs(template.FuncMap{"params": paramsOf}).Parse(skillText))

// paramsOf writes a tool's parameters on one line, marking the optional ones.
func paramsOf(tool *catalog.Tool) string {
	return shapeOf(gjson.ParseBytes(tool.Schema()))
}

func shapeOf(schema gjson.Result) string {
	var parts []string
	switch {
	case schema.Get("enum").Exists():
		for _, value := range schema.Get("enum").Array() {
			parts = append(parts, value.Raw)
		}
		return strings.Join(parts, "|")
	case schema.Get("items").Exists():
		return "[" + shapeOf(schema.Get("items")) + "]"
	case schema.Get("type").Str != "object":
		return schema.Get("type").Str
	}
	for name, property := range schema.Get("properties").ForEach {
		mark := "?"
		if strings.Contains(schema.Get("required").Raw, name.Raw) {
			mark = ""
		}
		parts = append(parts, name.Str+mark+": "+shapeOf(property))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func serveSkill(hub *browsers.Hub) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Type", "text/markdown; charset=utf-8")
		return skill.Execute(w, map[string]any{
			"Host": r.Host, "Tools": hub.Present(catalog.Offered()), "OnRequest": hub.Present(catalog.OnRequest()), "More": catalog.MoreTools,
		})
	}
}
