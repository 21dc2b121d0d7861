// Package terminal serves `agentd run`. Its run is an ordinary chat's, and each answer comes from that chat's journal, so
// a request that is repeated after a restart starts nothing twice.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/filespace"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
	"outrigger/wasm/store"
	"outrigger/wasm/workflow"
)

// followPatience keeps a request for news well within the time after which the command gives the browser up.
const followPatience = 10 * time.Second

var errChatGone = errors.New("the run's chat was deleted")

// Core is what the user could do in the panel.
type Core interface {
	With(chat string, use func(*session.Chat) error) error
	Stop(chat string) error
	Rename(wire.Rename) error
	// StartTask opens a chat that has no tab of the user's.
	StartTask(chat, task, context string) error
	StartWorkflow(*workflow.Workflow, wire.RunWorkflow) error
	PreviewBatch(*workflow.Workflow, wire.RunWorkflow) (wire.BatchPreview, error)
}

// Runs answers the command's requests.
type Runs struct {
	Core      Core
	Config    *config.Config
	Store     store.Store
	Workflows workflow.Library
	Files     *filespace.Space
	Tabs      run.Tabs
	CloseTab  func(id int)

	// starting has a repeat of a start wait for the first, and keeps the count of runs true.
	starting sync.Mutex
}

// Serve answers one request. Whatever becomes of ctx, a run goes on until it is stopped.
func (t *Runs) Serve(ctx context.Context, request api.RunRequest) (reply api.RunReply) {
	id, from := api.TerminalChats+request.Run, max(request.From, 0)
	err := session.Survive(func() (err error) {
		switch {
		case request.Verb == api.StartRun && request.Order != nil:
			reply = t.start(id, *request.Order)
		case request.Verb == api.FollowRun:
			reply, err = t.follow(ctx, id, from)
		case request.Verb == api.StopRun:
			err = t.stop(id)
		case request.Verb == api.ListRunRows:
			err = t.inspect(id, func(state *chat.State) (err error) {
				reply, err = pageOfRows(state, from)
				return err
			})
		case request.Verb == api.ReadRunFile:
			reply, err = t.readFile(ctx, id, request.File, from)
		case request.Verb == api.CloseRunTabs:
			err = t.closeTabs(id)
		default:
			err = fmt.Errorf("this Outrigger does not know the request %.40q; update the extension", request.Verb)
		}
		return err
	})
	if err != nil {
		return api.RunReply{Problem: err.Error()}
	}
	return reply
}

// firstRun leaves out whatever the user has gone on to do in the chat, which is not the command's to see.
func firstRun(state *chat.State) *chat.State {
	end := slices.IndexFunc(state.Events, func(e events.Event) bool { return e.Ended != nil }) + 1
	later := slices.IndexFunc(state.Events[end:], func(e events.Event) bool { return e.Message != nil || e.Started != nil || e.Rewound != nil })
	if end == 0 || later < 0 {
		return state
	}
	return chat.Replay(state.ID, state.Events[:end+later])
}

func (t *Runs) inspect(id string, look func(*chat.State) error) error {
	return t.Core.With(id, func(s *session.Chat) error {
		if !s.State().Exists() {
			return errChatGone
		}
		return look(firstRun(s.State()))
	})
}

func (t *Runs) follow(ctx context.Context, id string, from int) (reply api.RunReply, err error) {
	ctx, cancel := context.WithTimeout(ctx, followPatience)
	defer cancel()
	err = t.Core.With(id, func(s *session.Chat) error {
		s.Await(ctx, func() bool { return !s.Running() || len(s.State().Events) > from })
		if !s.State().Exists() {
			return errChatGone
		}
		state := firstRun(s.State())
		reply.Progress, reply.Next = progress(state, t.Workflows.Tools, from)
		reply.Waiting = state.Status() == events.Waiting || state.Status() == events.Paused
		// A run that is active and not running could not store its end.
		if reply.Next >= len(state.Events) && (!state.Run.Active || !s.Running()) {
			reply.Ending = endingOf(state, t.Workflows.Tools)
		}
		return nil
	})
	return reply, err
}

func (t *Runs) stop(id string) error {
	active := false
	if err := t.inspect(id, func(state *chat.State) error { active = state.Run.Active; return nil }); err != nil || !active {
		return err
	}
	return t.Core.Stop(id)
}

// closeTabs spares a tab that the user is looking at, and those of a chat that they have taken up.
func (t *Runs) closeTabs(id string) error {
	return t.Core.With(id, func(s *session.Chat) error {
		if state := s.State(); firstRun(state) == state && !state.Run.Active && state.Run.Session == s.Session() {
			for own := range state.OwnTabs {
				if tab, _ := t.Tabs.Tab(own); tab != nil && !tab.Active {
					t.CloseTab(own)
				}
			}
		}
		return nil
	})
}
