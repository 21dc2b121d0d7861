// Package weburl reads the addresses of web servers.
package weburl

import "net/url"

// Parse reports whether text is an http or https URL with a host, and returns it if so.
func Parse(text string) (_ *url.URL, ok bool) {
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, false
	}
	return address, true
}
