//go:build js && wasm

// Command wasm is Outrigger's core, which runs in the extension's service worker. This file only wires it up.
package main

import (
	"errors"
	"log"
	"sync"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/settings"
	"outrigger/wasm/app"
	"outrigger/wasm/budget"
	"outrigger/wasm/config"
	"outrigger/wasm/daemon"
	"outrigger/wasm/egress"
	"outrigger/wasm/host"
	"outrigger/wasm/llm"
	"outrigger/wasm/markdown"
	"outrigger/wasm/server"
	"outrigger/wasm/session"
	"outrigger/wasm/store"
	"outrigger/wasm/warmup"
	"outrigger/wasm/workspace"
)

// windDown lets goroutines close their sockets, which would outlive the program.
const windDown = 100 * time.Millisecond

// The message that woke the worker goes first. Work in the background waits about as long as that takes to reach a model, and tidying longer.
const (
	backgroundAfter = 250 * time.Millisecond
	tidyingAfter    = 3 * time.Second
)

func main() {
	worker := host.Attach()
	stored := must(config.Load(worker))
	stored.Lock(must(worker.Locks()))
	guard := must(egress.New(worker, stored))
	client := guard.Client(worker.Client())
	engine := app.New(app.Parts{
		Store:     guard.Trail.Carrying(worker),
		Browser:   worker,
		Sandbox:   worker,
		Guard:     guard,
		Config:    stored,
		Session:   must(worker.Session()),
		Catalog:   catalog.Builtin,
		Counter:   budget.NewCounter(func() ([]byte, error) { return worker.ReadAsset("o200k_base.tiktoken") }),
		Connect:   func(endpoint settings.Endpoint) llm.Model { return guard.Model(llm.New(endpoint, client)) },
		Directory: llm.NewDirectory(client, func() ([]byte, error) { return worker.ReadAsset("models.tsv") }),
		PageTools: worker.PageTools,
		CloseTab:  worker.CloseTab,
		Workspaces: workspace.Workspaces{
			Link:    &daemon.Link{Config: stored, HTTP: worker.DaemonClient(), ExtensionID: host.ExtensionID()},
			Browser: workspace.NewInBrowser(worker.OpenFiles),
		},
	})
	engine.Knowledge.Local.Connect = func(endpoint settings.Endpoint) llm.Retriever { return llm.NewRetriever(endpoint, client) }
	engine.Knowledge.Others = (&llm.Gateways{HTTP: client, Settings: stored.Settings}).Places
	pages := must(server.New(engine, worker.Client(), worker))
	pages.Notify = worker.Notify
	pages.Witness, pages.Traces = worker, worker
	pages.KeepBadge(worker.ShowBadge)
	if err := engine.Recover(); err != nil {
		log.Println("a run could not be taken up:", err)
	}
	lender := &daemon.Lender{Link: engine.Workspaces.Link, Session: engine.Session, Serve: engine.Lend, Watch: worker.WatchLinks}
	stored.Saved = func() {
		engine.Knowledge.Local.Resume()
		lender.Sync()
	}
	worker.OnPolicy(func() { pages.Lock(must(worker.Locks())) })
	schedules := pages.KeepSchedules(worker)
	// A first request needs these, and would otherwise wait for their files one after the other.
	go func() { _, _ = engine.Memory.Read() }()
	if endpoint, ok := usualEndpoint(engine); ok {
		go engine.Directory.Describe(endpoint)
	}
	tidying := time.AfterFunc(tidyingAfter, func() {
		if err := pages.EmptyBin(time.Now()); err != nil {
			log.Println("a deleted chat could not be purged:", err)
		}
		if err := guard.Trail.Sweep(time.Now()); err != nil {
			log.Println("old entries of the audit trail could not be deleted:", err)
		}
	})
	startDue := func() {
		if err := session.Survive(func() error { return schedules.Tick(time.Now()) }); err != nil {
			log.Println("the schedules could not be run:", err)
		}
	}
	worker.OnAlarm(startDue)
	pages.KeepWatches(worker)
	worker.OnWatchAlarm(pages.CheckDueWatches)
	background := time.AfterFunc(backgroundAfter, func() {
		go stored.Saved()
		go startDue()
		go pages.CheckDueWatches()
		pages.WatchToolbar(worker.ShowMenu)
		markdown.Prepare()
	})
	worker.Serve(pages, sync.OnceFunc(func() { warm(engine, worker) }))
	// A backup is about to be restored.
	background.Stop()
	tidying.Stop()
	lender.Close()
	if err := engine.StopAll(); err != nil {
		log.Println("a run could not be stopped:", err)
	}
	time.Sleep(windDown)
}

func usualEndpoint(engine *app.Engine) (settings.Endpoint, bool) {
	current := engine.Config.Settings()
	return current.Endpoint(current.Model)
}

// warm does now what the first message would otherwise wait for.
func warm(engine *app.Engine, worker *host.Host) {
	endpoint, ok := usualEndpoint(engine)
	if !ok {
		return
	}
	go worker.Expect(endpoint.Provider.BaseURL)
	if err := session.Survive(func() error { return warmup.Rehearse(endpoint, engine.Config.Settings().Masking) }); err != nil {
		log.Println("a message could not be rehearsed:", err)
	}
}

// must ends the core if it cannot start. The worker starts it again on the next event.
func must[T any](value T, err error) T {
	if errors.Is(err, store.ErrNewer) {
		host.Attach().Refuse(store.ErrNewer)
	}
	if err != nil {
		log.Fatal(err)
	}
	return value
}
