// Package mcpauth signs in to remote MCP servers with OAuth, and keeps their tokens fresh. No token leaves it but in a
// request to the server that it was issued for, or to its issuer.
package mcpauth

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/oauth2"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

const (
	// FileName is the sign-ins' file in the data folder.
	FileName = "mcp_sign_ins.json"
	format   = 1
)

// grant is what a sign-in gave. It is a stored format. Once it has expired it has no tokens.
type grant struct {
	// URL and GivenClient are the server's settings at the time. With any others, the grant is void.
	URL         string `json:"url"`
	GivenClient string `json:"givenClient,omitempty"`

	// MetadataURL is where the server described itself. A request for more scope may not say it again.
	MetadataURL string `json:"metadataUrl,omitempty"`
	Issuer      string `json:"issuer"`
	Resource    string `json:"resource"`
	TokenURL    string `json:"tokenUrl"`
	RevokeURL   string `json:"revokeUrl,omitempty"`

	ClientID     string           `json:"clientId"`
	ClientSecret string           `json:"clientSecret,omitempty"`
	AuthStyle    oauth2.AuthStyle `json:"authStyle"`

	Scopes       []string  `json:"scopes,omitempty"`
	AccessToken  string    `json:"accessToken,omitempty"`
	RefreshToken string    `json:"refreshToken,omitempty"`
	RenewAt      time.Time `json:"renewAt,omitzero"`
}

type stored struct {
	Version int              `json:"version"`
	Grants  map[string]grant `json:"signIns"`
}

// Accounts has an account for each remote server.
type Accounts struct {
	daemon *server.Server
	// mu guards every account too. It is never held over a request.
	mu   sync.Mutex
	byID map[string]*Account
}

// New returns accounts that are read at the first Follow.
func New(s *server.Server) *Accounts { return &Accounts{daemon: s} }

func (s *Accounts) path() string { return filepath.Join(s.daemon.Config.Home, FileName) }

func (s *Accounts) load() error {
	var file stored
	if err := atomicfile.ReadJSON(s.path(), format, &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	s.byID = map[string]*Account{}
	for id, kept := range file.Grants {
		s.byID[id] = &Account{all: s, server: daemon.MCPServer{ID: id, URL: kept.URL, ClientID: kept.GivenClient}, grant: kept}
	}
	return nil
}

func (s *Accounts) save() error {
	file := stored{Version: format, Grants: map[string]grant{}}
	for id, a := range s.byID {
		if a.grant.URL != "" {
			file.Grants[id] = a.grant
		}
	}
	return atomicfile.WriteJSON(s.path(), file)
}

// Follow brings the accounts in line with the servers. One that is gone, or has another address or client, is signed out.
func (s *Accounts) Follow(servers []daemon.MCPServer) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byID == nil {
		if err := s.load(); err != nil {
			return err
		}
	}
	var dropped bool
	for id, a := range s.byID {
		i := slices.IndexFunc(servers, func(each daemon.MCPServer) bool { return each.ID == id })
		if i >= 0 && servers[i].URL == a.server.URL && servers[i].ClientID == a.server.ClientID {
			a.server = servers[i]
			continue
		}
		delete(s.byID, id)
		if old := a.forget(); old.URL != "" {
			dropped = true
			go func() { _ = old.revoke(context.Background()) }() // its tokens are gone from here either way
		}
	}
	for _, each := range servers {
		if each.URL != "" && s.byID[each.ID] == nil {
			s.byID[each.ID] = &Account{all: s, server: each}
		}
	}
	if dropped {
		return s.save()
	}
	return nil
}

// Of returns a server's account. It is nil for a program, and for a server whose headers hold its token.
func (s *Accounts) Of(server daemon.MCPServer) *Account {
	for name := range server.Headers {
		if http.CanonicalHeaderKey(name) == "Authorization" {
			return nil
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byID[server.ID]
}
