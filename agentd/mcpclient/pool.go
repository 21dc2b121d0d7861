package mcpclient

import (
	"reflect"
	"slices"
	"sync"

	"outrigger/agentd/mcpauth"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

// shared is what every link needs.
type shared struct {
	daemon   *server.Server
	version  string
	timing   timing
	accounts *mcpauth.Accounts
	running  sync.WaitGroup
}

// pool has a link for each stored server.
type pool struct {
	shared
	mu      sync.Mutex
	links   []*link
	enabled bool
	closed  bool
}

// follow makes a change, if there is one, and brings the links in line with the file, which an import may have changed too.
func (p *pool) follow(change func() error) ([]*link, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, down("agentd is shutting down.", "agentd 正在关闭。")
	}
	if change != nil {
		if err := change(); err != nil {
			return nil, err
		}
	}
	stored, err := load(p.daemon.Config.Home)
	if err == nil {
		err = p.accounts.Follow(stored.Servers)
	}
	if err != nil {
		return nil, err
	}
	var links []*link
	for _, each := range stored.Servers {
		l := find(p.links, each.ID)
		if find(links, each.ID) != nil {
			continue
		}
		if l == nil || !reflect.DeepEqual(l.server, each) || each.Enabled && stored.Enabled != p.enabled {
			state := daemon.MCPOff
			if each.Enabled && stored.Enabled {
				state = daemon.MCPConnecting
			}
			l = newLink(&p.shared, each, state, l)
		}
		links = append(links, l)
	}
	for _, l := range p.links {
		if !slices.Contains(links, l) {
			l.cancel()
		}
	}
	p.links, p.enabled = links, stored.Enabled
	return slices.Clone(links), nil
}

func find(links []*link, id string) *link {
	if i := slices.IndexFunc(links, func(l *link) bool { return l.server.ID == id }); i >= 0 {
		return links[i]
	}
	return nil
}

func unknown(id string) error {
	return daemon.Fail(daemon.CodeNotFound, "There is no MCP server %.100q. It may have been removed.", "没有名为 %.100q 的 MCP 服务器，它可能已被移除。", id)
}

func (p *pool) close() {
	p.mu.Lock()
	p.closed = true
	for _, l := range p.links {
		l.cancel()
	}
	p.mu.Unlock()
	p.running.Wait()
}
