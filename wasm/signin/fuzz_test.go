package signin

import (
	"testing"
	"time"

	"outrigger/shared/wire"
)

// FuzzSignIn holds that whatever is accepted fits its own site, can be named, and gives a code of its length.
func FuzzSignIn(f *testing.F) {
	f.Add("商店", "Shop.Example:443/login", "gezd gnbv gy3t qojq")
	f.Add("a-1", "[::1]:3000", "otpauth://totp/a?secret=GEZDGNBVGY3TQOJQ&digits=8&period=1&algorithm=sha512")
	f.Fuzz(func(t *testing.T, name, site, totp string) {
		list, err := List{}.With(wire.SignInDraft{Info: wire.SignInInfo{ID: "1", Name: name, Site: site}, Password: "password", TOTP: totp})
		if err != nil {
			return
		}
		saved := list[0]
		if standIn, ok := AsStandIn(StandIn{saved.Name, wire.CodePart}.String()); !ok || list.Named(standIn.Name) == nil || !saved.Fits(saved.Site) {
			t.Fatalf("saved as %+v", saved)
		}
		if saved.TOTP != nil {
			if code, _ := saved.TOTP.Code(time.Unix(59, 0)); len(code) != saved.TOTP.Digits {
				t.Fatalf("the code is %q", code)
			}
		}
	})
}
