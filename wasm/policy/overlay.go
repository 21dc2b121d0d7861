package policy

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"outrigger/shared/settings"
)

// Apply returns the settings that count: the user's own, with the locks laid over them.
func Apply(locks settings.Locks, own settings.Settings) settings.Settings {
	s := own
	s.Locks = locks
	if locks.NoAgentd {
		s.Daemons, s.ActiveDaemon, s.Lending.Enabled = []settings.Daemon{}, "", false
	}
	policy := cmp.Or(locks.Policy, &settings.Policy{})
	if policy.ReadOnly {
		s.Mode = settings.ReadOnly
	}
	s.Masking = s.Masking || policy.Masking.Enabled
	if fixed := policy.Endpoint; fixed != nil {
		s.Providers = []settings.Provider{providerOf(fixed, own.ManagedKey)}
		for _, ref := range s.ModelRefs() {
			if ref.Provider != settings.ManagedProvider || !slices.Contains(fixed.Models, ref.Name) {
				*ref = settings.ModelRef{}
			}
		}
		s.Model = cmp.Or(s.Model, managed(fixed.Models[0]))
		s.Knowledge.EmbeddingModel, s.Knowledge.RerankModel = managed(fixed.EmbeddingModel), managed(fixed.RerankModel)
	} else if _, saved := s.Endpoint(s.Model); !saved {
		s.Model = settings.ModelRef{} // it was chosen under a policy that has gone
	}
	return s
}

func managed(model string) settings.ModelRef {
	if model = strings.TrimSpace(model); model == "" {
		return settings.ModelRef{}
	}
	return settings.ModelRef{Provider: settings.ManagedProvider, Name: model}
}

func providerOf(fixed *settings.PolicyEndpoint, usersKey string) settings.Provider {
	address, _ := url.Parse(fixed.BaseURL) // Read has checked it
	provider := settings.Provider{
		ID: settings.ManagedProvider, Name: address.Host, Preset: "custom", API: fixed.API, BaseURL: fixed.BaseURL, APIKey: cmp.Or(fixed.APIKey, usersKey),
	}
	for _, name := range fixed.Models {
		provider.Models = append(provider.Models, settings.Model{Name: name, ContextWindow: fixed.ContextWindow, Vision: fixed.Vision})
	}
	return provider
}

// Lift undoes Apply on settings that are about to be stored, so that the user's own come back if the policy goes.
func Lift(locks settings.Locks, own, next settings.Settings) settings.Settings {
	next.Locks = settings.Locks{}
	if locks.NoAgentd {
		next.Daemons, next.ActiveDaemon, next.Lending.Enabled = own.Daemons, own.ActiveDaemon, own.Lending.Enabled
	}
	policy := locks.Policy
	if policy == nil {
		return next
	}
	if policy.ReadOnly {
		next.Mode = own.Mode
	}
	if policy.Masking.Enabled {
		next.Masking = own.Masking
	}
	if policy.Endpoint != nil {
		next.Providers = own.Providers
		shown := Apply(locks, own)
		for i, ref := range next.ModelRefs() {
			if *ref == *shown.ModelRefs()[i] || ref.Name != "" && ref.Provider != settings.ManagedProvider {
				*ref = *own.ModelRefs()[i]
			}
		}
	}
	return next
}
