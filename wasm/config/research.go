package config

import (
	"cmp"
	"strings"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/research"
)

// tidyResearch lets an address be empty, as the engine is chosen before it is typed.
func tidyResearch(options *settings.ResearchOptions) error {
	options.Template, options.SearxngURL = strings.TrimSpace(options.Template), strings.TrimSpace(options.SearxngURL)
	for engine, address := range map[settings.SearchEngine]string{settings.OwnTemplate: options.Template, settings.Searxng: options.SearxngURL} {
		tried := *options
		tried.Engine = engine
		if _, err := research.SearchURL(tried, "q"); err != nil && address != "" {
			return err
		}
	}
	return cmp.Or(
		oneOf(i18n.T("The search engine", "搜索引擎"), options.Engine),
		inRange(i18n.T("Pages in a research", "每次研究的页数"), options.Pages, 1, 200),
		inRange(i18n.T("Minutes for a research", "每次研究的分钟数"), options.Minutes, 1, day/60),
		inRange(i18n.T("Tokens in a research", "每次研究的 token"), options.Tokens, 5000, 100_000_000),
	)
}
