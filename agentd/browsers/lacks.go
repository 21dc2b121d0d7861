package browsers

import (
	"log/slog"
	"maps"
	"path/filepath"
	"slices"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/server"
	"outrigger/shared/catalog"
	"outrigger/shared/daemon"
)

const (
	lacksFile   = "lacks.json"
	lacksFormat = 1
)

// storedLacks is on disk because agents list tools before a browser has linked, and `agentd mcp` does so in its own process.
type storedLacks struct {
	Version int `json:"version"`
	// ByToken holds the tools that each browser's build or policy ruled out when it was last linked.
	ByToken map[string][]string `json:"byToken"`
}

func readLacks(s *server.Server) map[string][]string {
	stored := storedLacks{ByToken: map[string][]string{}}
	if atomicfile.ReadJSON(filepath.Join(s.Config.Home, lacksFile), lacksFormat, &stored) != nil || stored.ByToken == nil {
		return map[string][]string{} // every tool is listed, and the browser refuses what it cannot do
	}
	return stored.ByToken
}

func (h *Hub) noteLacks(tokenID string, lacks []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	known := readLacks(h.server)
	if slices.Equal(known[tokenID], lacks) {
		return
	}
	known[tokenID] = lacks
	maps.DeleteFunc(known, func(id string, _ []string) bool { return !h.server.Tokens.Has(id) })
	if err := atomicfile.WriteJSON(filepath.Join(h.server.Config.Home, lacksFile), storedLacks{lacksFormat, known}); err != nil {
		slog.Warn("a browser's missing tools could not be stored", "error", err)
	}
}

// Present leaves out the tools that no paired browser can use.
func Present(s *server.Server, tools catalog.Catalog) catalog.Catalog {
	lacks := readLacks(s)
	paired := slices.DeleteFunc(s.Tokens.List(), func(token daemon.TokenInfo) bool { return token.Kind != daemon.BrowserToken })
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool {
		return len(paired) > 0 && !slices.ContainsFunc(paired, func(token daemon.TokenInfo) bool {
			return !slices.Contains(lacks[token.ID], tool.Name)
		})
	})
}

// Present is as the function of that name.
func (h *Hub) Present(tools catalog.Catalog) catalog.Catalog { return Present(h.server, tools) }
