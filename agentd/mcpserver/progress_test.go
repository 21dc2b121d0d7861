package mcpserver

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/testkit"
)

func TestACallThatWaitsReportsProgressIfAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := New(nil, "1", false, func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult {
			time.Sleep(35 * time.Second)
			return ResultOf(daemon.AgentResult{Outcome: events.Succeeded})
		})
		var heard []float64
		client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, note *mcp.ProgressNotificationClientRequest) {
				heard = append(heard, note.Params.Progress)
			},
		})
		near, far := mcp.NewInMemoryTransports()
		defer testkit.Must(slow.Connect(t.Context(), far, nil)).Close()
		session := testkit.Must(client.Connect(t.Context(), near, nil))
		defer session.Close()

		for _, meta := range []mcp.Meta{nil, {"progressToken": "mine"}} {
			testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Meta: meta, Name: "pause_for_user"}))
		}
		time.Sleep(time.Minute)
		synctest.Wait()
		if !slices.Equal(heard, []float64{10, 20, 30}) {
			t.Errorf("heard of progress at %v s", heard)
		}
	})
}
