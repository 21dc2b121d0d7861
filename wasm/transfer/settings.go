package transfer

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/config"
)

// WriteSettings returns a file of settings, with no API key and no daemon's token.
func WriteSettings(current settings.Settings, now time.Time) ([]byte, error) {
	current = config.WithoutSecrets(current)
	current.Version = settings.Version
	return json.MarshalIndent(struct {
		header
		Settings settings.Settings `json:"settings"`
	}{header{settingsFormat, version, now, "API keys, pairings and sign-ins are left out. A backup with a passphrase, in Outrigger's settings, holds keys and sign-ins."}, current}, "", "  ")
}

func readOwnSettings(raw gjson.Result, current settings.Settings) (Contents, error) {
	imported := settings.Default()
	if err := json.Unmarshal([]byte(raw.Raw), &imported); err != nil {
		return Contents{}, err
	}
	imported.Upgrade()
	return merged(current, imported), nil
}

// merged returns the imported settings, together with the entries of lists that only the current ones have.
func merged(current, imported settings.Settings) Contents {
	notes := slices.Concat(mergeProviders(current, &imported), mergeDaemons(current, &imported))
	imported.Assistants = namesakes(current.Assistants, imported.Assistants, func(a *settings.Assistant) (*string, string) { return &a.ID, a.Name })
	prompt := func(p *settings.Prompt) (*string, string) { return &p.ID, p.Name }
	imported.Prompts = namesakes(current.Prompts, imported.Prompts, prompt)
	imported.Toolbar.Actions = namesakes(current.Toolbar.Actions, imported.Toolbar.Actions, prompt)
	imported.Toolbar.BlockedSites = union(current.Toolbar.BlockedSites, imported.Toolbar.BlockedSites, strings.Clone)
	switched := map[string]bool{}
	maps.Copy(switched, current.Skills.Switched)
	maps.Copy(switched, imported.Skills.Switched)
	imported.Skills.Switched = switched
	imported.ManagedKey = cmp.Or(current.ManagedKey, imported.ManagedKey)
	imported.Model = cmp.Or(imported.Model, current.Model)
	return Contents{Settings: &imported, Notes: notes}
}

// mergeDaemons takes only names and addresses. With a token in two profiles, unpairing one would cut off the other.
func mergeDaemons(current settings.Settings, imported *settings.Settings) []i18n.Text {
	daemons := slices.Clone(current.Daemons)
	var unpaired []string
	for _, daemon := range imported.Daemons {
		address, _ := config.DaemonAddress(daemon.Address) // saving refuses a wrong one
		here, known := current.Daemon(address)
		if !known {
			daemon.Token = ""
			daemons = append(daemons, daemon)
		}
		if here.Token == "" {
			unpaired = append(unpaired, daemon.Name+" ("+daemon.Address+")")
		}
	}
	imported.Daemons, imported.ActiveDaemon = union(nil, daemons, func(daemon settings.Daemon) string { return daemon.Address }), current.ActiveDaemon
	return naming(unpaired, i18n.T("A pairing is never copied. Pair again under Files and commands: %.500s.", "配对不会被复制。请在“文件与命令”中重新配对：%.500s。"))
}

// naming returns a note that lists the names, if there are any.
func naming(names []string, note i18n.Text) []i18n.Text {
	if names == nil {
		return nil
	}
	return []i18n.Text{note.With(strings.Join(names, ", "))}
}

// namesakes is union, in which an imported entry also replaces the one of its name.
func namesakes[T any](current, imported []T, identify func(*T) (id *string, name string)) []T {
	ids := map[string]string{}
	for i := range current {
		id, name := identify(&current[i])
		ids[strings.ToLower(name)] = *id
	}
	imported = slices.Clone(imported)
	own := map[string]bool{}
	for i := range imported {
		id, _ := identify(&imported[i])
		own[*id] = true
	}
	for i := range imported {
		// The file may hold that entry itself, under this name or another.
		if id, name := identify(&imported[i]); ids[strings.ToLower(name)] != "" && !own[ids[strings.ToLower(name)]] {
			*id = ids[strings.ToLower(name)]
			own[*id] = true
		}
	}
	return union(current, imported, func(entry T) string {
		id, _ := identify(&entry)
		return *id
	})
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
