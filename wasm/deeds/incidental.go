package deeds

import (
	"path"
	"slices"
	"strings"

	"outrigger/shared/wire"
	"outrigger/wasm/http"
)

// These end the addresses that pages report to. On a page's own domain, "events" or "logs" may well be the user's records.
const (
	reportsAnywhere  = " analytics beacon collect csp-report envelope gen_204 heartbeat keepalive metrics pageview ping poll rum stats telemetry tracking "
	reportsElsewhere = " b batch bulk capture e event events flags i identify log logs p page t tr track traces "
)

// IsIncidental reports whether a request that writes is no deed of the user's: analytics, polling, or a GraphQL query.
// site is that of the page. One that is taken for a deed by mistake costs a line in the reply, so in doubt it is a deed.
func (r Request) IsIncidental(site string) bool {
	if r.Kind == wire.PageLoad || r.Method != http.MethodPost || r.Consequence() != "" {
		return false
	}
	name := strings.ToLower(path.Base(r.address.Path))
	name = " " + strings.TrimSuffix(name, path.Ext(name)) + " "
	elsewhere := domainOf(r.address.Host) != domainOf(site)
	return r.Polled || r.isQuery() || strings.Contains(reportsAnywhere, name) ||
		elsewhere && (r.Kind == wire.Beacon || strings.Contains(reportsElsewhere, name))
}

// isQuery reports whether the body is GraphQL, one operation or several, and has no mutation.
func (r Request) isQuery() bool {
	queries := slices.DeleteFunc(slices.Clone(r.fields), func(each field) bool { return strings.TrimLeft(each.name, "0123456789.") != "query" })
	return len(queries) > 0 && !slices.ContainsFunc(queries, func(each field) bool {
		text := strings.TrimSpace(each.value)
		isGraphQL := strings.HasSuffix(text, "}") && (text[0] == '{' || strings.HasPrefix(text, "query") || strings.HasPrefix(text, "fragment"))
		return !isGraphQL || strings.Contains(text, "mutation")
	})
}

// domainOf returns a host's last two labels. Under a suffix such as co.uk that makes all hosts one, which errs towards a deed.
func domainOf(host string) string {
	name, _, _ := strings.Cut(host, ":")
	labels := strings.Split(name, ".")
	return strings.Join(labels[max(len(labels)-2, 0):], ".")
}
