package policy

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/settings"
	"outrigger/shared/weburl"
)

const (
	anySite    = `.*`
	subdomains = `(.+\.)?`
	anyPort    = `\.?(:\d+)?`
)

var (
	// siteEntry takes a site as it is typed or pasted: with a scheme, a wildcard, a port or a closing slash.
	siteEntry = lazy.Regexp(`^(?:(?:https?|\*)://)?(?:\*?\.)?(\[[\da-f:]+\]|[^\s/:*@?#,;]+?)\.?(?::(\d{1,5}|\*))?(?:/\*?)?$`)
	hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false))
)

// sitesPattern returns one pattern for a list of sites, or none for an empty list.
func sitesPattern(field string, entries []string) ([]string, *i18n.Text) {
	var patterns []string
	for _, entry := range tidy(entries) {
		pattern, ok := sitePattern(strings.ToLower(entry))
		if !ok {
			return nil, mistake("%s holds %.80q, which is no site. Write one host with no path, as in wiki.example.com.",
				"%s 中的 %.80q 不是网站。请只写一个主机名，不带路径，例如 wiki.example.com。", field, entry)
		}
		patterns = append(patterns, pattern)
	}
	return oneOf(patterns), nil
}

func oneOf(patterns []string) []string {
	if len(patterns) == 0 {
		return nil
	}
	return []string{"^(" + strings.Join(patterns, "|") + ")$"}
}

func sitePattern(entry string) (string, bool) {
	parts := siteEntry().FindStringSubmatch(entry)
	if parts == nil {
		return anySite, entry == "*"
	}
	host, port, err := parts[1], anyPort, error(nil)
	if !weburl.IP(strings.Trim(host, "[]")).IsValid() {
		host, err = hostNames.ToASCII(host)
	}
	switch parts[2] {
	case "", "*":
	case "80", "443":
		port = `\.?(:` + parts[2] + `)?`
	default:
		port = `\.?:` + parts[2]
	}
	// A scope has no leading "www.".
	if bare, ok := strings.CutPrefix(host, "www."); ok {
		return `(` + subdomains + `www\.)?` + regexp.QuoteMeta(bare) + port, err == nil
	}
	return subdomains + regexp.QuoteMeta(host) + port, err == nil
}

// ofBuild returns what the manifest rules out. Its content script runs on the build's sites, and not on its endpoint.
func ofBuild(manifest Manifest) (locks settings.Locks) {
	if len(manifest.ContentScripts) == 0 || slices.Contains(manifest.HostPermissions, "<all_urls>") {
		return locks
	}
	var patterns []string
	for _, match := range manifest.ContentScripts[0].Matches {
		host := strings.TrimSuffix(strings.TrimPrefix(match, "*://"), "/*")
		start := `(www\.)?`
		bare, wild := strings.CutPrefix(host, "*.")
		if wild {
			start = subdomains
		}
		locks.Hosts, patterns = append(locks.Hosts, host), append(patterns, start+regexp.QuoteMeta(strings.TrimPrefix(bare, "www."))+anyPort)
	}
	for _, tool := range catalog.Builtin {
		if needed := tool.Permission(); needed != "" && !slices.Contains(manifest.Permissions, needed) && !slices.Contains(locks.Lacks, needed) {
			locks.Lacks = append(locks.Lacks, needed)
		}
	}
	locks.Sites.Only = oneOf(patterns)
	locks.NoAgentd = !slices.ContainsFunc(manifest.HostPermissions, func(match string) bool { return strings.HasSuffix(match, "://127.0.0.1/*") })
	return locks
}
