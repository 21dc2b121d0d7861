package config

import (
	"strings"
	"testing"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
)

func load(t *testing.T, s Storage) *Config {
	t.Helper()
	c, err := Load(s)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSettingsThatWereNeverStoredHaveTheirDefaults(t *testing.T) {
	memory := &storetest.Memory{}
	_ = memory.Commit(store.Record{Key: settingsKey, Value: []byte(`{"version":1,"mode":"ask","limits":{"steps":7}}`)})
	if got := load(t, memory).Settings(); got.Mode != settings.Ask || got.Limits.Steps != 7 || got.Limits.RunSeconds != 1800 || !got.ConfirmSensitive || !got.ConfirmConsequential {
		t.Errorf("got %+v", got)
	}
}

func TestBadSettingsAreNamedAndChangeNothing(t *testing.T) {
	for want, spoil := range map[string]func(*settings.Settings){
		"must start with https://": func(s *settings.Settings) { s.Providers[0].BaseURL = "api.example.com" },
		"Copy it again":            func(s *settings.Settings) { s.Providers[0].APIKey = "sk-1\r\nX: y" },
		"Enter a model's name":     func(s *settings.Settings) { s.Model.Name = " " },
		"Steps in a run must be":   func(s *settings.Settings) { s.Limits.Steps = 0 },
		"The mode must be one of":  func(s *settings.Settings) { s.Mode = "anything" },
		"The context window":       func(s *settings.Settings) { s.Providers[0].Models = []settings.Model{{Name: "m", ContextWindow: 5}} },
	} {
		memory, next := &storetest.Memory{}, settings.Default()
		next.Providers = []settings.Provider{{ID: "p", API: settings.ChatCompletions, BaseURL: " https://api.example.com "}}
		next.Model = settings.ModelRef{Provider: "p", Name: "m"}
		spoil(&next)
		if err := load(t, memory).Save(next); err == nil || !strings.Contains(err.Error(), want) || len(load(t, memory).Settings().Providers) > 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyLastingGrantsAreKeptUntilRevoked(t *testing.T) {
	memory, site := &storetest.Memory{}, events.Need{Kind: events.NeedScope, Scope: "a.example"}
	_ = load(t, memory).Grant([]events.Need{site, site, {Kind: events.NeedSensitive}}, time.Now())
	if got := load(t, memory).Grants(); len(got) != 1 || got[0].Need != site {
		t.Fatalf("got %v", got)
	}
	_ = load(t, memory).Revoke(site)
	if got := load(t, memory).Always(); len(got) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestTheOldDefaultForApprovalsGoesAndAChosenLimitStays(t *testing.T) {
	for stored, want := range map[string]int{"30": 0, "45": 45} {
		memory := &storetest.Memory{}
		_ = memory.Commit(store.Record{Key: settingsKey, Value: []byte(`{"version":1,"limits":{"approvalSeconds":` + stored + `}}`)})
		c := load(t, memory)
		if got := c.Settings().Limits.ApprovalSeconds; got != want {
			t.Errorf("%s became %d", stored, got)
		}
		if err := c.Change(func(s *settings.Settings) { s.Limits.ApprovalSeconds = 30 }); err != nil || load(t, memory).Settings().Limits.ApprovalSeconds != 30 {
			t.Errorf("30 s cannot be chosen: %v", err)
		}
	}
}
