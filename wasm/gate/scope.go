package gate

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"outrigger/shared/catalog"
	"outrigger/shared/lazy"
	"outrigger/shared/weburl"
)

const maxAddressBytes = 16 << 10

// ScopeOf returns the scope that a page belongs to: its site, local files, or "" for
// a page of the browser's own. A site is a host and port, without a leading "www.".
func ScopeOf(address string) string {
	address = strings.TrimPrefix(strings.TrimPrefix(address, "blob:"), "filesystem:")
	scheme, rest, _ := strings.Cut(address, "://")
	switch scheme {
	case "file":
		return catalog.Files.Scope()
	case "http", "https":
		// Browsers allow paths that url.Parse refuses, and only the authority matters here.
		if end := strings.IndexAny(rest, "/?#"); end >= 0 {
			rest = rest[:end]
		}
		host := strings.ToLower(rest[strings.LastIndex(rest, "@")+1:])
		host = strings.TrimSuffix(host, map[string]string{"http": ":80", "https": ":443"}[scheme])
		return strings.TrimPrefix(host, "www.")
	default:
		return ""
	}
}

// WithoutQuery drops the parts of an address that may hold a token.
func WithoutQuery(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		return address[:end]
	}
	return address
}

// Address rewrites what a caller gave as a URL in the one spelling that the gate and the
// browser read alike. Only http and https pass. The error is worded for the model.
func Address(given string) (string, error) {
	given = strings.TrimSpace(given)
	if len(given) > maxAddressBytes {
		return "", fmt.Errorf("the URL is longer than %d KB", maxAddressBytes>>10)
	}
	if bareHost().MatchString(given) {
		given = defaultScheme(given) + given
	}
	parsed, ok := weburl.Parse(given)
	if !ok {
		return "", fmt.Errorf("%.200q is not a web address; give a full http or https URL", given)
	}
	if parsed.User != nil {
		return "", fmt.Errorf("a URL may not hold a user name or password")
	}
	if !weburl.IP(parsed.Hostname()).IsValid() {
		host, err := hostNames.ToASCII(parsed.Hostname())
		if err != nil || !plainHost().MatchString(host) {
			return "", fmt.Errorf("%.200q is not a valid host name", parsed.Hostname())
		}
		parsed.Host = strings.TrimSuffix(host+":"+parsed.Port(), ":")
	}
	return parsed.String(), nil
}

func defaultScheme(address string) string {
	if localHost().MatchString(address) {
		return "http://"
	}
	return "https://"
}

const hostPattern = `(?:localhost|(?:\d{1,3}\.){3}\d{1,3}|(?:[a-z0-9-]+\.)+[a-z]{2,})(?::\d{1,5})?`

var (
	hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false))
	plainHost = lazy.Regexp(`^[a-z0-9_.-]+$`)
	bareHost  = lazy.Regexp(`(?i)^` + hostPattern + `(?:[/?#]|$)`)
	localHost = lazy.Regexp(`(?i)^(?:localhost|[\d.]+)(?:[:/?#]|$)`)
	// Several of these endings are country domains too, where anyone can register the name.
	fileName = lazy.Regexp(`(?i)^[\w.-]+\.(?:md|py|sh|rs|pl|ps|zip|mov|java|go|js|ts|json|txt|csv|pdf|html?|docx?|xlsx?|png|jpe?g)$`)
	// The trailing part swallows a path, so that a site in a query string is not taken as named.
	mention = lazy.Regexp(`(?i)(?:https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?|(?:[\w.+-]+@)?` + hostPattern + `)(?:[/?#][!-~]*)?`)
)

// Spells reports whether the user's own words hold the whole of a checked address.
func Spells(text, address string) bool {
	return slices.ContainsFunc(mention().FindAllString(text, 100), func(found string) bool {
		// The punctuation that follows may be the sentence's or the address's.
		whole, _ := Address(found)
		trimmed, _ := Address(strings.TrimRight(found, `.,;:!?)]>"'`))
		return address == whole || address == trimmed
	})
}

// Named returns the sites that the user's own words name. A mail address or a file name names none.
func Named(text string) []string {
	var sites []string
	for _, found := range mention().FindAllString(text, 100) {
		if fileName().MatchString(found) {
			continue
		}
		if end := strings.IndexAny(strings.Replace(found, "://", ":__", 1), "/?#"); end >= 0 {
			found = found[:end]
		}
		address, err := Address(strings.TrimRight(found, "."))
		if site := ScopeOf(address); err == nil && !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites
}
