package app

import (
	"context"
	"slices"
	"sync"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/knowledge"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/drivers/workflows"
	"outrigger/wasm/mask"
	"outrigger/wasm/policy"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
	memorytool "outrigger/wasm/tools/memory"
	"outrigger/wasm/workflow"
)

// These pass a page's request, or agentd's, to the family that serves it.

// Answer settles an approval or a question.
func (e *Engine) Answer(answer wire.Answer) error {
	if len(answer.Text) > wire.MaxMessageBytes {
		return problemTooLarge
	}
	return e.With(answer.Chat, func(s *session.Chat) error {
		asleep, before := s.Asleep(), len(s.State().Events)
		if err := e.loop.Answer(s, answer); err != nil || !asleep || len(s.State().Events) == before {
			return err
		}
		return e.wake(s)
	})
}

// Configure replaces a chat's options.
func (e *Engine) Configure(change wire.Configure) error {
	if err := config.CheckOptions(change.Options); err != nil {
		return err
	}
	return e.With(change.Chat, func(s *session.Chat) error { return s.Commit(events.Event{Configured: &change.Options}) })
}

// Tools returns the catalog, with the tools that the MCP servers of the agentd in use have now.
func (e *Engine) Tools(ctx context.Context) catalog.Catalog {
	served, _ := e.servers.List(ctx) // without agentd, the rest still work
	locks := e.Config.Settings().Locks
	return slices.DeleteFunc(slices.Concat(e.Catalog, served), func(tool *catalog.Tool) bool { return policy.Forbids(locks, tool) })
}

// Lend runs an outside agent's call, or answers `agentd run`.
func (e *Engine) Lend(ctx context.Context, sent api.AgentCall) api.AgentResult {
	if sent.Run != nil {
		return api.AgentResult{ID: sent.ID, Outcome: events.Succeeded, Run: new(e.terminal.Serve(ctx, *sent.Run))}
	}
	return e.agents.Lend(ctx, sent)
}

// StartWorkflow runs a workflow once for each set of values.
func (e *Engine) StartWorkflow(flow *workflow.Workflow, asked wire.RunWorkflow) error {
	return e.workflows.Start(e, flow, asked)
}

// MendWorkflow lets the model mend the step at which a pass stopped.
func (e *Engine) MendWorkflow(ref wire.ChatRef) error { return workflows.Mend(e, ref) }

// UndoFiles takes back what a run did to files.
func (e *Engine) UndoFiles(ref wire.RunFiles) error {
	return e.With(ref.Chat, func(s *session.Chat) error {
		return e.files.Undo(s, ref, sync.OnceValue(func() *chat.State { return unmasked(e.Main(s)) }))
	})
}

// CompareFile returns a file's text before a run and after it.
func (e *Engine) CompareFile(ref wire.RunFiles) (wire.Versions, error) {
	return e.files.Compare(e.Chats, ref)
}

// UndoMemory takes back a write that shows in a chat.
func (e *Engine) UndoMemory(ref wire.ItemRef) error {
	return e.With(ref.Chat, func(s *session.Chat) error { return memorytool.Tool{Memory: e.Memory}.Undo(s, ref.Item) })
}

// PageDocument reads a tab that the user has asked to keep in the knowledge base.
func (e *Engine) PageDocument(ctx context.Context, tab int) (knowledge.Document, error) {
	return e.pages.PageDocument(ctx, tab)
}

// Unmasked calls look with the chat as it would be had its model seen the real values, as a recorded workflow needs them.
func (e *Engine) Unmasked(id string, look func(*chat.State)) error {
	return e.With(id, func(s *session.Chat) error {
		look(unmasked(e.Main(s)))
		return nil
	})
}

func unmasked(r run.Handle) *chat.State {
	restored := slices.Clone(r.State().Events)
	for i, event := range restored {
		if event.Reply == nil {
			continue
		}
		reply := *event.Reply
		reply.Calls, restored[i].Reply = slices.Clone(reply.Calls), &reply
		for j, call := range reply.Calls {
			reply.Calls[j].Args = mask.InJSON(call.Args, func(_, text string) string { return run.Restore(r, text) })
		}
	}
	return chat.Replay(r.State().ID, restored)
}
