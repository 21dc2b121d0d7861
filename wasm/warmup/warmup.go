// Package warmup gets a fresh worker ready while the user is still typing. Chrome compiles each function of the core at
// its first call, which makes a first message many times slower than the next. So a message is sent through a second core
// that is cut off from everything: it has no storage, no browser and no network.
package warmup

import (
	"errors"
	"time"

	"github.com/hack-pad/hackpadfs"

	"outrigger/shared/catalog"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/app"
	"outrigger/wasm/budget"
	"outrigger/wasm/config"
	"outrigger/wasm/daemon"
	"outrigger/wasm/egress"
	"outrigger/wasm/http"
	"outrigger/wasm/llm"
	"outrigger/wasm/server"
	"outrigger/wasm/workspace"
)

const (
	name     = "rehearsal"
	patience = 10 * time.Second
)

var errNoRequest = errors.New("the rehearsed message led to no request")

// Rehearse takes a message from the panel, and one from the toolbar, as far as the request that would leave for endpoint.
func Rehearse(endpoint settings.Endpoint, masking bool) error {
	reached := make(deadEnd, 1)
	pages, err := cutOffCore(endpoint, masking, &http.Client{Transport: reached})
	if err != nil {
		return err
	}
	ignore := func([]byte) {}
	panel := pages.Connect(ignore)
	ask := func(method string, params any) {
		pages.Receive(panel, plainjson.Of(wire.Request{Method: method, Params: plainjson.Of(params)}))
	}
	ask("watchChat", wire.ChatRef{Chat: name})
	ask("send", wire.Send{Chat: name, ID: name, Text: "What is on this page of example.com?", Tab: page.ID})
	if err := reached.wait(); err != nil {
		return err
	}
	card := pages.ConnectToolbar(wire.ToolbarSender{Tab: page.ID, Document: name, URL: page.URL, TabURL: page.URL}, ignore)
	pages.Receive(card, plainjson.Of(wire.ToolbarRequest{Verb: wire.AskVerb, Card: name, ID: name, Action: "explain", Selection: name}))
	return reached.wait()
}

func cutOffCore(endpoint settings.Endpoint, masking bool, network *http.Client) (*server.Server, error) {
	stored, err := config.Load(noStorage{})
	if err != nil {
		return nil, err
	}
	// The provider decides which protocol's code runs. In so large a window, no tokens are counted.
	provider := endpoint.Provider
	provider.ID, provider.APIKey, provider.Models = name, name, []settings.Model{{Name: endpoint.Model.Name, ContextWindow: 128_000}}
	err = stored.Change(func(s *settings.Settings) {
		s.Providers, s.Model, s.Masking = []settings.Provider{provider}, settings.ModelRef{Provider: name, Name: endpoint.Model.Name}, masking
	})
	if err != nil {
		return nil, err
	}
	guard, err := egress.New(noStorage{}, stored)
	if err != nil {
		return nil, err
	}
	client := guard.Client(network)
	return server.New(app.New(app.Parts{
		Store: guard.Trail.Carrying(noStorage{}), Browser: noBrowser{}, Guard: guard, Config: stored, Session: name, Catalog: catalog.Builtin,
		Counter: budget.NewCounter(func() ([]byte, error) { return nil, errCutOff }),
		Connect: func(endpoint settings.Endpoint) llm.Model { return guard.Model(llm.New(endpoint, client)) },
		Workspaces: workspace.Workspaces{
			Link:    &daemon.Link{Config: stored, HTTP: network},
			Browser: workspace.NewInBrowser(func() (hackpadfs.FS, error) { return nil, errCutOff }),
		},
	}), network, noBrowser{})
}
