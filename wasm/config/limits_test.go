package config

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"outrigger/shared/settings"
)

func numbered[T any](count int, each func(id string) T) (all []T) {
	for i := range count {
		all = append(all, each(strconv.Itoa(i+1)))
	}
	return all
}

func TestEachLimitIsReachedAndNamedJustPastIt(t *testing.T) {
	provider := func(id string) settings.Provider {
		return settings.Provider{ID: id, BaseURL: "https://a.example", API: settings.ChatCompletions}
	}
	prompt := func(id string) settings.Prompt { return settings.Prompt{ID: id, Name: id, Text: id} }
	for _, limit := range []struct {
		named string
		most  int
		fill  func(s *settings.Settings, n int)
	}{
		{"providers", maxProviders, func(s *settings.Settings, n int) { s.Providers = numbered(n, provider) }},
		{"models", maxModels, func(s *settings.Settings, n int) {
			s.Providers = numbered(1, provider)
			s.Providers[0].Models = numbered(n, func(id string) settings.Model { return settings.Model{Name: id} })
		}},
		{"API key", maxKeyBytes, func(s *settings.Settings, n int) { s.ManagedKey = strings.Repeat("k", n) }},
		{"assistants", maxAssistants, func(s *settings.Settings, n int) {
			s.Assistants = numbered(n, func(id string) settings.Assistant { return settings.Assistant{ID: id, Name: id} })
		}},
		{"64 KB", settings.MaxPromptBytes, func(s *settings.Settings, n int) { s.SystemPrompt = strings.Repeat("a", n) }},
		{"saved prompts", maxSavedPrompts, func(s *settings.Settings, n int) { s.Prompts = numbered(n, prompt) }},
		{"toolbar prompts", maxToolbarActions, func(s *settings.Settings, n int) { s.Toolbar.Actions = numbered(n, prompt) }},
		{"blocked sites", maxBlockedSites, func(s *settings.Settings, n int) {
			s.Toolbar.BlockedSites = numbered(n, func(id string) string { return id + ".example" })
		}},
		{"paired computers", maxDaemons, func(s *settings.Settings, n int) {
			s.Daemons = numbered(n, func(port string) settings.Daemon { return settings.Daemon{Address: port} })
		}},
	} {
		at, past := settings.Default(), settings.Default()
		limit.fill(&at, limit.most)
		limit.fill(&past, limit.most+1)
		if _, err := checked(at); err != nil {
			t.Errorf("%s, at the limit: %v", limit.named, err)
		}
		if _, err := checked(past); !strings.Contains(fmt.Sprint(err), limit.named) {
			t.Errorf("%s, past the limit: %v", limit.named, err)
		}
	}
}
