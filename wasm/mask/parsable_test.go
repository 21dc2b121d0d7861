package mask

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestMaskedJSONParsesAndComesBackAsItWas(t *testing.T) {
	for _, original := range []string{
		`{"mobile": 13800138000, "text": "13800138000", "note": "say \"13800138000\"", "age": 41}`,
		`[{"card":4111111111111111,"all":[13800138000,13900139000],"email":"ada@harbour.example"}]`,
		"{\"mobile\":13800138000}\n{\"mobile\":13900139000}\n",
		`{"account number": 48291755, "password": null, "pin": true, "mobile": -13800138000}`,
	} {
		vault, numbers := newVault(), Numbers{}
		vault.Learn(original, 1)
		masked := Parsable(original, vault.Mask(original, 1))
		if !isData(masked) || !Holds(masked) || strings.Contains(masked, " 13800138000") {
			t.Errorf("the script gets %s", masked)
		}
		numbers.Note(string(quote(original)))
		if back := gjson.Parse(vault.RestoreJSON(string(quote(masked)), numbers)).Str; back != original {
			t.Errorf("%s came back as %s", masked, back)
		}
	}
}

func TestANumberInAValueComesBackUnlessItWouldLoseDigits(t *testing.T) {
	const original = `{"mobile":13800138000,"card":4111111111111111,"text":"13800138000"}`
	vault, numbers := newVault(), Numbers{}
	vault.Learn(original, 1)
	numbers.Note(original)
	want := `{"mobile":13800138000,"card":"4111111111111111","text":"13800138000"}`
	if got := vault.RestoreJSON(Parsable(original, vault.Mask(original, 1)), numbers); got != want {
		t.Errorf("got %s", got)
	}
	if got := Parsable("Call 13800138000", "Call [PHONE_abcdefgh]"); got != "Call [PHONE_abcdefgh]" {
		t.Errorf("prose became %s", got)
	}
}
