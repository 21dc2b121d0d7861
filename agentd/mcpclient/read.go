package mcpclient

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
)

var (
	fenced  = regexp.MustCompile("(?s)```\\w*\\s*\n(.*?)```")
	ssePath = regexp.MustCompile(`/sse/?(\?|$)`)

	transports = map[string]daemon.MCPTransport{
		"stdio": daemon.OverStdio, "local": daemon.OverStdio, "sse": daemon.OverSSE,
		"http": daemon.OverHTTP, "streamablehttp": daemon.OverHTTP, "remote": daemon.OverHTTP,
	}
)

// Read finds the servers in AI Helper's file, in an editor's or another client's JSON, or in a part cut out of one.
func Read(text string) (daemon.MCPFound, error) { return readFilled(text, nil) }

// readFilled is Read with values for the text's placeholders.
func readFilled(text string, values map[string]string) (found daemon.MCPFound, _ error) {
	if len(text) > daemon.MaxMCPConfigBytes {
		return found, daemon.Fail(daemon.CodeTooLarge, "The text is over %d MB. Paste only its mcpServers part.", "文本超过 %d MB，请只粘贴其中的 mcpServers 部分。", daemon.MaxMCPConfigBytes>>20)
	}
	root, err := parse(text)
	if err != nil {
		return found, err
	}
	found.Servers = []daemon.MCPServer{}
	if nested := member(root, "mcp"); nested.IsObject() && !isEntry(nested) {
		root = nested
	}
	blanks := blanks{declared: member(root, "inputs").Array(), values: values}
	var entries int
	entriesOf(root).ForEach(func(key, entry gjson.Result) bool {
		if entry.IsObject() {
			entries++
			take(&found, blanks.fill(serverOf(key.Str, entry)), entry)
		}
		return entries <= daemon.MaxMCPServers
	})
	if entries > daemon.MaxMCPServers {
		return found, problemTooMany
	}
	found.Inputs = blanks.met
	return found, nil
}

func take(found *daemon.MCPFound, given daemon.MCPServer, entry gjson.Result) {
	given.Name = cmp.Or(given.Name, nameFor(given))
	server, err := check(given)
	if !isEntry(entry) && member(entry, "settings", "source").Exists() {
		err = invalid("It belongs to an extension of Zed, and names no command or address.", "它属于 Zed 的扩展，没有命令或地址。")
	}
	if err == nil && slices.ContainsFunc(found.Servers, func(other daemon.MCPServer) bool { return other.ID == server.ID }) {
		err = invalid("An earlier entry has the same name. Rename one.", "前面已有同名条目，请重命名其中一个。")
	}
	if err != nil {
		found.Notes = append(found.Notes, i18n.T("“%.100s” is left out. %s", "已略过“%.100s”。%s").With(server.Name, i18n.AsProblem(err).Message))
		return
	}
	if unfilled := placeholder.Find(plainjson.Of(server)); unfilled != nil {
		found.Notes = append(found.Notes, i18n.T("“%s” holds %s, which is not filled in. Put the value in its place.", "“%s”中的 %s 不会被自动替换，请改为实际的值。").With(server.Name, string(unfilled)))
	}
	if member(entry, "envfile").Exists() {
		found.Notes = append(found.Notes, i18n.T("The envFile of “%s” is not read. Edit the server to add its variables.", "不会读取“%s”的 envFile，请编辑该服务器以添加变量。").With(server.Name))
	}
	found.Servers = append(found.Servers, server)
}

// parse takes JSON as editors allow it, with comments and trailing commas, and with or without its outer braces.
func parse(text string) (gjson.Result, error) {
	text = strings.NewReplacer("\ufeff", "", "\u00a0", " ").Replace(text)
	if block := fenced.FindStringSubmatch(text); block != nil && !json.Valid([]byte(text)) {
		text = block[1]
	}
	plain := bytes.TrimRight(pretty.Spec([]byte(text)), ", \t\r\n")
	if strings.HasPrefix(strings.TrimSpace(string(plain)), `"`) {
		plain = pretty.Spec([]byte("{" + text + "\n}"))
	}
	var value json.RawMessage
	if syntax, failed := errors.AsType[*json.SyntaxError](json.Unmarshal(plain, &value)); failed {
		line := 1 + strings.Count(strings.TrimSpace(string(plain[:syntax.Offset])), "\n")
		if strings.Contains(text, "[mcp_servers.") {
			return gjson.Result{}, invalid("This is Codex's TOML, and only JSON is read. Add the server by its command or address instead.", "这是 Codex 的 TOML，此处只读取 JSON。请改用命令或地址添加该服务器。")
		}
		if strings.ContainsAny(text, "“”") {
			return gjson.Result{}, invalid("Line %d is not valid JSON. Replace curly quotes with straight ones.", "第 %d 行不是有效的 JSON，请把弯引号改为直引号。", line)
		}
		return gjson.Result{}, invalid("Line %d is not valid JSON (%v). Correct it, and write each backslash twice.", "第 %d 行不是有效的 JSON（%v）。请更正，反斜杠需写两次。", line, syntax)
	}
	return gjson.ParseBytes(value), nil
}

// member finds the first of the names that the object has, in any letter case and with any underscores.
func member(object gjson.Result, names ...string) (value gjson.Result) {
	for _, name := range names {
		object.ForEach(func(key, each gjson.Result) bool {
			if folded(key.Str) == name && each.Type != gjson.Null && each.Raw != `""` {
				value = each
			}
			return !value.Exists()
		})
		if value.Exists() {
			break
		}
	}
	return value
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func folded(name string) string { return strings.ToLower(separators.Replace(name)) }

func entriesOf(root gjson.Result) gjson.Result {
	switch list := member(root, "mcpservers", "servers", "contextservers"); {
	case list.Exists():
		return list
	case isEntry(root):
		return gjson.Parse("[" + root.Raw + "]")
	case slices.ContainsFunc(root.Get("@values").Array(), isEntry):
		return root
	default:
		return gjson.Result{}
	}
}

func isEntry(value gjson.Result) bool {
	how := member(value, "command", "url", "serverurl", "httpurl")
	return how.Type == gjson.String || how.IsArray() || how.Get("path").Type == gjson.String
}

func serverOf(key string, entry gjson.Result) daemon.MCPServer {
	text := func(names ...string) string { return member(entry, names...).String() }
	server := daemon.MCPServer{
		ID: text("id"), Name: cmp.Or(key, text("name", "id")), Cwd: text("cwd"), URL: text("url", "serverurl", "httpurl"),
		Enabled: text("enabled") != "false" && text("disabled") != "true",
		Env:     valuesOf(member(entry, "env", "environment")), Headers: valuesOf(member(entry, "headers")),
	}
	client := member(entry, "oauth", "auth")
	server.ClientID, server.ClientSecret = member(client, "clientid").String(), member(client, "clientsecret").String()
	for _, scope := range member(client, "scopes", "scope").Array() {
		server.Scopes += " " + scope.String()
	}
	command, args := member(entry, "command").Array(), member(entry, "args")
	// Zed's earlier shape.
	if nested := member(entry, "command"); nested.IsObject() {
		command, args, server.Env = member(nested, "path").Array(), member(nested, "args"), valuesOf(member(nested, "env"))
	}
	for i, word := range slices.Concat(command, args.Array()) {
		if i == 0 && len(command) > 0 {
			server.Command = word.String()
		} else {
			server.Args = append(server.Args, word.String())
		}
	}
	switch named := text("transport", "type", "transporttype"); {
	case named != "":
		server.Transport = cmp.Or(transports[folded(named)], daemon.MCPTransport(named))
	case server.Command != "" || server.URL == "":
		server.Transport = daemon.OverStdio
	case ssePath.MatchString(server.URL):
		server.Transport = daemon.OverSSE
	default:
		server.Transport = daemon.OverHTTP
	}
	return server
}

func valuesOf(object gjson.Result) (values map[string]string) {
	for name, value := range object.Map() {
		values = with(values, name, value.String())
	}
	return values
}
