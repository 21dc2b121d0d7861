package gate

import (
	"net/netip"
	"net/url"
	"strings"

	"outrigger/shared/lazy"
)

var (
	// A browser reads a host that ends in a number as an IP address, however it is spelt.
	publicName = lazy.Regexp(`\.[a-z][a-z0-9-]*$`)
	localName  = lazy.Regexp(`\.(?:localhost|localdomain|local|internal|intranet|private|lan|home|corp|arpa)$`)
	// notRouted adds to what netip calls private: "this network", carriers' and VPNs' shared range, and IPv4 within IPv6.
	notRouted = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("::/96"), netip.MustParsePrefix("fec0::/10"),
	}
)

// IsPublic reports whether a checked address names a host on the internet, and not this computer or a private network.
func IsPublic(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	host := strings.TrimRight(strings.ToLower(parsed.Hostname()), ".")
	return IsPublicIP(host) || !strings.Contains(host, ":") && publicName().MatchString(host) && !localName().MatchString(host)
}

// IsPublicIP is false of anything that is not an IP address, too.
func IsPublicIP(text string) bool {
	ip, err := netip.ParseAddr(text)
	ip = ip.Unmap()
	for _, prefix := range notRouted {
		if prefix.Contains(ip) {
			return false
		}
	}
	return err == nil && ip.IsGlobalUnicast() && !ip.IsPrivate()
}
