// Package mcpclient connects to the user's MCP servers, keeps them running, and passes on their tools.
package mcpclient

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"outrigger/agentd/mcpauth"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

// Register adds the routes, and connects to the stored servers once the daemon serves.
func Register(s *server.Server, version string) { register(s, version, usualTiming) }

func register(s *server.Server, version string, waits timing) {
	p := &pool{shared: shared{daemon: s, version: version, timing: waits, accounts: mcpauth.New(s)}}
	// A file that cannot be read is reported to whoever lists the servers.
	s.Hourly(func(time.Time) { _, _ = p.follow(nil) })
	s.OnShutdown(p.close)
	server.Handle(s, daemon.ListMCPServers, func(context.Context, daemon.None) (daemon.MCPServersReply, error) { return p.statuses(nil) })
	server.Handle(s, daemon.SaveMCPServer, p.save)
	server.Handle(s, daemon.RemoveMCPServer, p.remove)
	server.Handle(s, daemon.ToggleMCPServer, p.toggle)
	server.Handle(s, daemon.ConnectMCPServer, p.putIn(daemon.MCPConnecting))
	server.Handle(s, daemon.DisconnectMCPServer, p.putIn(daemon.MCPDisconnected))
	server.HandleStream(s, daemon.SignInToMCPServer, p.signIn)
	s.HandleHTTP("GET "+daemon.MCPSignInReturn, daemon.Public, p.signedIn)
	server.Handle(s, daemon.SignOutOfMCPServer, p.signOut)
	server.Handle(s, daemon.ReadMCPConfig, read)
	server.HandleStream(s, daemon.ListMCPTools, p.tools)
	server.Handle(s, daemon.CallMCPTool, p.call)
}

func (p *pool) statuses(change func() error) (daemon.MCPServersReply, error) {
	_, err := p.follow(change)
	p.mu.Lock()
	defer p.mu.Unlock()
	reply := daemon.MCPServersReply{Enabled: p.enabled, Servers: []daemon.MCPStatus{}}
	for _, l := range p.links {
		reply.Servers = append(reply.Servers, l.status())
	}
	return reply, err
}

// store changes the file, and logs that it did.
func (p *pool) store(ctx context.Context, change func(*Stored) error, action string, details ...any) (daemon.MCPServersReply, error) {
	reply, err := p.statuses(func() error { return Change(p.daemon.Config.Home, change) })
	if err == nil {
		p.daemon.Audit.Info(ctx, daemon.LogMCP, action, details...)
	}
	return reply, err
}

// Target is what a server runs or reaches, less a query, which may hold a key.
func Target(s daemon.MCPServer) string {
	address, _, _ := strings.Cut(s.URL, "?")
	return strings.TrimSpace(address + " " + s.Command + " " + strings.Join(s.Args, " "))
}

func (p *pool) save(ctx context.Context, given daemon.MCPServer) (daemon.MCPServersReply, error) {
	return p.store(ctx, func(stored *Stored) error { return stored.Put(given) }, "save", "server", given.Name, "target", Target(given))
}

func (p *pool) remove(ctx context.Context, ref daemon.MCPRef) (daemon.MCPServersReply, error) {
	return p.store(ctx, func(stored *Stored) error {
		stored.Servers = slices.DeleteFunc(stored.Servers, func(each daemon.MCPServer) bool { return each.ID == ref.ID })
		return nil
	}, "remove", "server", ref.ID)
}

func (p *pool) toggle(ctx context.Context, toggle daemon.MCPToggle) (daemon.MCPServersReply, error) {
	return p.store(ctx, func(stored *Stored) error {
		switch one := stored.Find(toggle.ID); {
		case toggle.ID == "":
			stored.Enabled = toggle.Enabled
		case one == nil:
			return unknown(toggle.ID)
		default:
			one.Enabled = toggle.Enabled
		}
		return nil
	}, "toggle", "server", toggle.ID, "enabled", toggle.Enabled)
}

// putIn returns a route that replaces a server's link with one in that state.
func (p *pool) putIn(state daemon.MCPState) func(context.Context, daemon.MCPRef) (daemon.MCPServersReply, error) {
	return func(_ context.Context, ref daemon.MCPRef) (daemon.MCPServersReply, error) {
		return p.statuses(func() error {
			l := find(p.links, ref.ID)
			if l == nil {
				return unknown(ref.ID)
			}
			if !l.server.Enabled || !p.enabled {
				return invalid("%s is switched off. Switch it on first.", "%s 已关闭，请先开启。", l.server.Name)
			}
			p.links[slices.Index(p.links, l)] = newLink(&p.shared, l.server, state, l)
			return nil
		})
	}
}

func read(_ context.Context, config daemon.MCPConfig) (daemon.MCPFound, error) {
	found, err := readFilled(config.Text, config.Values)
	if err == nil && len(found.Servers)+len(found.Notes) == 0 {
		err = invalid("The text names no server. Paste JSON with an mcpServers or servers entry.", "文本中没有服务器。请粘贴含有 mcpServers 或 servers 的 JSON。")
	}
	return found, err
}

func (p *pool) tools(w http.ResponseWriter, r *http.Request) error {
	links, err := p.follow(nil)
	if err != nil {
		return err
	}
	reply, version, latest := daemon.MCPToolsReply{Tools: []daemon.MCPTool{}}, sha256.New(), time.Now().Add(p.timing.settle)
	for _, l := range links {
		tools, listing := l.settled(r.Context(), latest)
		reply.Tools = append(reply.Tools, tools...)
		version.Write([]byte(listing))
	}
	if reply.Version = fmt.Sprintf("%.12x", version.Sum(nil)); reply.Version == r.URL.Query().Get("known") {
		reply.Tools = nil
	}
	return server.Respond(w, reply)
}

func (p *pool) call(ctx context.Context, request daemon.MCPCall) (none daemon.MCPResult, _ error) {
	links, err := p.follow(nil)
	if err != nil {
		return none, err
	}
	l := find(links, request.ServerID)
	if l == nil {
		return none, unknown(request.ServerID)
	}
	p.daemon.Audit.Info(ctx, daemon.LogMCP, "call", "server", request.ServerID, "tool", request.ToolName)
	return l.call(ctx, request)
}
