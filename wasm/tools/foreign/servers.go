// Package foreign has the tools that others declare: those of the user's MCP servers, and those of the page in use.
package foreign

import (
	"context"
	"fmt"
	"slices"
	"time"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/config"
	"outrigger/wasm/daemon"
	"outrigger/wasm/offer"
	"outrigger/wasm/preselect"
	"outrigger/wasm/run"
)

// replyTime is what agentd gets to say that a call ran out of time, before the core gives up on it too.
const replyTime = 500 * time.Millisecond

// Servers is the source and the handler of the MCP servers' tools.
type Servers struct {
	Link         *daemon.Link
	Config       *config.Config
	ReadDocument func(name, mediaType string, data []byte) (wire.Document, error)

	listed daemon.Servers
}

// askedServers is whether they were listed for the thread.
type askedServers bool

// List asks the agentd in use for its servers' tools. With an error, it returns the last list.
func (s *Servers) List(ctx context.Context) (catalog.Catalog, error) {
	address := s.Config.Settings().ActiveDaemon
	if address == "" {
		return nil, nil
	}
	client, err := s.Link.Client(address)
	if err == nil {
		err = s.listed.Refresh(ctx, client)
	}
	return s.listed.Tools(address), err
}

// Tools implements run.Source.
func (s *Servers) Tools(r run.Handle) catalog.Catalog {
	return s.listed.Tools(r.Settings().ActiveDaemon)
}

// Refresh implements run.Source.
func (s *Servers) Refresh(ctx context.Context, r run.Handle) {
	if *run.InThread[askedServers](r) = true; r.Settings().ActiveDaemon != "" {
		r.Waiting(func() { _, _ = s.List(ctx) }) // a call of one of their tools says what is wrong
	}
}

// Contribution lists the servers for each message, and offers the tools of those that were picked.
func (s *Servers) Contribution() offer.Contribution {
	return offer.Contribution{
		Prepare: func(ctx context.Context, r run.Handle, _ *events.Briefing) error {
			s.Refresh(ctx, r)
			return nil
		},
		Picked: pickedTools,
		Current: func(ctx context.Context, r run.Handle) catalog.Catalog {
			if !*run.InThread[askedServers](r) {
				s.Refresh(ctx, r)
			}
			return nil
		},
	}
}

func ofServer(tools catalog.Catalog, id string) catalog.Catalog {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return tool.Category != catalog.ServerCategory+id })
}

// Check refuses a message whose picked servers cannot be used.
func (s *Servers) Check(ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	tools, err := s.List(context.Background())
	if err != nil {
		return err
	}
	for _, id := range ids {
		if len(ofServer(tools, id)) == 0 {
			return &i18n.Problem{Code: api.CodeMCPDown, InSettings: true, Message: i18n.T(
				"The MCP server %.100s is not connected. Connect it in settings, or take it off the message.",
				"MCP 服务器 %.100s 未连接。请在设置中连接，或将其从消息中移除。").With(id)}
		}
	}
	return nil
}

// Pick brings the servers that the user picked into the scope, and tells the model of the choice.
func Pick(message *events.Message, ids []string) {
	for _, id := range ids {
		message.Servers = append(message.Servers, id)
		message.Scopes = append(message.Scopes, catalog.Resource(catalog.ServerCategory+id).Scope())
		message.Context += fmt.Sprintf("\n[For this, the user picked the tools that start with mcp_%s_]", id)
	}
}

// pickedTools returns the tools of the servers that were picked for the latest message, the likeliest first.
func pickedTools(r run.Handle) catalog.Catalog {
	var tools catalog.Catalog
	if asking := r.Thread().Asking; asking.Message != nil && len(asking.Message.Servers) > 0 {
		for _, id := range asking.Message.Servers {
			tools = append(tools, ofServer(run.Enabled(r), id)...)
		}
		tools = slices.Concat(preselect.Search(tools, asking.Text, len(tools)), tools)
	}
	return offer.Affordable(r, tools)
}
