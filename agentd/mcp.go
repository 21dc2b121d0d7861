package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"outrigger/agentd/client"
	"outrigger/agentd/control"
	"outrigger/agentd/instance"
	"outrigger/agentd/mcpserver"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

func tokenCommand(home string) *cobra.Command {
	var name string
	token := command("token [NAME]", "Print a new token for an outside agent", 0, onData(home, func(cmd *cobra.Command, s *server.Server, args []string) error {
		issued, err := control.IssueToAgent(cmd.Context(), s, cmp.Or(append(args, name)...))
		if err == nil {
			cmd.Println(issued.Token)
			cmd.PrintErrf("It reaches the browser's tools at %s, and no file or command. To end it: agentd tokens revoke %s\n", daemon.MCPPath, issued.TokenID)
		}
		return err
	}))
	token.Args = cobra.MaximumNArgs(1)
	token.Flags().StringVar(&name, "name", "", "the same as NAME")
	return token
}

func mcpCommand(home string) *cobra.Command {
	var listAll bool
	serve := command("mcp", "Offer the browser's tools over MCP on standard input and output", 0, onData(home, func(cmd *cobra.Command, s *server.Server, _ []string) error {
		port, err := portToUse(cmd, home)
		if err != nil {
			return err
		}
		// Under `agentd relay --exec`, the relay's token makes the calls part of its task.
		b := &bridge{data: s, port: port, issued: daemon.PairReply{Token: os.Getenv(daemon.TokenVariable)}}
		defer b.close()
		// Started now, so that the browser has linked by the first call. The tools are listed either way.
		if _, err := b.daemon(); err != nil {
			cmd.PrintErrln("agentd:", err)
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		if err := mcpserver.New(s, version, listAll, b.call).Run(ctx, &mcp.StdioTransport{}); ctx.Err() == nil {
			return err
		}
		return nil
	}))
	serve.Flags().BoolVar(&listAll, "all-tools", false, "also list the tools that are otherwise offered on request")
	return withPortFlag(serve)
}

// bridge hands one client's calls to the daemon, with a token that lasts as long as this process.
type bridge struct {
	data *server.Server
	port int

	mu     sync.Mutex
	issued daemon.PairReply
}

// daemon returns the running daemon, which it starts if need be.
func (b *bridge) daemon() (instance.Record, error) {
	home := b.data.Config.Home
	if record, found := instance.Find(home); found {
		return record, nil
	}
	program, err := ownProgram()
	if err == nil {
		_, err = instance.Spawn(program, home, b.port)
	}
	// Another client may have started it at the same moment.
	if record, found := instance.Find(home); found {
		return record, nil
	}
	return instance.Record{}, fmt.Errorf("the daemon could not be started: %w", cmp.Or(err, errNotRunning))
}

func (b *bridge) connect(ctx context.Context, name string) (client.Client, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	record, err := b.daemon()
	if err == nil && b.issued.Token == "" {
		b.issued, err = control.IssueToAgent(ctx, b.data, name)
	}
	return client.Client{URL: record.URL(), Token: b.issued.Token}, err
}

func (b *bridge) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	_ = b.data.Tokens.Revoke(b.issued.TokenID) // there may be none
}

func (b *bridge) call(ctx context.Context, request *mcp.CallToolRequest) *mcp.CallToolResult {
	ended := func(outcome events.Outcome, format string, args ...any) *mcp.CallToolResult {
		return mcpserver.ResultOf(daemon.AgentResult{Outcome: outcome, Text: fmt.Sprintf(format, args...)})
	}
	running, err := b.connect(ctx, cmp.Or(request.ClientInfo(), &mcp.Implementation{}).Name)
	if err != nil {
		return ended(events.Skipped, "Not run: %v.", err)
	}
	message, _ := json.Marshal(map[string]any{ // the arguments were JSON
		"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": mcp.CallToolParamsRaw{Name: request.Params.Name, Arguments: request.Params.Arguments},
	})
	var reply struct{ Result *mcp.CallToolResult }
	body, err := running.Send(ctx, http.MethodPost, daemon.MCPPath, bytes.NewReader(message))
	if refusal, ok := errors.AsType[*i18n.Problem](err); ok && refusal.Code == daemon.CodeNoToken {
		return ended(events.Refused, "Refused: the user revoked your access. Restarting this MCP server asks for it anew.")
	} else if ok {
		return ended(events.Refused, "Not run: %v", refusal)
	}
	if err == nil {
		defer body.Close()
		err = json.NewDecoder(body).Decode(&reply)
	}
	if reply.Result == nil {
		return ended(events.Unknown, "Outcome unknown: agentd did not answer (%v). Check the page before you repeat this.", err)
	}
	return reply.Result
}
