package mcpclient

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/shared/daemon"
)

func TestConfigurationsAsUsersPasteThemReadAlike(t *testing.T) {
	const entry = `{"command":"npx","args":["-y","my server"],"env":{"PORT":"80"}}`
	want := []daemon.MCPServer{{ID: "notes", Name: "Notes", Enabled: true, Transport: daemon.OverStdio, Command: "npx", Args: []string{"-y", "my server"}, Env: map[string]string{"PORT": "80"}}}
	for _, text := range []string{
		`{"mcpServers":{"Notes":` + entry + `}}`,
		"\ufeff{\r\n// mine\r\n\"MCP_Servers\": {\"Notes\": " + entry + ", /* more */ },\r\n}",
		"Add this:\n```json\n{\"mcp\":{\"servers\":{\"Notes\":" + entry + "}}}\n```\n",
		`"mcpServers": {"Notes":` + entry + `}`,
		`"Notes":` + entry + `, // cut out`,
		`{"servers":[{"id":"notes","name":"Notes","enabled":true,"transport":"stdio","command":"npx","args":["-y","my server"],"env":{"PORT":80},"cwd":null,"url":"","headers":{}}]}`,
		`{"mcp":{"Notes":{"type":"local","command":["npx","-y","my server"],"environment":{"PORT":"80"}}}}`,
		`{"Name":"Notes","Command":" npx -y 'my server' ","Env":{"PORT":"80"}}`,
	} {
		if found, err := Read(text); err != nil || found.Notes != nil || !reflect.DeepEqual(found.Servers, want) {
			t.Errorf("%s\ngave %+v, %v", text, found, err)
		}
	}
}

func TestEntriesAreReadOrNamed(t *testing.T) {
	found, err := Read(`{"mcpServers":{
		"a":{"url":"https://example.com/mcp","headers":{"Authorization":"Bearer ${TOKEN}"}},
		"b":{"serverUrl":"https://example.com/sse?key=1","disabled":true},
		"地图":{"type":"streamable-http","url":"https://example.com/sse"},
		"socket":{"transport":"websocket","url":"ws://example.com"}, "bare":{"url":"example.com"}, "empty":{}, "A":{"command":"x"}}}`)
	var got []string
	for _, server := range found.Servers {
		got = append(got, fmt.Sprint(server.Name, " ", server.Transport, " ", server.Enabled, " ", plainID.MatchString(server.ID)))
	}
	if want := "a streamableHttp true true, b sse false true, 地图 streamableHttp true true"; err != nil || strings.Join(got, ", ") != want {
		t.Fatalf("got %q, %v", got, err)
	}
	for i, want := range []string{"${TOKEN}", `"websocket" is not supported`, "https://", "Enter the command", "same name"} {
		contains(t, found.Notes[i].En, want)
	}
	for text, want := range map[string]string{
		"{\n\"a\": {\n\"command\": \"C:\\node\\x.exe\"}}": "Line 3", `{“a”:1}`: "curly quotes", "": "not valid JSON",
		strings.Repeat("[", 1<<20): "not valid JSON", strings.Repeat(" ", daemon.MaxMCPConfigBytes+1): "over 4 MB",
		`{"servers":[` + strings.Repeat(`{},`, daemon.MaxMCPServers+1) + `]}`: "at most 50",
	} {
		_, err := Read(text)
		contains(t, fmt.Sprint(err), want)
	}
}

func TestStructuredContentIsAddedOnlyWhereItSaysMore(t *testing.T) {
	for given, want := range map[string]string{
		`{"content":[{"type":"text","text":"{\n \"b\": 2, \"a\": 1}"}],"structuredContent":{"a":1,"b":2}}`: "{\n \"b\": 2, \"a\": 1}",
		`{"content":[{"type":"text","text":"hello"}],"structuredContent":{"content":"hello"}}`:             "hello",
		`{"content":[{"type":"text","text":"1 found"}],"structuredContent":{"id":9007199254740993}}`:       "1 found\n{\"id\":9007199254740993}",
		`{"content":[{"type":"image","mimeType":"image/png","data":"AA=="},{"type":"audio","mimeType":"audio/wav","data":"AA=="},
			{"type":"resource","resource":{"uri":"n://1","text":"note"}}]}`: "[audio/wav, 1 bytes: not shown]\n[n://1]\nnote",
	} {
		var result mcp.CallToolResult
		if err := json.Unmarshal([]byte(given), &result); err != nil || resultOf(&result).Content != want {
			t.Errorf("%s gave %q, %v", given, resultOf(&result).Content, err)
		}
	}
}

func TestAnArgumentNeverStandsInForAMissingCommand(t *testing.T) {
	found, err := Read(`{"mcpServers":{"a":{"args":["-y","server"]}}}`)
	if err != nil || len(found.Servers) > 0 {
		t.Fatalf("got %+v, %v", found.Servers, err)
	}
	contains(t, found.Notes[0].En, "Enter the command")
}
