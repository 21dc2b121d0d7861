package preselect_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/catalog"
)

// labelled is a line of testdata/preselect, whose README gives the format.
type labelled struct {
	language, text string
	needs          []string
}

func readRows(t testing.TB, name string) (rows [][]string) {
	content, err := os.ReadFile("../../testdata/preselect/" + name + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows
}

// readLabelled returns a part's requests, less those that need an MCP tool unless tools has some.
func readLabelled(t testing.TB, part string, tools catalog.Catalog) (requests []labelled) {
	for _, row := range readRows(t, part) {
		if strings.HasPrefix(row[1], "mcp_") && len(tools) == len(catalog.Builtin) {
			continue
		}
		needs := strings.Fields(strings.TrimPrefix(row[1], "-"))
		for _, name := range strings.Fields(strings.ReplaceAll(strings.Join(needs, " "), "|", " ")) {
			if tools.Find(name) == nil {
				t.Fatalf("%q is labelled with %s, which is no tool", row[2], name)
			}
		}
		requests = append(requests, labelled{row[0], row[2], needs})
	}
	return requests
}

func (l labelled) metBy(offered []string) bool {
	return !slices.ContainsFunc(l.needs, func(need string) bool {
		return !slices.ContainsFunc(strings.Split(need, "|"), func(name string) bool { return slices.Contains(offered, name) })
	})
}

// The descriptions take a thing, a service and the thing's fields.
var verbs = []struct{ name, en, zh string }{
	{"create", "Create a new %s in %s with the given %s. Returns its ID and URL.", "在%[2]s中创建%[1]s，可指定%[3]s，返回其 ID。"},
	{"get", "Get the details of one %s from %s by its ID, including %s.", "根据 ID 获取%[2]s%[1]s的详情，包括%[3]s。"},
	{"search", "Search for %ss in %s, or list them all. Filter by %s. Results are paginated.", "搜索或列出%[2]s中的%[1]s，可按%[3]s筛选，结果分页返回。"},
	{"update", "Update an existing %s in %s. Only the fields provided are changed: %s.", "更新%[2]s中已有的%[1]s，只修改传入的字段：%[3]s。"},
	{"delete", "Permanently delete a %s from %s, with its %s. This cannot be undone.", "永久删除%[2]s中的%[1]s及其%[3]s，无法撤销。"},
}

// withExtraTools adds 300 tools such as MCP servers register: wordy, alike, and with no keywords.
func withExtraTools(t testing.TB) catalog.Catalog {
	tools := slices.Clone(catalog.Builtin)
	for _, service := range readRows(t, "services") {
		for _, thing := range service[2:] {
			noun, fields, _ := strings.Cut(thing, ": ")
			for _, verb := range verbs {
				id, shown, format := noun, noun, verb.en
				if service[1][0] > '~' {
					id, shown, _ = strings.Cut(noun, " ")
					format = verb.zh
				}
				switch {
				case verb.name == "search":
					id += "s"
				case verb.name == "create" && (id == "message" || id == "email"):
					verb.name = "send"
					format = strings.NewReplacer("Create", "Send", "创建", "发送").Replace(format)
				}
				tool := &catalog.Tool{
					Name:        strings.ReplaceAll("mcp_"+service[0]+"_"+verb.name+"_"+id, " ", "_"),
					Description: fmt.Sprintf(format, shown, service[1], fields),
				}
				for i, field := range strings.Split(fields, ", ") {
					tool.Params = append(tool.Params, catalog.Param{Name: fmt.Sprint("field", i), Type: "string", Doc: shown + " " + field, Required: i == 0})
				}
				tools = append(tools, tool)
			}
		}
	}
	return tools
}
