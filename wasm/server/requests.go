package server

import (
	"encoding/json"
	"fmt"
	"reflect"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/session"
)

// allMethods returns wire.Methods by the names that pages use. The compiler checks each one's types, and a test that none is missing.
func (s *Server) allMethods() map[string]reflect.Value {
	var served wire.Methods
	for _, fill := range []func(*wire.Methods){
		s.serveChats, s.serveDaemons, s.serveDeleting, s.serveInbox, s.serveKnowledge, s.serveMCPServers, s.serveMemory, s.serveProposals,
		s.serveSchedules, s.serveSignIns, s.serveSkills, s.serveTeaching, s.serveTransfer, s.serveWatches, s.serveWorkflows, s.serveWorkspace,
	} {
		fill(&served)
	}
	all, fields := map[string]reflect.Value{}, reflect.ValueOf(served)
	for _, field := range reflect.VisibleFields(fields.Type()) {
		if !field.Anonymous {
			all[field.Tag.Get("json")] = fields.FieldByIndex(field.Index)
		}
	}
	return all
}

// Receive takes a page's request without blocking, and answers it when it is done.
func (s *Server) Receive(page *Page, message []byte) {
	if page.receive != nil {
		go page.receive(message)
		return
	}
	var request wire.Request
	err := json.Unmarshal(message, &request)
	var watched wire.ChatRef
	// Noted now, so that the later of two requests wins whichever chat loads first.
	if request.Method == "watchChat" && json.Unmarshal(request.Params, &watched) == nil {
		s.mu.Lock()
		page.wanted = watched.Chat
		s.mu.Unlock()
	}
	go func() {
		response := &wire.Response{ID: request.ID}
		var result any
		if err == nil {
			err = session.Survive(func() (err error) {
				result, err = s.serve(page, request)
				return err
			})
		}
		if err == nil {
			response.Result, err = json.Marshal(result)
		}
		if err != nil {
			response.Problem = i18n.AsProblem(err)
		}
		page.push(wire.Push{Response: response})
	}()
}

func (s *Server) serve(page *Page, request wire.Request) (any, error) {
	method, known := s.methods()[request.Method]
	if !known {
		return nil, fmt.Errorf("there is no method %q", request.Method)
	}
	params := reflect.New(method.Type().In(1))
	if err := json.Unmarshal(request.Params, params.Interface()); err != nil {
		problem := i18n.Fail("bad_request", "A value has the wrong form. Check that numbers are whole numbers.", "某个值的格式不正确，请检查数字是否为整数。")
		problem.Detail = err.Error()
		return nil, problem
	}
	returned := method.Call([]reflect.Value{reflect.ValueOf(page), params.Elem()})
	err, _ := returned[1].Interface().(error)
	return returned[0].Interface(), err
}

func fromPage[Params, Result any](serve func(*Page, Params) (Result, error)) wire.Method[Params, Result] {
	return func(caller any, params Params) (Result, error) { return serve(caller.(*Page), params) }
}

func query[Params, Result any](serve func(Params) (Result, error)) wire.Method[Params, Result] {
	return func(_ any, params Params) (Result, error) { return serve(params) }
}

func command[Params any](serve func(Params) error) wire.Method[Params, wire.None] {
	return func(_ any, params Params) (wire.None, error) { return wire.None{}, serve(params) }
}
