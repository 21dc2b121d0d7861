// Package servertest runs a server on loopback over a temporary data folder.
package servertest

import (
	"context"
	"net"
	"path/filepath"
	"testing"

	"outrigger/agentd/client"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
	"outrigger/shared/testkit"
)

// Daemon is a running server, and a client with a browser's token.
type Daemon struct {
	*server.Server
	Client  client.Client
	Workdir string
}

// Start serves the routes that each register adds, until the test ends.
func Start(t testing.TB, register ...func(*server.Server)) *Daemon {
	t.Helper()
	parent := testkit.Must(filepath.EvalSymlinks(t.TempDir()))
	s := testkit.Must(server.New(filepath.Join(parent, ".outrigger")))
	for _, add := range register {
		add(s)
	}
	token, _, err := s.Tokens.Issue(daemon.TokenInfo{Name: "test", Kind: daemon.BrowserToken})
	if err != nil {
		t.Fatal(err)
	}
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	url := "http://" + listener.Addr().String()
	return &Daemon{s, client.Client{URL: url, Token: token}, s.Config.Get().Workdir}
}
