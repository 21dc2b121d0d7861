//go:build js && wasm

package host

import (
	"syscall/js"

	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/server"
)

// Serve hands the worker the functions through which pages reach the server. It returns when the worker asks the core to halt.
func (h *Host) Serve(s *server.Server, warm func()) {
	// A callback may not block, and these take locks, so one goroutine makes the calls in order.
	queue := make(chan func(), 1<<12)
	export := func(do func(id int, argument js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			queue <- func() { do(args[0].Int(), args[len(args)-1]) }
			return nil
		})
	}
	pages := map[int]*server.Page{}
	h.object.Call("ready", map[string]any{
		"connect": export(func(id int, push js.Value) {
			pages[id] = s.Connect(func(json []byte) { push.Invoke(string(json)) })
		}),
		"connectToolbar": export(func(id int, toolbar js.Value) {
			sender, _ := decoded[wire.ToolbarSender](toolbar.Get("sender"), nil) // the worker's own JSON
			pages[id] = s.ConnectToolbar(sender, func(json []byte) { toolbar.Call("push", string(json)) })
		}),
		"receive": export(func(id int, json js.Value) { s.Receive(pages[id], []byte(json.String())) }),
		"disconnect": export(func(id int, _ js.Value) {
			s.Disconnect(pages[id])
			delete(pages, id)
		}),
		"warm": js.FuncOf(func(js.Value, []js.Value) any {
			go warm()
			return nil
		}),
		"halt": js.FuncOf(func(js.Value, []js.Value) any {
			queue <- nil
			return nil
		}),
	})
	for call := <-queue; call != nil; call = <-queue {
		call()
	}
}

// ShowMenu puts the toolbar's actions into the context menu.
func (h *Host) ShowMenu(look *wire.ToolbarLook) { h.begin("showMenu", string(plainjson.Of(look))) }

// Refuse has the worker tell the pages why the core will not start.
func (h *Host) Refuse(problem *i18n.Problem) {
	h.object.Call("refuse", string(plainjson.Of(problem)))
}
