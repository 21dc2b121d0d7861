// Package runtest tries a tool or a driver by itself: on the real loop, gate and journal, with no model, no browser and
// no other tool.
package runtest

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/budget/budgettest"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/egress"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
	"outrigger/wasm/store/storetest"
)

// Chat is the ID of the rig's chat.
const Chat = "chat"

// Tab is the only one that is open. Its site is in the chat's scope.
var Tab = events.Tab{ID: 1, URL: "https://shop.example/", Title: "Shop"}

// Rig is a chat with one family of tools.
type Rig struct {
	*run.Engine
	*session.Chats
	Guard *egress.Guard
	t     *testing.T
	// Handlers may be filled in later, for a family that needs the rig's store or settings.
	Handlers run.Handlers
}

// New returns a rig with the default settings.
func New(t *testing.T, handlers run.Handlers) *Rig {
	rig, records := &Rig{t: t, Handlers: handlers}, &storetest.Memory{}
	stored, err := config.Load(records)
	rig.Must(err)
	rig.Guard, err = egress.New(records, stored)
	rig.Must(err)
	rig.Engine = &run.Engine{
		Config: stored, Tabs: idle{}, Counter: budgettest.Counter, Masker: rig.Guard.Masker, Catalog: catalog.Builtin, Usual: script{},
		Drivers:    map[events.DriverKind]run.Driver{},
		HandlerOf:  func(tool *catalog.Tool) run.Handler { return rig.Handlers[tool.Name] },
		LookAt:     func(int) []events.Call { return nil },
		Progressed: func(*chat.State, *chat.Call) {},
	}
	rig.Chats = &session.Chats{Store: records, Worker: idle{}, Observer: idle{}, Runner: rig.Engine, Session: "first"}
	return rig
}

// Must fails the test at an error.
func (rig *Rig) Must(err error) {
	rig.t.Helper()
	if err != nil {
		rig.t.Fatal(err)
	}
}

// Opening returns the events that start a run, from Tab, in which the call is open. It is written "tool {arguments}".
func (rig *Rig) Opening(id, call string) []events.Event {
	tool, args, _ := strings.Cut(call, " ")
	return []events.Event{
		{Message: &events.Message{ID: id, Text: "Go", Tab: &Tab, Scopes: []string{"shop.example"}}},
		{Started: &events.Started{Cause: events.ByMessage, Session: rig.Session, Tab: &Tab}},
		{Reply: &events.Reply{Calls: []events.Call{{ID: id, Tool: tool, Args: args}}}},
	}
}

// Call makes one in a run of its own, and returns it once it has a result or waits for the user.
func (rig *Rig) Call(call string) *chat.Call {
	rig.t.Helper()
	id := "call" + strconv.Itoa(len(rig.Settle().Calls))
	return rig.Start(rig.Opening(id, call)...).Calls[id]
}

// Start runs the chat from these events, and returns it as Settle does.
func (rig *Rig) Start(opening ...events.Event) *chat.State {
	rig.t.Helper()
	rig.Must(rig.With(Chat, func(c *session.Chat) error { return c.Start(opening...) }))
	return rig.Settle()
}

// Answer settles a call's open approval, and returns the call as it then ends.
func (rig *Rig) Answer(call *chat.Call, answer events.Answer, text string) *chat.Call {
	rig.t.Helper()
	if call.Approval == nil {
		rig.t.Fatalf("%s asked nothing: %+v", call.Tool, call.Result)
	}
	given := wire.Answer{Approval: strconv.Itoa(call.Approval.Seq), Answer: answer, Text: text}
	rig.Must(rig.With(Chat, func(c *session.Chat) error { return rig.Engine.Answer(c, given) }))
	return rig.Settle().Calls[call.ID]
}

// Settle returns a copy of the chat once its run has ended or waits for the user.
func (rig *Rig) Settle() (state *chat.State) {
	rig.Must(rig.With(Chat, func(c *session.Chat) error {
		c.Await(rig.t.Context(), func() bool { return !c.Running() || c.State().Status() == events.Waiting })
		state = chat.Replay(Chat, c.State().Events)
		return nil
	}))
	return state
}

// script is a driver whose calls were all given beforehand.
type script struct{}

func (script) Next(context.Context, run.Handle) (bool, error) { return true, nil }
func (script) Terms() run.Terms                               { return run.Terms{} }

// idle is a browser in which nothing happens, and that nobody watches.
type idle struct{}

func (idle) Tab(id int) (*events.Tab, error) {
	if id != Tab.ID {
		return nil, nil
	}
	return new(Tab), nil
}

func (idle) Release(string)                       {}
func (idle) SetBusy(bool)                         {}
func (idle) NoteEnding(string, string)            {}
func (idle) NotedEnding(string) string            { return "" }
func (idle) Appended(*chat.State, []events.Event) {}
func (idle) Stalled(*chat.State, *i18n.Problem)   {}
