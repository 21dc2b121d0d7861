package mcpauth

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

const (
	wellKnown     = "/.well-known/oauth-protected-resource"
	offlineAccess = "offline_access"
)

// discovery is who guards a server. The SDK's handler finds the same again, but keeps it to itself, and does not know
// a resource that is spelt with another final slash than the user's address.
type discovery struct {
	client *http.Client
	// metadataURL is empty for a server of revision 2025-03-26, which is its own issuer.
	metadataURL, resource, issuer string
	scopes                        []string
	// endpoints is nil if the issuer does not describe itself.
	endpoints *oauthex.AuthServerMeta
}

func discover(ctx context.Context, serverURL, namedMetadata string) (discovery, error) {
	address, err := url.Parse(serverURL)
	if err != nil {
		return discovery{}, err
	}
	// A query may hold a key, which is not for the issuer.
	origin, path := address.Scheme+"://"+strings.ToLower(address.Host), address.EscapedPath()
	found := discovery{client: clientFor(ctx, address.Hostname()), resource: origin + path, issuer: origin}
	bare := origin + strings.TrimSuffix(path, "/")
	names := slices.Compact([]string{origin + path, bare, bare + "/", origin, origin + "/"})
search:
	for _, place := range slices.Compact([]string{namedMetadata, origin + wellKnown + strings.TrimSuffix(path, "/"), origin + wellKnown}) {
		for _, name := range names {
			if place == "" {
				break
			}
			if described, err := oauthex.GetProtectedResourceMetadata(ctx, place, name, found.client); err == nil && len(described.AuthorizationServers) > 0 {
				found.metadataURL, found.resource, found.issuer, found.scopes = place, name, described.AuthorizationServers[0], described.ScopesSupported
				break search
			}
		}
	}
	found.endpoints, err = auth.GetAuthServerMetadata(ctx, found.issuer, found.client)
	return found, err
}

var carrierNetwork = netip.MustParsePrefix("100.64.0.0/10")

// clientFor leaves on the SDK's refusal to discover at private addresses, unless the server itself is at one, as on a company's network.
func clientFor(ctx context.Context, host string) *http.Client {
	client := &http.Client{Timeout: requestTime}
	addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", host) // behind a proxy there may be none
	isPublic := func(ip netip.Addr) bool { return !ip.IsPrivate() && !carrierNetwork.Contains(ip.Unmap()) }
	if len(addresses) > 0 && !slices.ContainsFunc(addresses, isPublic) {
		client.Transport = http.DefaultTransport
	}
	return client
}

func (d discovery) described() *oauthex.AuthServerMeta {
	return cmp.Or(d.endpoints, &oauthex.AuthServerMeta{})
}

// scopesToAsk returns the user's scopes, or else the server's, with those that were granted before.
func (d discovery) scopesToAsk(asked challenge, given string, before []string) []string {
	scopes := strings.Fields(given)
	if len(scopes) == 0 || asked.forMore {
		scopes = append(scopes, asked.scopes...)
	}
	if len(scopes) == 0 {
		scopes = slices.Clone(d.scopes)
	}
	if given == "" || asked.forMore {
		scopes = append(scopes, before...)
	}
	if slices.Contains(d.described().ScopesSupported, offlineAccess) {
		scopes = append(scopes, offlineAccess)
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// registration describes agentd as a public client.
func (d discovery) registration(redirect string, scopes []string) *oauthex.ClientRegistrationMetadata {
	client := &oauthex.ClientRegistrationMetadata{
		ClientName: "Outrigger", RedirectURIs: []string{redirect}, TokenEndpointAuthMethod: "none",
		GrantTypes: []string{"authorization_code"}, ResponseTypes: []string{"code"},
	}
	issuer := d.described()
	allows := func(listed []string, value string) bool { return len(listed) == 0 || slices.Contains(listed, value) }
	if allows(issuer.GrantTypesSupported, "refresh_token") {
		client.GrantTypes = append(client.GrantTypes, "refresh_token")
	}
	if !allows(issuer.TokenEndpointAuthMethodsSupported, "none") {
		client.TokenEndpointAuthMethod = "client_secret_basic"
		if slices.Contains(issuer.TokenEndpointAuthMethodsSupported, "client_secret_post") {
			client.TokenEndpointAuthMethod = "client_secret_post"
		}
	}
	// Some issuers grant only the scopes that a client registered, and others refuse to register one that they do not list.
	if !slices.ContainsFunc(scopes, func(scope string) bool { return !allows(issuer.ScopesSupported, scope) }) {
		client.Scope = strings.Join(scopes, " ")
	}
	return client
}
