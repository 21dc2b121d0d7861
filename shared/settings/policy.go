package settings

import (
	"regexp"
	"slices"
	"sync"

	"outrigger/shared/i18n"
)

// ManagedProvider is the ID of the provider that a policy's endpoint becomes.
const ManagedProvider = "managed"

// PolicyVersion is the newest format of policy that this build can follow.
const PolicyVersion = 1

// Policy is what an administrator sets in chrome.storage.managed. extension/public/policy-schema.json declares it to Chrome.
type Policy struct {
	// Version is the format that it was written for; 0 stands for 1.
	Version  int             `json:"version,omitempty"`
	Endpoint *PolicyEndpoint `json:"endpoint,omitempty"`
	// AllowedSites, unless empty, are the only ones. BlockedSites win over them.
	AllowedSites []string `json:"allowedSites,omitempty"`
	BlockedSites []string `json:"blockedSites,omitempty"`
	ReadOnly     bool     `json:"readOnly,omitempty"`
	// DisabledTools are names of tools or of categories.
	DisabledTools []string      `json:"disabledTools,omitempty"`
	Masking       PolicyMasking `json:"masking"`
	NoAgentd      bool          `json:"noAgentd,omitempty"`
}

// PolicyEndpoint is the only server that models are called at.
type PolicyEndpoint struct {
	BaseURL string `json:"baseUrl"`
	API     API    `json:"api,omitempty"`
	// APIKey is left out where each user has a token of their own.
	APIKey string `json:"apiKey,omitempty"`
	// Models are offered in this order.
	Models         []string `json:"models"`
	EmbeddingModel string   `json:"embeddingModel,omitempty"`
	RerankModel    string   `json:"rerankModel,omitempty"`
	ContextWindow  int      `json:"contextWindow,omitempty"`
	Vision         *bool    `json:"vision,omitempty"`
}

// PolicyMasking adds to what is masked. With Enabled, the user cannot switch masking off.
type PolicyMasking struct {
	Enabled  bool          `json:"enabled,omitempty"`
	Patterns []MaskPattern `json:"patterns,omitempty"`
	// Labels name more fields whose values are masked.
	Labels []string `json:"labels,omitempty"`
}

// MaskPattern is a regular expression in RE2 syntax. Name becomes part of its placeholders.
type MaskPattern struct {
	Name    string `json:"name"`
	Pattern string `json:"pattern"`
}

// Locks are what the policy and the build take out of the user's hands. The zero value locks nothing.
type Locks struct {
	// Policy is nil in a browser that has none.
	Policy *Policy `json:"policy,omitempty"`
	// Problem is why the policy cannot be followed. Until it is put right, nothing runs and nothing is sent.
	Problem *i18n.Problem `json:"problem,omitempty"`
	// Hosts are the sites of a build made with --hosts, and Lacks the permissions that it leaves out.
	Hosts []string `json:"hosts,omitempty"`
	Lacks []string `json:"lacks,omitempty"`
	// NoAgentd holds by policy, or because the build may not reach this computer.
	NoAgentd bool       `json:"noAgentd,omitempty"`
	Sites    SiteFilter `json:"sites,omitzero"`
}

// KeepsTrail reports whether the audit trail's entries are the organisation's, which the user cannot delete.
func (l Locks) KeepsTrail() bool { return l.Policy != nil || l.Problem != nil }

// SiteFilter holds regular expressions for a host and port, which Go and JavaScript read alike.
type SiteFilter struct {
	// Only must all match, and Never must not.
	Only  []string `json:"only,omitempty"`
	Never []string `json:"never,omitempty"`
}

var compiledSites sync.Map

// Admits reports whether a site may be used.
func (f SiteFilter) Admits(site string) bool {
	matches := func(pattern string) bool {
		compiled, ok := compiledSites.Load(pattern)
		if !ok {
			compiled, _ = compiledSites.LoadOrStore(pattern, regexp.MustCompile(pattern))
		}
		return compiled.(*regexp.Regexp).MatchString(site)
	}
	return !slices.ContainsFunc(f.Never, matches) && !slices.ContainsFunc(f.Only, func(pattern string) bool { return !matches(pattern) })
}
