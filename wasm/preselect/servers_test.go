package preselect_test

import (
	"slices"
	"strings"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/daemon"
	"outrigger/wasm/preselect"
)

// withServer adds a server whose tools' own words say nothing of its name.
func withServer(name string) catalog.Catalog {
	var declared []daemon.MCPTool
	for tool := range strings.FieldsSeq("read_entry write_entry move_entry tally_entries prune_entries seal_entry stamp_entry fold_entry") {
		declared = append(declared, daemon.MCPTool{
			ServerID: "x1", ServerName: name, Name: tool, Description: strings.Repeat("As its title says. ", 20), InputSchema: []byte(`{"type":"object"}`),
		})
	}
	return slices.Concat(catalog.Builtin, catalog.OfServers(declared))
}

func hasServerTool(tools []*catalog.Tool) bool {
	return slices.ContainsFunc(tools, func(tool *catalog.Tool) bool { return tool.Foreign != nil })
}

func TestAServerIsFoundByItsNameWhateverElseThatMeans(t *testing.T) {
	names := strings.Fields("notes Notes-MCP memory files time fetch search browser everything this cookies 笔记 记忆 截图 我的资料")
	for _, tool := range catalog.Builtin {
		// Each tool's first keyword, which is English, and its last, which is Chinese.
		if words := strings.FieldsFunc(tool.Keywords, func(r rune) bool { return strings.ContainsRune(", /", r) }); len(words) > 0 {
			names = append(names, words[0], words[len(words)-1])
		}
	}
	for _, name := range names {
		tools := withServer(name)
		for _, request := range []string{"use my " + name + " server", "用" + name + "服务器看看"} {
			if !hasServerTool(preselect.Suggest(tools, request)) {
				t.Errorf("%q is not offered the server", request)
			}
		}
		if !hasServerTool(preselect.Search(tools, name, 4)) {
			t.Errorf("%q does not find the server", name)
		}
	}
}

func TestAServerIsOfferedOnlyWhenItIsMeant(t *testing.T) {
	for _, each := range []struct {
		server, request string
		offered         bool
	}{
		{"notes", "用我的笔记服务器", true}, {"笔记", "Use the notes server", true}, {"mcp-server-time", "Ask the time server", true},
		{"Team Wiki", "use team wiki for this", true}, {"notes", "通过 notes 看一下", true},
		{"notes", "This is not the server that I meant", false}, {"notes", "Do not use that", false}, {"time", "What time does the shop open?", false},
	} {
		if got := hasServerTool(preselect.Suggest(withServer(each.server), each.request)); got != each.offered {
			t.Errorf("%q is offered the server %s: %v", each.request, each.server, got)
		}
	}
}

func TestANamedServerLeavesRoomForOurOwnTools(t *testing.T) {
	added := namesOf(preselect.Suggest(withServer("notes"), "Take a screenshot, then use my notes server to stamp it"))
	if !slices.Contains(added, "capture_page") || !slices.Contains(added, "mcp_x1_stamp_entry") {
		t.Errorf("it adds %v", added)
	}
	if found := namesOf(preselect.Search(withServer("cookies"), "cookies", 4)); !slices.Contains(found, "manage_cookies") {
		t.Errorf("it finds %v", found)
	}
}

func TestARequestThatRecursIsOfferedAProposalWhateverElseItNeeds(t *testing.T) {
	for _, request := range []string{
		"Each Friday at 5pm, export the orders", "Every morning, take a screenshot, download the table as CSV and upload the file",
		"每周五下午五点导出订单表格",
	} {
		if added := namesOf(preselect.Suggest(catalog.Builtin, request)); !slices.Contains(added, catalog.ProposeAutomation) {
			t.Errorf("%q adds %v", request, added)
		}
	}
}
