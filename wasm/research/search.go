package research

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
)

// maxLinks are kept of a search.
const maxLinks = 10

var (
	problemTemplate = &i18n.Problem{Code: "invalid_settings", InSettings: true, Message: i18n.T(
		"The results page needs a web address with {query} after the site's name, as in https://example.com/search?q={query}.",
		"结果页地址必须是网址，并在站点名称之后包含 {query}，例如 https://example.com/search?q={query}。")}
	problemSearxng = &i18n.Problem{Code: "invalid_settings", InSettings: true, Message: i18n.T(
		"SearXNG needs its web address, as in http://localhost:8080.", "请填写 SearXNG 的网址，例如 http://localhost:8080。")}

	// placeholder takes the spellings of browsers' own settings too.
	placeholder = lazy.Regexp(`(?i)(?:\{|%7B)(?:query|q|searchTerms)(?:\}|%7D)|%s`)
	tracking    = lazy.Regexp(`^(?:utm_.*|gclid|fbclid|msclkid|srsltid|spm)$`)
)

func presetOf(engine settings.SearchEngine) string {
	for _, preset := range settings.SearchPresets {
		if preset.Engine == engine {
			return preset.Template
		}
	}
	return ""
}

// SearchURL returns the address of a query's results, or what is wrong with the settings.
func SearchURL(options settings.ResearchOptions, query string) (string, error) {
	query = strings.ReplaceAll(url.QueryEscape(query), "+", "%20")
	if options.Engine == settings.Searxng {
		base, _, _ := strings.Cut(options.SearxngURL, "?")
		address, err := gate.Address(base)
		if err != nil {
			return "", problemSearxng
		}
		return strings.TrimSuffix(strings.TrimRight(address, "/"), "/search") + "/search?q=" + query + jsonFormat, nil
	}
	template := cmp.Or(presetOf(options.Engine), options.Template)
	address, err := gate.Address(placeholder().ReplaceAllLiteralString(template, query))
	other, _ := gate.Address(placeholder().ReplaceAllLiteralString(template, query+"x"))
	if err != nil || address == other || gate.ScopeOf(address) != gate.ScopeOf(other) {
		return "", problemTemplate
	}
	return address, nil
}

const jsonFormat = "&format=json"

// IsEngine reports whether an address is on the site of the search engine that the user chose, or on one under it.
func IsEngine(options settings.ResearchOptions, address string) bool {
	chosen, err := SearchURL(options, "q")
	home, site := gate.ScopeOf(chosen), gate.ScopeOf(address)
	if presetOf(options.Engine) != "" {
		labels := strings.Split(home, ".")
		home = strings.Join(labels[len(labels)-2:], ".")
	}
	return err == nil && (site == home || strings.HasSuffix(site, "."+home))
}

// results picks the pages to read from a search's answer.
func results(options settings.ResearchOptions, from string, visit *wire.Visit, isJSON bool) (links []wire.Link) {
	candidates := visit.Links
	if isJSON {
		for _, result := range gjson.Get(visit.Text, "results").Array() {
			candidates = append(candidates, wire.Link{URL: result.Get("url").Str, Title: result.Get("title").Str, Snippet: result.Get("content").Str})
		}
	}
	var usable []wire.Link
	for _, link := range candidates {
		address, err := gate.Address(link.URL)
		if err == nil && IsEngine(options, address) {
			address, err = gate.Address(unwrap(address))
		}
		if err == nil && (!IsEngine(options, address) || isOwnResult(options, from, address)) {
			link.URL = address
			usable = append(usable, link)
		}
	}
	headed := slices.ContainsFunc(usable, func(link wire.Link) bool { return link.Headed })
	for _, link := range usable {
		known := slices.ContainsFunc(links, func(kept wire.Link) bool { return Canonical(kept.URL) == Canonical(link.URL) })
		if (link.Headed || !headed) && !known && len(links) < maxLinks {
			links = append(links, link)
		}
	}
	return links
}

// isOwnResult tells a result on the engine's site from its menus, advertisements and further pages.
func isOwnResult(options settings.ResearchOptions, from, address string) bool {
	page, _ := url.Parse(from) // both were checked
	link, _ := url.Parse(address)
	if options.Engine == settings.OwnTemplate {
		// It may be a site's search of itself.
		return link.Path != page.Path && strings.Trim(link.Path, "/") != ""
	}
	// Baidu's and Google's links are redirects that cannot be read without following them.
	return link.Path == "/link" || link.Path == "/goto"
}

// unwrap takes a result out of the engine's redirect.
func unwrap(address string) string {
	link, _ := url.Parse(address) // it was checked
	values := link.Query()
	target := values.Get("uddg")
	switch link.Path {
	case "/url":
		target = cmp.Or(values.Get("q"), values.Get("url"))
	case "/ck/a":
		decoded, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(strings.TrimPrefix(values.Get("u"), "a1"), "="))
		target = string(decoded)
	}
	if !strings.HasPrefix(target, "http") {
		return address
	}
	return target
}

// Canonical is equal for two spellings of one page's address.
func Canonical(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	values := parsed.Query()
	for name := range values {
		if tracking().MatchString(name) {
			delete(values, name)
		}
	}
	// Some sites keep the page's own path in the fragment.
	if !strings.HasPrefix(parsed.Fragment, "/") && !strings.HasPrefix(parsed.Fragment, "!") {
		parsed.Fragment = ""
	}
	return gate.ScopeOf(address) + strings.TrimSuffix(parsed.Path, "/") + "?" + values.Encode() + parsed.Fragment
}
