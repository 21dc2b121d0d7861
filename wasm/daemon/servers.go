package daemon

import (
	"context"
	"sync"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/wasm/http"
)

// Servers remembers the tools of one daemon's MCP servers, so that a list that has not changed is not sent again.
type Servers struct {
	mu               sync.Mutex
	address, version string
	tools            catalog.Catalog
}

// Tools returns the tools of the daemon at that address, as they were last listed.
func (s *Servers) Tools(address string) catalog.Catalog {
	tools, _ := s.known(address)
	return tools
}

func (s *Servers) known(address string) (tools catalog.Catalog, version string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if address != s.address {
		return nil, ""
	}
	return s.tools, s.version
}

// Refresh lists the tools again. If the daemon does not answer they stay, so that a call can say why it fails.
func (s *Servers) Refresh(ctx context.Context, c *Client) error {
	ctx, cancel := c.Briefly(ctx)
	defer cancel()
	_, version := s.known(c.Address)
	listed, err := Decode[api.MCPToolsReply](c.Send(ctx, http.MethodGet, api.ListMCPTools.Path+"?known="+version, "", nil))
	if err != nil || listed.Version == version {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.address, s.version, s.tools = c.Address, listed.Version, catalog.OfServers(listed.Tools)
	return nil
}
