package catalog

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/daemon"
)

func TestForeignNamesAreAcceptedDistinctAndIndependentOfOrder(t *testing.T) {
	accepted := regexp.MustCompile(`^[a-z][a-zA-Z0-9_-]{0,63}$`)
	tool := rapid.Custom(func(t *rapid.T) daemon.MCPTool {
		return daemon.MCPTool{ServerID: rapid.StringMatching(`a(_b)?`).Draw(t, "server"), Name: rapid.StringMatching(`(b_)?(x{70})?[c./_ 搜]{0,2}`).Draw(t, "name")}
	})
	rapid.Check(t, func(t *rapid.T) {
		declared := rapid.SliceOfDistinct(tool, func(each daemon.MCPTool) string { return each.ServerID + " " + each.Name }).Draw(t, "tools")
		tools := OfServers(declared)
		slices.Reverse(declared)
		reversed := OfServers(declared)
		for i, each := range tools {
			if !accepted.MatchString(each.Name) || tools.Find(each.Name) != each || reversed[len(tools)-1-i].Name != each.Name {
				t.Fatalf("%q became %q", each.Foreign.Name, each.Name)
			}
		}
	})
	if i := slices.IndexFunc(Builtin, func(each *Tool) bool { return IsForeign(each.Name) }); i >= 0 {
		t.Fatalf("a foreign tool could take the name %s", Builtin[i].Name)
	}
}

func TestForeignSchemasAndArguments(t *testing.T) {
	declare := func(schema string) *Tool {
		return OfServers([]daemon.MCPTool{{InputSchema: json.RawMessage(schema)}})[0]
	}
	if got := string(declare("null").Schema()); got != `{"properties":{},"type":"object"}` {
		t.Errorf("no schema became %s", got)
	}
	tool := declare(`{"$schema":"x","required":["id"],"properties":{"id":{"type":"integer"}},"anyOf":[{"properties":{"tags":{"type":"array"},"zip":{"type":"string"}}}]}`)
	if got := string(tool.Schema()); got != `{"properties":{"id":{"type":"integer"},"tags":{"items":{},"type":"array"},"zip":{"type":"string"}},"required":["id"],"type":"object"}` {
		t.Errorf("the schema became %s", got)
	}
	for given, want := range map[string]string{
		`{"id":"9007199254740993","tags":"[1]","zip":"01234","tabId":2}`: `{"input":{"id":9007199254740993,"tabId":2,"tags":[1],"zip":"01234"}} <nil>`,
		``:    `null "id" is required`,
		`[1]`: `null the arguments are not a valid JSON object`,
	} {
		args, err := tool.Check(given)
		if got := fmt.Sprint(spelt(args), " ", err); got != want {
			t.Errorf("%s gave %s", given, got)
		}
	}
}
