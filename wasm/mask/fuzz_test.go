package mask

import (
	"strings"
	"testing"
)

// FuzzMasking holds that no text before a phone number hides it from the detectors, and that a stream restores what the whole does.
func FuzzMasking(f *testing.F) {
	f.Add("ann@a.example 卡号：４１１１ 1111 1111 1111 password=hunter22 sk-abcdefghijklmnopqrstuvwx", uint8(3))
	f.Add("| account |\n| -- |\n| ann |\nusername,x\nbo,1\n-----BEGIN PRIVATE KEY-----\n[PHONE_1]", uint8(1))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		vault := newVault()
		masked := vault.Mask(text+"。 13800138000。", Latest)
		if strings.HasSuffix(masked, " 13800138000。") {
			t.Fatalf("the phone is left in %q", masked)
		}
		stream, shown := Stream{Vault: vault}, ""
		for at, step := 0, int(size)+1; at < len(masked); at += step {
			shown += stream.Write(masked[at:min(at+step, len(masked))])
		}
		if shown += stream.Flush(); shown != vault.Restore(masked) {
			t.Errorf("%q streamed as %q, and is %q whole", masked, shown, vault.Restore(masked))
		}
	})
}
