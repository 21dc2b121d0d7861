package mcpclient

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/config"
	"outrigger/shared/daemon"
	"outrigger/shared/weburl"
)

const (
	// FileName is the servers' file in the data folder, here and in AI Helper's.
	FileName     = "mcp_servers.json"
	format       = 1
	maxNameRunes = 100
	maxIDBytes   = 24
)

// Stored is the content of the servers' file.
type Stored struct {
	Version int                `json:"version"`
	Enabled bool               `json:"enabled"`
	Servers []daemon.MCPServer `json:"servers"`
}

func load(home string) (Stored, error) {
	stored := Stored{Enabled: true}
	if err := atomicfile.ReadJSON(filepath.Join(home, FileName), format, &stored); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return stored, err
	}
	return stored, nil
}

// Change rewrites the file. A running daemon follows it at its next request.
func Change(home string, change func(*Stored) error) error {
	stored, err := load(home)
	if err == nil {
		err = change(&stored)
	}
	if err != nil {
		return err
	}
	stored.Version = format
	return atomicfile.WriteJSON(filepath.Join(home, FileName), stored)
}

// Find returns the server with that ID, or nil.
func (s *Stored) Find(id string) *daemon.MCPServer {
	if i := slices.IndexFunc(s.Servers, func(each daemon.MCPServer) bool { return each.ID == id }); i >= 0 {
		return &s.Servers[i]
	}
	return nil
}

// Put replaces the server with that ID, or adds it. A server with no ID replaces none.
func (s *Stored) Put(given daemon.MCPServer) error {
	server, err := check(given)
	if err != nil {
		return err
	}
	for _, other := range s.Servers {
		// Adding the same again is a request that was sent twice.
		clashes := given.ID == "" && !reflect.DeepEqual(other, server)
		if other.ID == server.ID && clashes || other.ID != server.ID && strings.EqualFold(other.Name, server.Name) {
			return daemon.Fail(daemon.CodeExists, "Another server is called %s. Choose a different name.", "已有名为 %s 的服务器，请换一个名称。", other.Name)
		}
	}
	place := s.Find(server.ID)
	old := *cmp.Or(place, &daemon.MCPServer{})
	if err := cmp.Or(unmask(server.Env, old.Env), unmask(server.Headers, old.Headers)); err != nil {
		return err
	}
	if server.ClientSecret == daemon.MaskedValue {
		server.ClientSecret = old.ClientSecret
	}
	switch {
	case place != nil:
		*place = server
	case len(s.Servers) >= daemon.MaxMCPServers:
		return problemTooMany
	default:
		s.Servers = append(s.Servers, server)
	}
	return nil
}

var problemTooMany = daemon.Fail(daemon.CodeTooLarge, "There can be at most %d servers. Remove some.", "最多只能有 %d 个服务器，请移除一些。", daemon.MaxMCPServers)

func invalid(en, zh string, args ...any) error {
	return daemon.Fail(daemon.CodeBadRequest, en, zh, args...)
}

func unmask(values, stored map[string]string) error {
	for name, value := range values {
		if value != daemon.MaskedValue {
			continue
		}
		var known bool
		if values[name], known = stored[name]; !known {
			return invalid("No value is stored for %s. Enter it.", "%s 没有已保存的值，请输入。", name)
		}
	}
	return nil
}

func masked(server daemon.MCPServer) daemon.MCPServer {
	server.Env, server.Headers = maps.Clone(server.Env), maps.Clone(server.Headers)
	for _, values := range []map[string]string{server.Env, server.Headers} {
		for name := range values {
			values[name] = daemon.MaskedValue
		}
	}
	if server.ClientSecret != "" {
		server.ClientSecret = daemon.MaskedValue
	}
	return server
}

var (
	plainID    = regexp.MustCompile(`^[\w-]{1,64}$`)
	outsideID  = regexp.MustCompile(`[^a-z0-9]+`)
	quotedWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	quotes     = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// idOf spells a name for use in tools' names. A hash stands for what cannot be spelt.
func idOf(name string) string {
	id := strings.Trim(outsideID.ReplaceAllString(strings.ToLower(name), "-"), "-")
	if id != "" && len(id) <= maxIDBytes && utf8.RuneCountInString(name) == len(name) {
		return id
	}
	return strings.TrimPrefix(fmt.Sprintf("%.*s-%.3x", maxIDBytes-7, id, sha256.Sum256([]byte(name))), "-")
}

// check returns the server as it is stored: with an ID, and with only the fields of its transport.
func check(given daemon.MCPServer) (daemon.MCPServer, error) {
	server := daemon.MCPServer{ID: given.ID, Name: strings.TrimSpace(cmp.Or(given.Name, given.ID)), Enabled: given.Enabled, Transport: cmp.Or(given.Transport, daemon.OverStdio)}
	if server.Name == "" || utf8.RuneCountInString(server.Name) > maxNameRunes {
		return server, invalid("Give the server a name of up to %d characters.", "请为服务器取一个不超过 %d 个字符的名称。", maxNameRunes)
	}
	if !plainID.MatchString(server.ID) {
		server.ID = idOf(cmp.Or(server.ID, server.Name))
	}
	switch server.Transport {
	case daemon.OverStdio:
		return withProgram(server, given)
	case daemon.OverHTTP, daemon.OverSSE:
		return withAddress(server, given)
	default:
		return server, invalid("The transport %.40q is not supported. Use stdio, Streamable HTTP or SSE.", "不支持 %.40q 传输方式，请改用 stdio、Streamable HTTP 或 SSE。", server.Transport)
	}
}

func withProgram(server, given daemon.MCPServer) (daemon.MCPServer, error) {
	server.Command, server.Cwd = strings.TrimSpace(given.Command), strings.TrimSpace(given.Cwd)
	if server.Command == "" {
		return server, invalid("Enter the command that starts the server.", "请输入启动该服务器的命令。")
	}
	// A whole command line is often given as the command. With arguments beside it, spaces are part of a path.
	words := []string{server.Command}
	if _, err := exec.LookPath(config.ExpandHome(server.Command)); err != nil && len(given.Args) == 0 {
		words = quotedWord.FindAllString(server.Command, -1)
		for i, word := range words {
			words[i] = quotes.ReplaceAllString(word, "$1$2")
		}
	}
	server.Command, server.Args = words[0], slices.Concat(words[1:], given.Args)
	for name, value := range given.Env {
		if name = strings.TrimSpace(name); name == "" || strings.ContainsAny(name, "= \x00") {
			return server, invalid("%.100q cannot name a variable. Put only the name there, such as API_KEY.", "%.100q 不是有效的变量名，请只填写名称，例如 API_KEY。", name)
		}
		server.Env = with(server.Env, name, value)
	}
	return server, nil
}

func withAddress(server, given daemon.MCPServer) (daemon.MCPServer, error) {
	server.URL = strings.TrimSpace(given.URL)
	if _, ok := weburl.Parse(server.URL); !ok {
		return server, invalid("Enter the server's full address, starting with https:// or http://.", "请输入服务器的完整地址，以 https:// 或 http:// 开头。")
	}
	server.ClientID, server.ClientSecret = strings.TrimSpace(given.ClientID), strings.TrimSpace(given.ClientSecret)
	server.Scopes = strings.Join(strings.Fields(strings.ReplaceAll(given.Scopes, ",", " ")), " ")
	if server.ClientID == "" && server.ClientSecret != "" {
		return server, invalid("Enter the client ID that this secret belongs to, or clear the secret.", "请填写该密钥对应的客户端 ID，或清空密钥。")
	}
	for name, value := range given.Headers {
		name, value = strings.TrimSuffix(strings.TrimSpace(name), ":"), strings.TrimSpace(value)
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return server, invalid("The header %.100q is not valid. Its name may hold no space, and its value no line break.", "请求头 %.100q 无效：名称不能含空格，值不能含换行。", name)
		}
		server.Headers = with(server.Headers, name, value)
	}
	return server, nil
}

// with leaves an empty map nil, which is how it comes back from the file.
func with(values map[string]string, name, value string) map[string]string {
	if values == nil {
		values = map[string]string{}
	}
	values[name] = value
	return values
}
