package signin

import (
	"encoding/base32"
	"fmt"
	"strings"
	"testing"
	"time"

	"outrigger/shared/wire"
)

func TestCodesAreThoseOfRFC6238(t *testing.T) {
	for seconds, codes := range map[int64][3]string{
		59:          {"94287082", "46119246", "90693936"},
		1111111109:  {"07081804", "68084774", "25091201"},
		1111111111:  {"14050471", "67062674", "99943326"},
		1234567890:  {"89005924", "91819424", "93441116"},
		2000000000:  {"69279037", "90698825", "38618901"},
		20000000000: {"65353130", "77737706", "47863826"},
	} {
		for i, algorithm := range []string{"SHA1", "sha256", "SHA-512"} {
			secret := base32.StdEncoding.EncodeToString([]byte(strings.Repeat("1234567890", 7)[:[]int{20, 32, 64}[i]]))
			totp, err := ParseTOTP(fmt.Sprintf("otpauth://totp/A 100%% Shop:ada?secret=%s&issuer=Shop&digits=8&algorithm=%s", secret, algorithm))
			if err != nil {
				t.Fatal(err)
			}
			if code, until := totp.Code(time.Unix(seconds, 0)); code != codes[i] || until.Unix() != seconds/30*30+30 {
				t.Errorf("%s at %d gives %s until %d", algorithm, seconds, code, until.Unix())
			}
		}
	}
}

func TestASecretIsTakenAsPeoplePasteIt(t *testing.T) {
	const secret = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
	for given, want := range map[string]string{
		secret: "287082",
		"gezd gnbv gy3t qojq\u00a0gezd-gnbv\ngy3t qojq":                "287082",
		"OTPAUTH://TOTP/x?secret=" + strings.ToLower(secret):           "287082",
		"otpauth://totp/x?period=60&digits=7&secret=" + secret + "%3D": "4755224",
	} {
		totp, err := ParseTOTP(given)
		if err != nil {
			t.Fatalf("%q: %v", given, err)
		}
		if code, _ := totp.Code(time.Unix(59, 0)); code != want {
			t.Errorf("%q gives %s", given, code)
		}
	}
	for given, want := range map[string]string{
		"123456": "not a code", "GEZDGNBV": "not a TOTP secret", secret + "1": "not a TOTP secret", strings.Repeat(secret, 7): "not a TOTP secret",
		"otpauth://totp/x": "not a TOTP secret", "otpauth://hotp/x?secret=" + secret: "otpauth://totp",
		"otpauth://totp/x?period=0&secret=" + secret: "period", "otpauth://totp/x?digits=six&secret=" + secret: "digits",
		"otpauth://totp/x?algorithm=MD5&secret=" + secret: "SHA1",
	} {
		if _, err := ParseTOTP(given); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "GEZD") {
			t.Errorf("%q gives %v", given, err)
		}
	}
}

func draftFor(site string) wire.SignInDraft {
	return wire.SignInDraft{Info: wire.SignInInfo{ID: "1", Name: "shop", Site: site, User: "ada"}, Password: " s3cret pass", TOTP: "GEZDGNBVGY3TQOJQ"}
}

func TestASignInFitsOnlyItsSite(t *testing.T) {
	for site, addresses := range map[string][2]string{
		"Shop.Example/login?next=/": {"https://shop.example https://www.shop.example/a", "http://shop.example/ https://id.shop.example/ https://shop.example:8443/ " +
			"https://shop.example.evil.example/ https://shop.example@evil.example/ https://evil.example/https://shop.example/ blob:https://evil.example/1 about:blank"},
		"https://www.shop.example:443": {"https://shop.example/", "http://www.shop.example/"},
		"http://intranet:8080":         {"http://intranet:8080/ https://intranet:8080/", "http://intranet/ http://intranet:80801/"},
		"localhost:3000":               {"http://localhost:3000/", "http://localhost:3001/ http://127.0.0.1:3000/"},
		"192.168.1.1":                  {"https://192.168.1.1/", "http://192.168.1.1/"},
		"127.0.0.1.evil.example":       {"https://127.0.0.1.evil.example/", "http://127.0.0.1.evil.example/"},
		"例子.example":                   {"https://xn--fsqu00a.example/", "https://example/"},
	} {
		list, err := List{}.With(draftFor(site))
		if err != nil {
			t.Fatalf("%s: %v", site, err)
		}
		for i, want := range []bool{true, false} {
			for address := range strings.FieldsSeq(addresses[i]) {
				if list[0].Fits(address) != want {
					t.Errorf("saved for %s, it fits %s: %v", site, address, !want)
				}
			}
		}
	}
}

func TestAnEditKeepsTheSecretsOnlyForTheSameSite(t *testing.T) {
	list, _ := List{}.With(draftFor("shop.example"))
	edit := wire.SignInDraft{Info: list[0].Info()}
	edit.Info.Name = "商店"
	if got, err := list.With(edit); err != nil || len(got) != 1 || got.Named("商店").Password != " s3cret pass" || got[0].TOTP == nil {
		t.Errorf("renamed, it is %+v (%v)", got, err)
	}
	for _, site := range []string{"evil.example", "http://shop.example"} {
		for _, password := range []string{"", "another one"} {
			moved := edit
			moved.Info.Site, moved.Password = site, password
			if _, err := list.With(moved); err == nil || !strings.Contains(err.Error(), "again") {
				t.Errorf("moved to %s, it gives %v", site, err)
			}
		}
	}
	edit.Info.HasCode = false
	if got, _ := list.With(edit); got[0].TOTP != nil || list[0].TOTP == nil {
		t.Error("the TOTP secret was not removed from the copy alone")
	}
}

func TestABadSignInIsNamed(t *testing.T) {
	list, _ := List{}.With(draftFor("shop.example"))
	for want, spoils := range map[string][]func(*wire.SignInDraft){
		"no spaces":          {func(d *wire.SignInDraft) { d.Info.Name = "my shop" }, func(d *wire.SignInDraft) { d.Info.Name = strings.Repeat("a", 41) }},
		"Another sign-in":    {func(d *wire.SignInDraft) { d.Info.Name = "SHOP" }},
		"the site's address": {func(d *wire.SignInDraft) { d.Info.Site = "" }, func(d *wire.SignInDraft) { d.Info.Site = "file:///a" }, func(d *wire.SignInDraft) { d.Info.Site = "a:b@c.example" }},
		"Enter a password":   {func(d *wire.SignInDraft) { d.Password = "" }, func(d *wire.SignInDraft) { d.Password = strings.Repeat("a", 257) }},
		"line break":         {func(d *wire.SignInDraft) { d.Password += "\n" }},
	} {
		for _, spoil := range spoils {
			draft := draftFor("other.example")
			draft.Info.ID, draft.Info.Name = "2", "other"
			spoil(&draft)
			if _, err := list.With(draft); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v gives %v, want %q", draft, err, want)
			}
		}
	}
}
