package settings

import "outrigger/shared/i18n"

// SearchEngine is where deep research and search_web look for pages.
type SearchEngine string

// These need an address of the user's, or search nothing. Every other engine is one of SearchPresets.
const (
	OwnTemplate SearchEngine = "custom"
	Searxng     SearchEngine = "searxng"
	NoSearch    SearchEngine = "none"
)

// SearchPreset is an engine whose results page needs no key.
type SearchPreset struct {
	Engine   SearchEngine `json:"engine"`
	Name     i18n.Text    `json:"name"`
	Template string       `json:"template"`
}

// SearchPresets are offered in this order.
var SearchPresets = []SearchPreset{
	{"duckduckgo", i18n.T("DuckDuckGo", "DuckDuckGo"), "https://html.duckduckgo.com/html/?q={query}"},
	{"bing", i18n.T("Bing", "必应"), "https://www.bing.com/search?q={query}"},
	{"google", i18n.T("Google", "Google"), "https://www.google.com/search?q={query}"},
	{"brave", i18n.T("Brave", "Brave"), "https://search.brave.com/search?q={query}"},
	{"baidu", i18n.T("Baidu", "百度"), "https://www.baidu.com/s?wd={query}"},
}

// Values lists the engines.
func (SearchEngine) Values() (all []string) {
	for _, preset := range SearchPresets {
		all = append(all, string(preset.Engine))
	}
	return append(all, string(OwnTemplate), string(Searxng), string(NoSearch))
}

// ResearchOptions shape deep research.
type ResearchOptions struct {
	Engine SearchEngine `json:"engine"`
	// Template is the address of a results page with {query} in it, and SearxngURL that of a SearXNG server.
	Template   string `json:"template"`
	SearxngURL string `json:"searxngUrl"`
	// Knowledge searches the knowledge base for each topic too.
	Knowledge bool `json:"knowledge"`
	// Unattended waits neither at the plan nor after a topic.
	Unattended bool `json:"unattended"`
	// At any of these caps the report is written from what there is.
	Pages   int `json:"pages"`
	Minutes int `json:"minutes"`
	Tokens  int `json:"tokens"`
}
