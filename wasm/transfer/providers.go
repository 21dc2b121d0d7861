package transfer

import (
	"cmp"
	"slices"
	"strings"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

func addressOf(provider settings.Provider) string {
	return strings.ToLower(strings.TrimRight(strings.TrimSpace(provider.BaseURL), "/"))
}

// mergeProviders knows a provider by its address. One that is here keeps its address and key, and gains the file's models.
func mergeProviders(current settings.Settings, imported *settings.Settings) []i18n.Text {
	all, ids := append([]settings.Provider{}, current.Providers...), map[string]string{}
	matches := matchProviders(current.Providers, imported.Providers)
	var keyless, ownKey []string
	for i, provider := range imported.Providers {
		at, known := matches[i]
		if known {
			if key := all[at].APIKey; key != "" && provider.APIKey != "" && key != provider.APIKey {
				ownKey = append(ownKey, all[at].Name)
			}
			all[at].APIKey, all[at].Models = cmp.Or(all[at].APIKey, provider.APIKey), mergeModels(all[at].Models, provider.Models)
		} else {
			at, all = len(all), append(all, provider)
			if slices.ContainsFunc(current.Providers, func(here settings.Provider) bool { return here.ID == provider.ID }) {
				all[at].ID = IDOf(provider.ID + addressOf(provider))
			}
		}
		if ids[provider.ID] = all[at].ID; all[at].APIKey == "" && !runsWithoutKey(all[at]) {
			keyless = append(keyless, cmp.Or(all[at].Name, all[at].BaseURL))
		}
	}
	imported.Providers, imported.Assistants = union(nil, all, func(provider settings.Provider) string { return provider.ID }), slices.Clone(imported.Assistants)
	refs := imported.ModelRefs()
	for i := range imported.Assistants {
		refs = append(refs, &imported.Assistants[i].Model)
	}
	for _, ref := range refs {
		ref.Provider = cmp.Or(ids[ref.Provider], ref.Provider)
	}
	return slices.Concat(
		naming(keyless, i18n.T("The file holds no API key for %.500s. Enter any that is needed under AI providers.", "文件中没有 %.500s 的 API 密钥。如有需要，请在“AI 服务”中填写。")),
		naming(ownKey, i18n.T("The file has another API key for %.500s. Yours is kept.", "文件中 %.500s 的 API 密钥与现有的不同，将保留现有密钥。")))
}

// matchProviders pairs imported providers with current ones, by index. Two accounts at one address stay two.
func matchProviders(current, imported []settings.Provider) map[int]int {
	matches, taken := map[int]int{}, map[int]bool{}
	for _, trait := range []func(settings.Provider) string{
		func(p settings.Provider) string { return p.ID },
		func(p settings.Provider) string { return p.Name },
		func(settings.Provider) string { return "" },
	} {
		for at, here := range current {
			address := addressOf(here)
			for i, provider := range imported {
				if _, matched := matches[i]; !matched && !taken[at] && trait(provider) == trait(here) && addressOf(provider) == address {
					matches[i], taken[at] = at, true
				}
			}
		}
	}
	return matches
}

// mergeModels lets a bare name leave alone what the user has set for that model.
func mergeModels(current, imported []settings.Model) []settings.Model {
	name := func(model settings.Model) string { return model.Name }
	described := slices.DeleteFunc(slices.Clone(imported), func(model settings.Model) bool { return model == settings.Model{Name: model.Name} })
	return union(slices.Concat(current, imported, current), described, name)
}

func runsWithoutKey(provider settings.Provider) bool {
	return slices.ContainsFunc(settings.Presets, func(preset settings.Preset) bool {
		return preset.ID == provider.Preset && preset.BaseURL != "" && !preset.NeedsKey
	})
}
