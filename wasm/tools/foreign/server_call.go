package foreign

import (
	"context"
	"slices"
	"time"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/daemon/agentd"
	"outrigger/wasm/offer"
	"outrigger/wasm/run"
)

type serverCall struct {
	*Servers
	daemon *daemon.Client
}

// Aim fixes the daemon, so that a switch during the approval does not move the call.
func (s *Servers) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	client, err := s.Link.Client(r.Settings().ActiveDaemon)
	if err != nil {
		return nil, run.Failure("%v", err)
	}
	a.Destination = a.Rule.Resource.Scope()
	return serverCall{s, client}, nil
}

// Prepare implements run.Preparer.
func (c serverCall) Prepare(ctx context.Context, r run.Handle, _ *run.Attempt) error {
	return agentd.Ping(ctx, r, c.daemon)
}

// Run implements run.Step.
func (c serverCall) Run(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	limited, cancel := run.InToolTime(ctx, r)
	defer cancel()
	deadline, _ := limited.Deadline()
	declared := a.Tool.Foreign
	request := api.MCPCall{
		ServerID: declared.ServerID, ToolName: declared.Name, Args: plainjson.Of(a.Args[catalog.ForeignInput]),
		Timeout: max(time.Until(deadline)-replyTime, replyTime).Milliseconds(),
	}
	before := run.Enabled(r)
	var reply run.Reply
	var err error
	r.Waiting(func() {
		var result api.MCPResult
		if result, err = daemon.Call(limited, c.daemon, api.CallMCPTool, request); err == nil {
			reply = c.replyOf(declared, result)
		}
	})
	if err != nil {
		return reply, serverFailure(a, err)
	}
	// A call may bring more tools, as one that signs in does.
	c.Refresh(ctx, r)
	added := slices.DeleteFunc(ofServer(run.Enabled(r), declared.ServerID), func(tool *catalog.Tool) bool { return before.Find(tool.Name) != nil })
	return reply, offer.Add(r, offer.Affordable(r, added))
}

func (s *Servers) replyOf(declared *catalog.Foreign, result api.MCPResult) run.Reply {
	reply := run.Reply{Failed: result.IsError, Data: result.Content}
	if result.IsError {
		reply.Text = "the server reports that the call failed."
	}
	if result.Image == nil {
		return reply
	}
	if read, err := s.ReadDocument("image", result.ImageType, result.Image); err == nil && read.PictureID != "" {
		reply.Image = &events.File{ID: read.PictureID, Name: declared.Name, Type: "image/jpeg"}
	} else {
		reply.Hint = "An image came with this, in a form that cannot be shown."
	}
	return reply
}

// serverFailure tells a call that was never sent from one whose result is lost. The reason may quote the server.
func serverFailure(a *run.Attempt, err error) error {
	reason := chat.AsData(agentd.Reason(err))
	switch {
	case daemon.Is(err, api.CodeMCPDown) || daemon.Is(err, api.CodeNotFound):
		return run.Failure("the call was not sent.\n%s", reason)
	case a.Changes():
		return run.Verdict{Outcome: events.Unknown, Text: "Outcome unknown: no result came. It may or may not have happened, and was not run again.\n" + reason}
	default:
		return run.Failure("no result came.\n%s", reason)
	}
}
