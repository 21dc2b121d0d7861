package server

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/agent"
	"outrigger/wasm/config"
	"outrigger/wasm/journal"
	"outrigger/wasm/llm"
	"outrigger/wasm/view"
)

// probeTime bounds a connection test. A local server may have to load its model first.
const probeTime = 90 * time.Second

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
			err = agent.Survive(func() (err error) {
				result, err = s.dispatch(page, request)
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

// dispatch serves each of wire.Methods.
func (s *Server) dispatch(page *Page, request wire.Request) (any, error) {
	engine, params := s.engine, request.Params
	switch request.Method {
	case "saveSettings":
		return command(params, s.saveSettings)
	case "testModel":
		return query(params, s.testModel)
	case "listModels":
		return query(params, s.listModels)
	case "watchChat":
		return command(params, func(window wire.Window) error { return s.watch(page, window) })
	case "send":
		return command(params, engine.Send)
	case "stop":
		return command(params, func(ref wire.ChatRef) error { return engine.Stop(ref.Chat) })
	case "resume":
		return command(params, engine.Resume)
	case "answer":
		return command(params, s.answer)
	case "revokeGrant":
		return command(params, s.revokeGrant)
	case "configureChat":
		return command(params, engine.Configure)
	case "takeOver":
		return command(params, func(ref wire.ChatRef) error { return engine.TakeOver(ref.Chat) })
	case "handBack":
		return command(params, func(ref wire.ChatRef) error { return engine.HandBack(ref.Chat) })
	case "listTools":
		return view.Tools(engine.Tools(context.Background())), nil
	case "getUsage":
		return journal.Usage(engine.Store, time.Now())
	case "renameChat":
		return command(params, engine.Rename)
	case "shelveChat":
		return command(params, engine.Shelve)
	case "purgeChat":
		return command(params, s.purge)
	case "forkChat":
		return command(params, s.fork)
	case "pin":
		return command(params, engine.Pin)
	case "redo":
		return command(params, engine.Redo)
	case "showWindow":
		return command(params, func(window wire.Window) error { return s.showWindow(page, window) })
	case "search":
		return query(params, func(search wire.Search) (wire.Searched, error) { return s.search(page, search) })
	case "exportChats":
		return query(params, s.exportChats)
	case "exportSettings":
		return query(params, s.exportSettings)
	case "importFile":
		return query(params, s.importFile)
	case "openSource":
		return query(params, s.openSource)
	case "listAudit":
		return query(params, engine.Guard.Trail.List)
	case "exportAudit":
		return s.exportAudit()
	case "readSent":
		return query(params, s.readSent)
	case "compareFile":
		return query(params, engine.CompareFile)
	case "undoFiles":
		return command(params, engine.UndoFiles)
	default:
		return s.dispatchServers(request)
	}
}

func query[Params, Result any](raw json.RawMessage, serve func(Params) (Result, error)) (any, error) {
	var params Params
	if err := json.Unmarshal(raw, &params); err != nil {
		return nil, &i18n.Problem{
			Code:    "bad_request",
			Message: i18n.T("A value has the wrong form. Check that numbers are whole numbers.", "某个值的格式不正确，请检查数字是否为整数。"),
			Detail:  err.Error(),
		}
	}
	return serve(params)
}

func command[Params any](raw json.RawMessage, serve func(Params) error) (any, error) {
	return query(raw, func(params Params) (wire.None, error) { return wire.None{}, serve(params) })
}

// saveSettings leaves the paired daemons alone: a page's copy of them may be out of date, and a token cannot be had again.
func (s *Server) saveSettings(next settings.Settings) error {
	return s.changeSettings(func(current *settings.Settings) {
		next.Daemons, next.ActiveDaemon = current.Daemons, current.ActiveDaemon
		*current = next
	})
}

func (s *Server) changeSettings(change func(*settings.Settings)) error {
	err := s.engine.Config.Change(change)
	if err == nil {
		s.broadcast(s.settingsPush())
	}
	return err
}

// Lock lays a new policy over the settings, for runs under way too.
func (s *Server) Lock(locks settings.Locks) {
	s.engine.Config.Lock(locks)
	s.broadcast(s.settingsPush())
}

func (s *Server) answer(answer wire.Answer) error {
	err := s.engine.Answer(answer)
	s.broadcast(s.grantsPush())
	return err
}

func (s *Server) revokeGrant(need events.Need) error {
	err := s.engine.Config.Revoke(need)
	s.broadcast(s.grantsPush())
	return err
}

func (s *Server) testModel(endpoint settings.Endpoint) (test wire.ModelTest, err error) {
	if endpoint.Provider, err = config.CheckProvider(endpoint.Provider); err != nil {
		return test, err
	}
	endpoint.Model.Name = strings.TrimSpace(endpoint.Model.Name)
	began := time.Now()
	request := llm.Request{Messages: []*llm.Message{{Role: llm.User, Text: "Reply with OK."}}, MaxOutput: 2048, Timeout: probeTime}
	_, err = s.engine.Connect(endpoint).Complete(context.Background(), request, nil)
	return wire.ModelTest{Millis: time.Since(began).Milliseconds(), ContextWindow: llm.Window(endpoint.Model, endpoint.Provider)}, err
}

func (s *Server) listModels(provider settings.Provider) (list wire.ModelNames, err error) {
	if provider, err = config.CheckProvider(provider); err != nil {
		return list, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	names, err := llm.ListModels(ctx, provider, s.engine.Guard.Client(s.client))
	return wire.ModelNames{Names: append([]string{}, names...)}, err
}
