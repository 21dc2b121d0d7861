package warmup

import (
	"context"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/app"
	"outrigger/wasm/http"
	"outrigger/wasm/store"
)

// errCutOff is a Problem, so that no request is tried again.
var errCutOff = i18n.Fail("rehearsal", "This is a rehearsal.", "这是一次预演。")

// deadEnd refuses every request, and tells of it.
type deadEnd chan struct{}

func (d deadEnd) RoundTrip(*http.Request) (*http.Response, error) {
	select {
	case d <- struct{}{}:
	default:
	}
	return nil, errCutOff
}

func (d deadEnd) wait() error {
	select {
	case <-d:
		return nil
	case <-time.After(patience):
		return errNoRequest
	}
}

// noStorage keeps nothing.
type noStorage struct{}

func (noStorage) Read(_, _ string) ([][]byte, error) { return nil, nil }
func (noStorage) Commit(...store.Record) error       { return nil }
func (noStorage) Seal([]byte) ([]byte, error)        { return nil, nil }
func (noStorage) Unseal([]byte) ([]byte, error)      { return nil, errCutOff }

var page = events.Tab{ID: 1, URL: "https://example.com/", Title: name}

// noBrowser has one blank page, and only the methods that a run calls before a model has answered.
type noBrowser struct{ app.Browser }

func (noBrowser) SetBusy(bool)                 {}
func (noBrowser) Release(string)               {}
func (noBrowser) NoteEnding(_, _ string)       {}
func (noBrowser) NotedEnding(string) string    { return "" }
func (noBrowser) Tab(int) (*events.Tab, error) { return new(page), nil }
func (noBrowser) Tabs() ([]events.Tab, error)  { return []events.Tab{page}, nil }

func (noBrowser) Stamp(context.Context, wire.BrowserCall) string { return "" }

func (noBrowser) Prepare(context.Context, wire.BrowserCall) (wire.Prepared, error) {
	return wire.Prepared{}, nil
}

func (noBrowser) Run(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
	return wire.BrowserResult{}, nil
}
