package hiding

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
)

func TestASecretIsHiddenHoweverItIsSpelt(t *testing.T) {
	asJSON := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted[1 : len(quoted)-1])
	}
	twice := func(spell func(string) string) func(string) string {
		return func(text string) string { return spell(spell(text)) }
	}
	markdown := strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "[", `\[`).Replace
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[a-zA-Z0-9][a-cX-Z0-2 !"#%&'*+/<>\[\\_~é密😀]{2,20}[a-z!密]`).Draw(t, "secret")
		hider := Hider{}.With(secret)
		for i, spell := range []func(string) string{
			strings.Clone, url.QueryEscape, url.PathEscape, twice(url.QueryEscape), html.EscapeString, asJSON, twice(asJSON), markdown,
			func(text string) string { return strings.Join(strings.Fields(text), "\n") },
		} {
			if got := hider.Hide("→=" + spell(secret) + "←"); got != "→="+Mask+"←" {
				t.Fatalf("spelling %d leaves %q", i, got)
			}
		}
		for _, user := range []string{"a:", "ab:", "abc:"} {
			got := hider.Hide(base64.StdEncoding.EncodeToString([]byte(user + secret + "!")))
			if len(secret) >= distinctRunes && !strings.Contains(got, Mask) {
				t.Fatalf("base64 leaves %q", got)
			}
		}
	})
}

func TestWhatIsHiddenAndWhatStays(t *testing.T) {
	hider := Hider{}.With("4821").With("correct horse").With("correct horse battery").WithKey("GEZDGNBVGY3TQOJQ")
	for text, want := range map[string]string{
		"PIN 4821, 密码4821。 pin%3D4821":       "PIN #, 密码#。 pin%3D#",
		"order 148215 or A4821":              "order 148215 or A4821",
		"xcorrect horse batteryx":            "x#x",
		"CORRECT HORSE":                      "#",
		"it is correct ho… and …rse battery": "it is #… and …#",
		"a correct answer… on a horse":       "a correct answer… on a horse",
		"?p=correct%2520h… key gezd gnbv g…": "?p=#… key #…",
		"gezd gnbv gy3t qojq":                "#",
	} {
		if got := strings.ReplaceAll(hider.Hide(text), Mask, "#"); got != want {
			t.Errorf("%q becomes %q", text, got)
		}
	}
}

func TestASecretThatPagingCutsInTwoIsHiddenOnBothPages(t *testing.T) {
	hider := Hider{}.With("correct_horse battery")
	if got := hider.HidePaged("It is\ncorrect\\_ho") + hider.HidePaged("Title\n\nrse battery."); got != "It is\n"+Mask+"Title\n\n"+Mask+"." {
		t.Errorf("got %q", got)
	}
}

func TestEveryTextOfAReplyIsHiddenInACopy(t *testing.T) {
	const secret = "harbour"
	reply := wire.BrowserResult{
		Data: secret, URL: "https://harbour.example/?p=harbour", Sources: []events.Source{{Title: secret}},
		Card: &events.Card{Data: []byte(`{"id":9007199254740993,"rows":[{"harbour":` + strconv.Quote(secret) + `}]}`)},
	}
	before := string(plainjson.Of(reply))
	got := string(plainjson.Of(Hidden(Hider{}.With(secret), reply)))
	if strings.Count(got, secret) != 1 || !strings.Contains(got, "https://harbour.example/") || !strings.Contains(got, "9007199254740993") {
		t.Errorf("only the site should still hold it: %s", got)
	}
	if string(plainjson.Of(reply)) != before {
		t.Error("the original was changed")
	}
}
