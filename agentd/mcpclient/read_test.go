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
		`{"inputs":[],"servers":{"Notes":{"type":"stdio",` + entry[1:] + `,},}`,
		`{"theme":"One Dark","context_servers":{"Notes":{"source":"custom",` + entry[1:] + `}}`,
		`"context_servers":{"Notes":{"command":{"path":"npx","args":["-y","my server"],"env":{"PORT":"80"}},"settings":{}}},`,
		"{\n/// The name of your MCP server\n\"Notes\":{\"command\":{\"path\":\"npx\"," + entry[len(`{"command":"npx",`):] + "}},",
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
		"{\n\"a\": {\n\"command\": \"C:\\node\\x.exe\"}}": "Line 3", `{“a”:1}`: "curly quotes", "": "not valid JSON", "[mcp_servers.notes]\ncommand = \"npx\"": "TOML",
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

func TestABareEntryIsNamedAfterWhatItRuns(t *testing.T) {
	for entry, want := range map[string]string{
		`{"command":"npx","args":["-y","@modelcontextprotocol/server-filesystem","/home/me"]},`:     "filesystem",
		`"command": "/usr/local/bin/npx", "args": ["@playwright/mcp@latest"]`:                       "playwright",
		`{"command":"uvx mcp-server-time --local-timezone UTC"}`:                                    "time",
		`{"command":"docker","args":["run","-i","-e","KEY","ghcr.io/github/github-mcp-server:v1"]}`: "github",
		`{"command":"node","args":["C:\\My tools\\weather\\dist\\index.js"]}`:                       "weather",
		`{"type":"http","url":"https://mcp.linear.app/mcp"}`:                                        "linear",
		`{"url":"http://127.0.0.1:3000/mcp"}`:                                                       "server",
	} {
		if found, err := Read(entry); err != nil || len(found.Servers) != 1 || found.Servers[0].Name != want {
			t.Errorf("%s gave %+v, %v", entry, found, err)
		}
	}
}

func TestEditorsInputsAndClientsAreRead(t *testing.T) {
	const text = `{"inputs":[{"id":"key","description":"API key","password":true},{"id":"host","default":"a.example"},{"id":"unused"}],
		"servers":{"a":{"url":"https://${input:host}/mcp","headers":{"X-Key":"${input:key}"},"oauth":{"clientId":"one"}},
		"b":{"url":"${BASE:-https://b.example}/mcp","auth":{"CLIENT_ID":"two","CLIENT_SECRET":"${input:key}","scopes":["x","y"]}},
		"c":{"command":"c","args":["${workspaceFolder}"],"envFile":".env"}, "d":{"source":"extension","settings":{}}}}`
	found, err := readFilled(text, map[string]string{"${input:key}": `"k"\1`})
	wantInputs := []daemon.MCPInput{
		{Placeholder: "${input:host}", Default: "a.example"}, {Placeholder: "${input:key}", Description: "API key", Secret: true},
		{Placeholder: "${BASE:-https://b.example}", Default: "https://b.example"}, {Placeholder: "${workspaceFolder}"},
	}
	if err != nil || !reflect.DeepEqual(found.Inputs, wantInputs) {
		t.Fatalf("got %+v, %v", found.Inputs, err)
	}
	a, b := found.Servers[0], found.Servers[1]
	contains(t, fmt.Sprintln(a.URL, a.Headers, a.ClientID, b.URL, b.ClientID, b.ClientSecret, b.Scopes), `https://a.example/mcp map[X-Key:"k"\1] one https://b.example/mcp two "k"\1 x y`)
	for i, want := range []string{"${workspaceFolder}", "envFile", "extension of Zed"} {
		contains(t, found.Notes[i].En, want)
	}
}
