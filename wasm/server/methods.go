package server

import (
	"context"
	"strings"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/config"
	"outrigger/wasm/journal"
	"outrigger/wasm/llm"
	"outrigger/wasm/view"
)

// probeTime bounds a connection test. A local server may have to load its model first.
const probeTime = 90 * time.Second

// chatMethods serves the methods of chats and settings.
func (s *Server) chatMethods() methods {
	engine := s.engine
	return methods{
		"saveSettings":  command(s.saveSettings),
		"testModel":     query(s.testModel),
		"listModels":    query(s.listModels),
		"watchChat":     fromPage(func(page *Page, window wire.Window) (wire.None, error) { return wire.None{}, s.watch(page, window) }),
		"send":          command(engine.Send),
		"previewLook":   query(engine.PreviewLook),
		"stop":          command(func(ref wire.ChatRef) error { return engine.Stop(ref.Chat) }),
		"resume":        command(engine.Resume),
		"answer":        command(s.answer),
		"revokeGrant":   command(s.revokeGrant),
		"configureChat": command(engine.Configure),
		"takeOver":      command(func(ref wire.ChatRef) error { return engine.TakeOver(ref.Chat) }),
		"handBack":      command(func(ref wire.ChatRef) error { return engine.HandBack(ref.Chat) }),
		"listTools":     query(func(wire.None) (any, error) { return view.Tools(engine.Tools(context.Background())), nil }),
		"getUsage":      query(func(wire.None) (any, error) { return journal.Usage(engine.Store, time.Now()) }),
		"renameChat":    command(engine.Rename),
		"shelveChat":    command(engine.Shelve),
		"purgeChat":     command(s.purge),
		"forkChat":      command(s.fork),
		"pin":           command(engine.Pin),
		"redo":          command(engine.Redo),
		"showWindow": fromPage(func(page *Page, window wire.Window) (wire.None, error) {
			return wire.None{}, s.showWindow(page, window)
		}),
		"search":         fromPage(s.search),
		"exportChats":    query(s.exportChats),
		"exportSettings": query(s.exportSettings),
		"importFile":     query(s.importFile),
		"openSource":     query(s.openSource),
		"listAudit":      query(engine.Guard.Trail.List),
		"exportAudit":    query(func(wire.None) (any, error) { return s.exportAudit() }),
		"readSent":       query(s.readSent),
		"compareFile":    query(engine.CompareFile),
		"undoFiles":      command(engine.UndoFiles),
	}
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
