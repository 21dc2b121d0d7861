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

// serveChats fills in the methods of chats and settings.
func (s *Server) serveChats(m *wire.Methods) {
	engine := s.engine
	m.SaveSettings = command(s.saveSettings)
	m.TestModel = query(s.testModel)
	m.ListModels = query(s.listModels)
	m.FindLocalServers = query(func(wire.None) (wire.LocalServers, error) {
		return wire.LocalServers{Servers: llm.FindLocalServers(context.Background(), settings.Presets, engine.Guard.Client(s.client))}, nil
	})
	m.WatchChat = fromPage(func(page *Page, window wire.Window) (wire.None, error) { return wire.None{}, s.watch(page, window) })
	m.Send = command(engine.Send)
	m.PreviewLook = query(engine.PreviewLook)
	m.PreviewFiles = query(engine.PreviewFiles)
	m.Stop = command(func(ref wire.ChatRef) error { return engine.Stop(ref.Chat) })
	m.Resume = command(engine.Resume)
	m.Answer = command(s.answer)
	m.RevokeGrant = command(s.revokeGrant)
	m.ConfigureChat = command(engine.Configure)
	m.TakeOver = command(func(ref wire.ChatRef) error { return engine.TakeOver(ref.Chat) })
	m.HandBack = command(func(ref wire.ChatRef) error { return engine.HandBack(ref.Chat) })
	m.ListTools = query(func(wire.None) (wire.ToolList, error) { return view.Tools(engine.Tools(context.Background())), nil })
	m.GetUsage = query(func(wire.None) (wire.UsageReport, error) { return journal.Usage(engine.Store, time.Now()) })
	m.RenameChat = command(engine.Rename)
	m.ShelveChat = command(engine.Shelve)
	m.ForkChat = command(s.fork)
	m.Pin = command(engine.Pin)
	m.Redo = command(engine.Redo)
	m.ShowWindow = fromPage(func(page *Page, window wire.Window) (wire.None, error) {
		return wire.None{}, s.showWindow(page, window)
	})
	m.Search = fromPage(s.search)
	m.FindPasswords = query(engine.FindPasswords)
	m.HideInCopies = query(engine.HideInCopies)
	m.OpenSource = query(s.openSource)
	m.ListAudit = query(engine.Guard.Trail.List)
	m.ExportAudit = query(func(wire.None) (events.File, error) { return s.exportAudit() })
	m.ReadSent = query(s.readSent)
	m.CompareFile = query(engine.CompareFile)
	m.UndoFiles = command(engine.UndoFiles)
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
	s.engine.Directory.Doubt(endpoint)
	endpoint = s.engine.Directory.Current(context.Background(), endpoint)
	began := time.Now()
	_, err = s.engine.Connect(endpoint).Complete(context.Background(), probe(s.engine.Config.Settings(), endpoint), nil)
	return wire.ModelTest{Millis: time.Since(began).Milliseconds(), ContextWindow: llm.Window(endpoint)}, err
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
