package browser

import (
	"context"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/run"
	"outrigger/wasm/run/runtest"
)

// downloadingPage answers every call with one download, and ends up at an address.
type downloadingPage struct {
	stillPage
	from, endsAt string
	deleted      []string
}

func (p *downloadingPage) Run(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
	file := &events.File{ID: "stored", Name: "ledger.csv", Size: 3}
	return wire.BrowserResult{URL: p.endsAt, Downloads: []wire.Download{{Name: file.Name, URL: p.from, File: file}}}, nil
}

func (p *downloadingPage) DeleteFile(id string) { p.deleted = append(p.deleted, id) }

func TestADownloadIsKeptOnlyIfItsSiteAndItsPageMayBeRead(t *testing.T) {
	shop := runtest.Tab.URL
	for _, c := range []struct {
		from, endsAt string
		kept         bool
	}{
		{shop + "export", shop, true},
		{"data:", shop, true},
		{"blob:https://frame.example/1", shop, true},
		{"https://other.example/export", shop, false},
		{"https://bank.example/export", shop, false},
		{"blob:https://bank.example/1", shop, false},
		{"data:", "https://other.example/", false},
		{shop + "export", "https://bank.example/", false},
	} {
		rig, page := runtest.New(t, nil), &downloadingPage{from: c.from, endsAt: c.endsAt}
		rig.Config.Lock(settings.Locks{Sites: settings.SiteFilter{Never: []string{`^bank\.example$`}}})
		rig.Handlers = run.Handlers{catalog.InteractElement: &Tools{Chrome: page, Config: rig.Config, Trail: rig.Guard.Trail}}
		result := rig.Call(`interact_element {"text":"Export"}`).Result
		made, named := len(result.Made) == 1, strings.Contains(result.Text, "ledger.csv")
		if made != c.kept || named != c.kept || slices.Contains(page.deleted, "stored") == c.kept {
			t.Errorf("%+v: made %v and deleted %v, saying %q", c, result.Made, page.deleted, result.Text)
		}
	}
}
