package config

import "testing"

func TestADaemonsAddressHasOneSpellingAndIsOnThisComputer(t *testing.T) {
	for given, want := range map[string]string{
		"": "127.0.0.1:18910", "localhost": "127.0.0.1:18910", "9000": "127.0.0.1:9000", ":9000": "127.0.0.1:9000", "HTTP://Localhost:9000/": "127.0.0.1:9000",
		"other.example:9000": "", "127.0.0.1.example": "", "127.0.0.1:9000@other.example": "", "0": "", "70000": "",
	} {
		if got, err := DaemonAddress(given); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", given, got, err)
		}
	}
}
