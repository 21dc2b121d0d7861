package config

import "testing"

func TestSitesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"Example.com": "example.com", "https://www.example.com:8443/a?b=%#c": "example.com", "*.example.com": "example.com",
		"*://*.example.com/*": "example.com", ".example.com.": "example.com", "localhost:3000": "localhost", "cafe:80": "cafe",
		"[::1]:80": "::1", "10.0.0.1": "10.0.0.1", "my bank": "", "https://": "", "a..b": "",
	} {
		if got := hostOf(typed); got != want || hostOf(got) != got {
			t.Errorf("%q gave %q and then %q, want %q", typed, got, hostOf(got), want)
		}
	}
}
