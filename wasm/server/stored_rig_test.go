package server_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"
	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/app"
	"outrigger/wasm/budget/budgettest"
	"outrigger/wasm/config"
	"outrigger/wasm/daemon"
	"outrigger/wasm/egress"
	"outrigger/wasm/llm"
	"outrigger/wasm/server"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
	"outrigger/wasm/workspace"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sample is the folder of what one version stored.
type sample string

func samples() (all []sample) {
	for _, entry := range must(os.ReadDir("../../testdata/stored")) {
		all = append(all, sample(filepath.Join("../../testdata/stored", entry.Name())))
	}
	return all
}

func (s sample) read(name string) []byte { return must(os.ReadFile(filepath.Join(string(s), name))) }

// rows returns one of a database's stores, by key.
func (s sample) rows(database, name string) map[string][]byte {
	rows := map[string][]byte{}
	for line := range strings.Lines(string(s.read("browser/" + database + ".jsonl"))) {
		if row := gjson.Parse(line); row.Get("store").Str == name {
			binary := must(base64.StdEncoding.DecodeString(row.Get("base64").Str))
			rows[row.Get("key").Str] = append(binary, row.Get("json").Raw+row.Get("value").Raw+row.Get("text").Str...)
		}
	}
	return rows
}

// profile is a browser's storage and the core on it. It has no tabs and no network, and its model always says the same.
type profile struct {
	*testing.T
	app.Browser
	records storetest.Memory
	files   hackpadfs.FS
	server  *server.Server
	page    *server.Page
	engine  *app.Engine
	browser traceKeeper

	mu     sync.Mutex
	blobs  map[string][]byte
	pushes []string
	// told is the text of the latest request to the model, and ran the tools that reached the browser.
	told string
	ran  []string
}

func newProfile(t *testing.T) *profile {
	return &profile{T: t, files: must(mem.NewFS()), blobs: map[string][]byte{}}
}

// eachSample runs a test on a profile that holds each sample, by a clock that shows an hour after it was written.
func eachSample(t *testing.T, test func(*profile, sample)) {
	for _, s := range samples() {
		t.Run(filepath.Base(string(s)), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(time.Until(must(time.Parse(time.RFC3339, string(s.read("written"))))) + time.Hour)
				p := newProfile(t)
				p.blobs = s.rows("outrigger", "files")
				for key, value := range s.rows("outrigger", "records") {
					p.ok(p.records.Commit(store.Record{Key: key, Value: value}))
				}
				contents := s.rows("outrigger-files", "contents")
				for name, info := range s.rows("outrigger-files", "info") {
					p.ok(hackpadfs.MkdirAll(p.files, filepath.ToSlash(filepath.Dir(name)), 0o755))
					if fs.FileMode(gjson.GetBytes(info, "Mode").Uint()).IsDir() {
						p.ok(hackpadfs.MkdirAll(p.files, name, 0o755))
					} else {
						p.ok(hackpadfs.WriteFullFile(p.files, name, contents[name], 0o644))
					}
				}
				test(p, s)
			})
		})
	}
}

func (p *profile) ok(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// start wires a core as main does, in that browser session.
func (p *profile) start(session string) error {
	stored, err := config.Load(&p.records)
	if err != nil {
		return err
	}
	guard, err := egress.New(&p.records, stored)
	if err != nil {
		return err
	}
	offline := &http.Client{Transport: p}
	engine := app.New(app.Parts{
		Store: &p.records, Browser: p, Guard: guard, Config: stored, Session: session, Catalog: catalog.Builtin, Counter: budgettest.Counter,
		Connect: func(settings.Endpoint) llm.Model { return guard.Model(p) },
		Workspaces: workspace.Workspaces{
			Link:    &daemon.Link{Config: stored, HTTP: offline},
			Browser: workspace.NewInBrowser(func() (hackpadfs.FS, error) { return p.files, nil }),
		},
	})
	engine.Knowledge.Local.Connect = func(endpoint settings.Endpoint) llm.Retriever { return llm.NewRetriever(endpoint, offline) }
	if p.server, err = server.New(engine, offline, p); err != nil {
		return err
	}
	p.server.Traces, p.engine = &p.browser, engine
	p.server.Notify = func(wire.Attention) {}
	p.server.KeepSchedules(p)
	err = engine.Recover()
	p.page = p.server.Connect(func(push []byte) { p.locked(func() { p.pushes = append(p.pushes, string(push)) }) })
	return err
}

func (p *profile) locked(use func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use()
}

// pushed returns what the page was sent since the last look, once the core has come to rest.
func (p *profile) pushed() (all gjson.Result) {
	synctest.Wait()
	p.locked(func() { all, p.pushes = gjson.Parse("["+strings.Join(p.pushes, ",")+"]"), nil })
	return all
}

// try makes a page's request, and returns the pushes that followed.
func (p *profile) try(method, params string) gjson.Result {
	p.pushed()
	p.server.Receive(p.page, must(json.Marshal(wire.Request{ID: 1, Method: method, Params: []byte(params)})))
	return p.pushed()
}

// call returns the result of a request that must succeed.
func (p *profile) call(method, params string) gjson.Result {
	p.Helper()
	response := p.try(method, params).Get("#(response).response")
	if !response.Get("result").Exists() {
		p.Fatalf("%s %s: %s", method, params, response)
	}
	return response.Get("result")
}

// chat returns a chat as the panel is first sent it.
func (p *profile) chat(id string) gjson.Result {
	return p.try("watchChat", `{"chat":"`+id+`"}`).Get("#(chat).chat")
}

// content returns the bytes of a file that the core has named.
func (p *profile) content(file gjson.Result) string {
	return string(must(p.ReadFile(file.Get("id").Str)))
}

// given returns a file as a page hands it over.
func (p *profile) given(s sample, name string) string {
	return string(must(json.Marshal(must(p.WriteFile(name, "", s.read("exports/"+name))))))
}

// shows checks the values at paths, which alternate with the JSON that is wanted there.
func (p *profile) shows(got gjson.Result, pairs ...string) {
	p.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if at := got.Get(pairs[i]); at.Get("@ugly").Raw != pairs[i+1] {
			p.Errorf("%s is %s, want %s", pairs[i], at.Raw, pairs[i+1])
		}
	}
}

// keeps fails if anything that was stored is missing from what this build makes of it. That may have more.
func (p *profile) keeps(path string, stored, now gjson.Result) {
	p.Helper()
	if stored.Type != gjson.JSON {
		if isRaised := path == "settings.version" && stored.Num < now.Num; stored.Value() != now.Value() && !isRaised {
			p.Errorf("%s was stored as %s, and is now %s", path, stored.Raw, now.Raw)
		}
		return
	}
	stored.ForEach(func(key, value gjson.Result) bool {
		p.keeps(path+"."+key.String(), value, now.Get(gjson.Escape(key.String())))
		return true
	})
}

// RoundTrip plays an embedding model to which every text is about hotels, and reaches nothing else.
func (*profile) RoundTrip(request *http.Request) (*http.Response, error) {
	if !strings.HasSuffix(request.URL.Path, "/embeddings") {
		return nil, errors.New("offline")
	}
	reply := httptest.NewRecorder()
	_, err := reply.WriteString(`{"data":[{"index":0,"embedding":[1,0,0.1]}]}`)
	return reply.Result(), err
}

func (p *profile) Complete(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
	p.locked(func() {
		p.told = ""
		for _, message := range request.Messages {
			p.told += message.Text + "\n"
		}
	})
	return llm.Reply{Text: "Still here."}, nil
}

func (p *profile) Run(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
	p.locked(func() { p.ran = append(p.ran, call.Tool) })
	return wire.BrowserResult{Text: "Done."}, nil
}

func (p *profile) ReadFile(id string) (data []byte, err error) {
	if p.locked(func() { data = p.blobs[id] }); data == nil {
		err = fs.ErrNotExist
	}
	return data, err
}

func (p *profile) WriteFile(name, mediaType string, data []byte) (file events.File, _ error) {
	p.locked(func() {
		file = events.File{ID: strconv.Itoa(len(p.blobs)), Name: name, Type: mediaType, Size: len(data)}
		p.blobs[file.ID] = data
	})
	return file, nil
}

func (*profile) Prepare(context.Context, wire.BrowserCall) (wire.Prepared, error) {
	return wire.Prepared{}, nil
}

func (*profile) FatesOf(ids []string) ([]wire.RequestFate, error) {
	return slices.Repeat([]wire.RequestFate{{Fate: events.Lost}}, len(ids)), nil
}

func (*profile) Tab(int) (*events.Tab, error)       { return nil, nil }
func (*profile) Tabs() ([]events.Tab, error)        { return nil, nil }
func (*profile) LocalTime(wall time.Time) time.Time { return wall }
func (*profile) NotedEnding(string) string          { return "" }
func (*profile) DeleteFile(string)                  {}
func (*profile) Release(string)                     {}
func (*profile) SetBusy(bool)                       {}
func (*profile) SetAlarm(int64)                     {}
func (*profile) CloseTab(int)                       {}
