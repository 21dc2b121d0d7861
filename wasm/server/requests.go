package server

import (
	"encoding/json"
	"fmt"
	"maps"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/session"
)

// method serves one of wire.Methods.
type method func(page *Page, params json.RawMessage) (any, error)

type methods map[string]method

func (s *Server) allMethods() methods {
	all := s.chatMethods()
	for _, family := range []methods{
		s.daemonMethods(), s.knowledgeMethods(), s.mcpServerMethods(), s.memoryMethods(),
		s.scheduleMethods(), s.skillMethods(), s.workflowMethods(), s.workspaceMethods(),
	} {
		maps.Copy(all, family)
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
	serve := s.methods()[request.Method]
	if serve == nil {
		return nil, fmt.Errorf("there is no method %q", request.Method)
	}
	return serve(page, request.Params)
}

func fromPage[Params, Result any](serve func(*Page, Params) (Result, error)) method {
	return func(page *Page, raw json.RawMessage) (any, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, &i18n.Problem{
				Code:    "bad_request",
				Message: i18n.T("A value has the wrong form. Check that numbers are whole numbers.", "某个值的格式不正确，请检查数字是否为整数。"),
				Detail:  err.Error(),
			}
		}
		return serve(page, params)
	}
}

func query[Params, Result any](serve func(Params) (Result, error)) method {
	return fromPage(func(_ *Page, params Params) (Result, error) { return serve(params) })
}

func command[Params any](serve func(Params) error) method {
	return query(func(params Params) (wire.None, error) { return wire.None{}, serve(params) })
}
