package mcpserver

import (
	"slices"
	"strings"
	"testing"

	"outrigger/shared/catalog"
)

func TestOnlyToolsThatCannotChangeAnythingAreMarkedReadOnly(t *testing.T) {
	_, _, reply := start(t).post("/mcp?tools=all", list)
	var reads []string
	for _, tool := range reply.Get("result.tools").Array() {
		if hints := tool.Get("annotations"); hints.Get("readOnlyHint").Bool() {
			reads = append(reads, tool.Get("name").Str)
		} else if !hints.Get("destructiveHint").Bool() {
			t.Errorf("%s is marked %s", tool.Get("name"), hints)
		}
	}
	for name := range strings.FieldsSeq("browser_get_dom browser_screenshot browser_wait browser_scroll request_human_input list_tabs") {
		if !slices.Contains(reads, name) {
			t.Errorf("%s is not marked as a read", name)
		}
	}
	for name := range strings.FieldsSeq("browser_tool browser_run_task run_script browser_navigate browser_click fetch_url capture_page extract_data") {
		if slices.Contains(reads, name) {
			t.Errorf("%s is marked as a read", name)
		}
	}
	// An alias is judged without its tools' cases, so none may be within its reach.
	for _, alias := range catalog.Offered() {
		for _, param := range alias.Params {
			for _, call := range callsOf(alias) {
				if alias.OnlyReads() && slices.ContainsFunc(call.Cases, func(c catalog.Case) bool { return c.Param == param.Name }) {
					t.Errorf("%s of %s picks a case of %s", param.Name, alias.Name, call.Name)
				}
			}
		}
	}
}

func callsOf(alias *catalog.Tool) (tools []*catalog.Tool) {
	for _, args := range []string{`{}`, `{"format":"html"}`, `{"format":"controls"}`, `{"condition":"element_visible"}`, `{"reason":"a","question":"b"}`} {
		calls, _ := catalog.Translate(alias.Name, args) // some do not fit
		for _, call := range calls {
			tools = append(tools, catalog.Builtin.Find(call.Tool))
		}
	}
	return tools
}
