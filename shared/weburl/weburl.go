// Package weburl reads the addresses of web servers.
package weburl

import (
	"net/netip"
	"net/url"
)

// Parse reports whether text is an http or https URL with a host, and returns it if so.
func Parse(text string) (_ *url.URL, ok bool) {
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, false
	}
	return address, true
}

// IP returns the address that a host spells. It is not valid for a name, or for an address with a zone.
func IP(host string) netip.Addr {
	address, err := netip.ParseAddr(host)
	if err != nil || address.Zone() != "" {
		return netip.Addr{}
	}
	return address.Unmap()
}
