package gate

import "testing"

func TestOnlyTheInternetIsPublic(t *testing.T) {
	for want, hosts := range map[bool][]string{
		true: {"example.com", "a.b.example.co.uk:8443", "example.com.", "xn--fiq228c.xn--fiqs8s", "93.184.216.34", "[2606:2800::1]"},
		false: {
			"localhost", "LOCALHOST.", "app.localhost:3000", "printer", "nas.local", "db.internal", "router.home.arpa",
			"127.0.0.1", "127.1", "2130706433", "0x7f.0x1", "0177.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1",
			"169.254.1.1", "100.100.1.1", "[::1]", "[::]", "[fd00::1]", "[fe80::1]", "[::ffff:10.0.0.1]", "[::10.0.0.1]",
		},
	} {
		for _, host := range hosts {
			if IsPublic("http://"+host+"/a.html") != want {
				t.Errorf("%s: public should be %v", host, want)
			}
		}
	}
}
