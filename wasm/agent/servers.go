package agent

import (
	"context"
	"fmt"
	"slices"
	"time"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/policy"
	"outrigger/wasm/preselect"
)

// replyTime is what agentd gets to say that a call ran out of time, before the core gives up on it too.
const replyTime = 500 * time.Millisecond

// Tools returns the catalog, with the tools that the MCP servers of the agentd in use have now.
func (e *Engine) Tools(ctx context.Context) catalog.Catalog {
	_ = e.refreshServers(ctx) // without agentd, the rest still work
	locks := e.Config.Settings().Locks
	return slices.DeleteFunc(slices.Concat(e.Catalog, e.serverTools()), func(tool *catalog.Tool) bool { return policy.Forbids(locks, tool) })
}

func (e *Engine) serverTools() catalog.Catalog {
	return e.servers.Tools(e.Config.Settings().ActiveDaemon)
}

func (e *Engine) refreshServers(ctx context.Context) error {
	address := e.Config.Settings().ActiveDaemon
	if address == "" {
		return nil
	}
	client, err := e.Workspaces.Link.Client(address)
	if err != nil {
		return err
	}
	return e.servers.Refresh(ctx, client)
}

func (r *runner) refreshServers(ctx context.Context) {
	if r.knowsServers = true; r.settings().ActiveDaemon != "" && !r.inAside() {
		r.waiting(func() { _ = r.engine.refreshServers(ctx) }) // a call of one of their tools says what is wrong
	}
}

func ofServer(tools catalog.Catalog, id string) catalog.Catalog {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return tool.Category != catalog.ServerCategory+id })
}

// checkServers refuses a message whose picked servers cannot be used.
func (e *Engine) checkServers(ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	if err := e.refreshServers(context.Background()); err != nil {
		return err
	}
	for _, id := range ids {
		if len(ofServer(e.serverTools(), id)) == 0 {
			return &i18n.Problem{Code: api.CodeMCPDown, InSettings: true, Message: i18n.T(
				"The MCP server %.100s is not connected. Connect it in settings, or take it off the message.",
				"MCP 服务器 %.100s 未连接。请在设置中连接，或将其从消息中移除。").With(id)}
		}
	}
	return nil
}

// pickServers brings the servers that the user picked into the scope, and tells the model of the choice.
func pickServers(message *events.Message, ids []string) {
	for _, id := range ids {
		message.Servers = append(message.Servers, id)
		message.Scopes = append(message.Scopes, catalog.Resource(catalog.ServerCategory+id).Scope())
		message.Context += fmt.Sprintf("\n[For this, the user picked the tools that start with mcp_%s_]", id)
	}
}

// pickedTools returns the tools of the servers that were picked for the latest message, the likeliest first.
func (r *runner) pickedTools() catalog.Catalog {
	var tools catalog.Catalog
	if asking := r.thread().Asking; asking.Message != nil {
		for _, id := range asking.Message.Servers {
			tools = append(tools, ofServer(r.enabledTools(), id)...)
		}
		tools = slices.Concat(preselect.Search(tools, asking.Text, len(tools)), tools)
	}
	return r.affordable(tools)
}

// serverNames lists the servers whose tools the thread may use.
func (r *runner) serverNames() (names []string) {
	for _, tool := range r.engine.serverTools() {
		if name := tool.Foreign.ServerName; !slices.Contains(names, name) && r.mayUse(tool) {
			names = append(names, name)
		}
	}
	return names
}

// aimAtServer fixes the daemon, so that a switch during the approval does not move the call.
func (r *runner) aimAtServer(a *attempt) (err error) {
	if a.daemon, err = r.engine.Workspaces.Link.Client(r.settings().ActiveDaemon); err != nil {
		return failure("%v", err)
	}
	a.Destination = a.Rule.Resource.Scope()
	return nil
}

func (r *runner) callServer(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	limited, cancel := r.inToolTime(ctx)
	defer cancel()
	deadline, _ := limited.Deadline()
	declared := a.tool.Foreign
	request := api.MCPCall{
		ServerID: declared.ServerID, ToolName: declared.Name, Args: plainjson.Of(a.args[catalog.ForeignInput]),
		Timeout: max(time.Until(deadline)-replyTime, replyTime).Milliseconds(),
	}
	before := r.enabledTools()
	var reply wire.BrowserResult
	var err error
	r.waiting(func() {
		var result api.MCPResult
		if result, err = daemon.Call(limited, a.daemon, api.CallMCPTool, request); err == nil {
			reply = r.engine.replyOf(declared, result)
		}
	})
	if err != nil {
		return reply, serverFailure(a, err)
	}
	// A call may bring more tools, as one that signs in does.
	r.refreshServers(ctx)
	added := slices.DeleteFunc(ofServer(r.enabledTools(), declared.ServerID), func(tool *catalog.Tool) bool { return before.Find(tool.Name) != nil })
	if len(added) == 0 || r.driven() {
		return reply, nil
	}
	return reply, r.offer(r.affordable(added), 0)
}

func (e *Engine) replyOf(declared *catalog.Foreign, result api.MCPResult) wire.BrowserResult {
	reply := wire.BrowserResult{Failed: result.IsError, Data: result.Content}
	if result.IsError {
		reply.Text = "the server reports that the call failed."
	}
	if result.Image == nil {
		return reply
	}
	if read, err := e.Browser.ReadDocument("image", result.ImageType, result.Image); err == nil && read.PictureID != "" {
		reply.Image = &events.File{ID: read.PictureID, Name: declared.Name, Type: "image/jpeg"}
	} else {
		reply.Hint = "An image came with this, in a form that cannot be shown."
	}
	return reply
}

// serverFailure tells a call that was never sent from one whose result is lost. The reason may quote the server.
func serverFailure(a *attempt, err error) error {
	reason := chat.AsData(chat.Clip(daemonTrouble(err), reasonRunes))
	switch {
	case daemon.Is(err, api.CodeMCPDown) || daemon.Is(err, api.CodeNotFound):
		return failure("the call was not sent.\n%s", reason)
	case a.changes():
		return &verdict{events.Unknown, "Outcome unknown: no result came. It may or may not have happened, and was not run again.\n" + reason}
	default:
		return failure("no result came.\n%s", reason)
	}
}
