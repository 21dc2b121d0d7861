// Package mcpserver offers the browser's tools to outside agents over MCP.
package mcpserver

import (
	"context"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/agentd/browsers"
	"outrigger/agentd/server"
	"outrigger/shared/catalog"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
)

// progressEvery keeps a client from giving up on a call that waits for the user.
const progressEvery = 10 * time.Second

// New returns a server whose calls go to run. Unless listAll is set, the tools that are offered on request work but are not listed.
func New(s *server.Server, version string, listAll bool, run func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult) *mcp.Server {
	made := mcp.NewServer(&mcp.Implementation{Name: "outrigger", Title: "Outrigger", Version: version},
		&mcp.ServerOptions{Instructions: Instructions, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}})
	handle := func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		go reportProgress(ctx, request)
		return run(ctx, request), nil
	}
	all, listed := slices.Concat(catalog.Offered(), catalog.OnRequest()), catalog.Offered()
	if listAll {
		listed = all
	}
	for _, tool := range all {
		made.AddTool(Declare(tool), handle)
	}
	made.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, request)
			if list, ok := result.(*mcp.ListToolsResult); ok && list != nil {
				present := browsers.Present(s, listed)
				list.Tools = slices.DeleteFunc(list.Tools, func(tool *mcp.Tool) bool { return present.Find(tool.Name) == nil })
			}
			return result, err
		}
	})
	return made
}

func reportProgress(ctx context.Context, request *mcp.CallToolRequest) {
	token := request.Params.GetProgressToken()
	for began := time.Now(); token != nil; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(progressEvery):
			// A client that has gone ends the call anyway.
			_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: time.Since(began).Seconds()})
		}
	}
}

// ResultOf puts a browser's answer in MCP's form.
func ResultOf(answer daemon.AgentResult) *mcp.CallToolResult {
	result := &mcp.CallToolResult{IsError: answer.Outcome != events.Succeeded, Content: []mcp.Content{&mcp.TextContent{Text: answer.Text}}}
	if answer.Image != nil {
		result.Content = append(result.Content, &mcp.ImageContent{Data: answer.Image, MIMEType: answer.ImageType})
	}
	return result
}
