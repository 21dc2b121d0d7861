package transfer

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"outrigger/shared/settings"
)

// WriteSettings returns a file of settings, with the API keys and the daemons' tokens only if asked.
func WriteSettings(current settings.Settings, withSecrets bool, now time.Time) ([]byte, error) {
	current.Version, current.Providers = settings.Version, slices.Clone(current.Providers)
	for i := range current.Providers {
		if !withSecrets {
			current.Providers[i].APIKey = ""
		}
	}
	current.Daemons = slices.Clone(current.Daemons)
	for i := range current.Daemons {
		if !withSecrets {
			current.Daemons[i].Token = ""
		}
	}
	if !withSecrets {
		current.ManagedKey = ""
	}
	encoded, err := json.Marshal(current)
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(file{Format: settingsFormat, Version: version, ExportedAt: now, Settings: encoded}, "", "  ")
}

// merged returns the imported settings, together with the providers, assistants and prompts that only the current ones have.
func merged(current, imported settings.Settings) *settings.Settings {
	imported.Providers = slices.Clone(imported.Providers)
	for i, provider := range imported.Providers {
		for _, known := range current.Providers {
			// A key stays with its address: a file must not be able to send it elsewhere.
			if known.BaseURL == provider.BaseURL {
				imported.Providers[i].APIKey = cmp.Or(imported.Providers[i].APIKey, known.APIKey)
			}
		}
	}
	promptID := func(prompt settings.Prompt) string { return prompt.ID }
	imported.Providers = union(current.Providers, imported.Providers, func(provider settings.Provider) string { return provider.ID })
	imported.Assistants = union(current.Assistants, imported.Assistants, func(assistant settings.Assistant) string { return assistant.ID })
	imported.Prompts = union(current.Prompts, imported.Prompts, promptID)
	imported.Toolbar.Actions = union(current.Toolbar.Actions, imported.Toolbar.Actions, promptID)
	imported.Toolbar.BlockedSites = union(current.Toolbar.BlockedSites, imported.Toolbar.BlockedSites, func(site string) string { return site })
	// A pairing that works here is never replaced, and an import does not move the files to another computer.
	paired := slices.DeleteFunc(slices.Clone(current.Daemons), func(daemon settings.Daemon) bool { return daemon.Token == "" })
	imported.Daemons = union(slices.Concat(current.Daemons, imported.Daemons), paired, func(daemon settings.Daemon) string { return daemon.Address })
	imported.ActiveDaemon = cmp.Or(current.ActiveDaemon, imported.ActiveDaemon)
	imported.ManagedKey = cmp.Or(current.ManagedKey, imported.ManagedKey)
	imported.Model = cmp.Or(imported.Model, current.Model)
	return &imported
}

// union returns current, with each of imported replacing the entry of its ID or else going last.
func union[T any](current, imported []T, id func(T) string) []T {
	all, places := []T{}, map[string]int{}
	for _, entry := range slices.Concat(current, imported) {
		if at, known := places[id(entry)]; known {
			all[at] = entry
		} else {
			places[id(entry)], all = len(all), append(all, entry)
		}
	}
	return all
}
