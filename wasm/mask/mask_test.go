package mask

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/settings"
)

func TestAWrongChecksumIsNoCardOrID(t *testing.T) {
	const text = "4111 1111 1111 1112, 110105194912310021, DE89370400440532013001"
	if got := newVault().Mask(text, Latest); got != text {
		t.Errorf("got %q", got)
	}
}

func TestPlaceholdersDependOnTheSecret(t *testing.T) {
	if other := New([]byte("other"), settings.PolicyMasking{}).NewVault(); other.Mask("a@example.com", 0) == newVault().Mask("a@example.com", 0) {
		t.Error("anyone could work out a placeholder from a guess")
	}
}

func TestAdministratorsPatternsAndLabels(t *testing.T) {
	vault := newVault(settings.PolicyMasking{
		Patterns: []settings.MaskPattern{{Name: "contract no.", Pattern: `HT-\d{4}`}, {Name: "项目", Pattern: `（密\d+）`}, {Name: "none", Pattern: `z*`}},
		Labels:   []string{" Badge_Code: ", "门禁"},
	})
	got := vault.Mask("ＨＴ－２０２６, （密7）, badge code: blue, 门禁：K4471", Latest)
	if Count(got) != 4 || !strings.HasPrefix(got, "[CONTRACTNO_") || !strings.Contains(got, "[VALUE_") {
		t.Errorf("got %q", got)
	}
}

func TestLabelledColumns(t *testing.T) {
	for _, table := range []string{
		"| Username | Role |\n| --- | --- |\n| mlopez | Editor |\n| kwong | Viewer |",
		"Staff\n\nRole,User name\r\n\"Editor, chief\",mlopez\r\nViewer,kwong\r\n",
		"用户名\tRole\nmlopez\tEditor\nkwong\tViewer",
		"Note,Username\r\"two\nlines\",mlopez\r\r  \rx,kwong",
		"| Username | Role |\n| -- | -- |\n| mlopez | x |\n\n| Role | Username |\n| -- | -- |\n| Viewer | kwong |",
		"USERNAME;Role\nmlopez;Editor\nkwong;Viewer",
	} {
		if got := newVault().Mask(table, Latest); Count(got) != 2 || strings.Contains(got, "mlopez") || strings.Contains(got, "kwong") {
			t.Errorf("got %q", got)
		}
	}
}

func TestAKnownValueIsMaskedWithoutItsLabelFromThenOn(t *testing.T) {
	vault := newVault()
	const bare = "It is 00482917."
	vault.Learn("Account: 00482917", 5)
	if before, after := vault.Mask(bare, 4), vault.Mask(bare, 5); before != bare || Count(after) != 1 || vault.Restore(after) != bare {
		t.Errorf("before: %q; after: %q", before, after)
	}
}

func TestAValueGoesBackOnlyWhereItCameFrom(t *testing.T) {
	vault := newVault()
	vault.Learn("138 0013 8000", 1, "crm.example")
	vault.Learn("13800138000", 2, "hr.example")
	masked := vault.Mask("13800138000", Latest)
	id := strings.Trim(masked, "[]")
	for _, written := range []string{masked, id, "%5B" + id + "%5D", `\[` + strings.ReplaceAll(id, "_", `\_`) + `\]`} {
		for site, want := range map[string]string{"crm.example": "138 0013 8000", "hr.example": "13800138000", "evil.example": written} {
			if got, withheld := vault.Reveal(written, site, InField); got != want || (len(withheld) > 0) != (site == "evil.example") {
				t.Errorf("%s on %s: %q, withheld %v", written, site, got, withheld)
			}
		}
	}
}

var pieces = rapid.SampledFrom([]string{
	"13800138000", "a@example.com", "Account: 00482917", "4111 1111 1111 1111", "Username", "password=", "卡号", "１", "@", "[", "]", "_", `\`, "%5B", "PHONE", "abcdefgh",
	" ", "\n", "|", ",", "--", `"`, "+", "(", ")", "0", "86", "-", ".", "X", "-----BEGIN PRIVATE KEY-----", "://", ":", "\xff", "\u200b", "DE89",
})

func TestMaskingHoldsForAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, vault := strings.Join(rapid.SliceOfN(pieces, 0, 30).Draw(t, "pieces"), ""), newVault()
		masked := vault.Mask(text+" 13800138000。", Latest)
		if strings.Contains(masked, " 13800138000。") {
			t.Fatalf("the phone is left in %q", masked)
		}
		if restored := vault.Restore(masked); restored != text+" 13800138000。" {
			t.Fatalf("%q came back as %q", text, restored)
		}
		stream, shown := Stream{Vault: vault}, ""
		for rest := masked; rest != ""; {
			size := rapid.IntRange(1, len(rest)).Draw(t, "size")
			shown, rest = shown+stream.Write(rest[:size]), rest[size:]
		}
		if shown += stream.Flush(); shown != vault.Restore(masked) || Count(shown) > Count(text) {
			t.Fatalf("%q streamed as %q, and is %q whole", masked, shown, vault.Restore(masked))
		}
		encoded, _ := json.Marshal(map[string]any{"text": text, "n": 13800138000})
		if got := InJSON(string(encoded), func(_, value string) string { return vault.Mask(value, Latest) }); !json.Valid([]byte(got)) || strings.Contains(got, ":13800138000,\"text") {
			t.Fatalf("got %s", got)
		}
	})
}

// Each looks like the start of a value, again and again.
var repetitive = []string{"1 ", "a@", "account ", "A_", "a.", "username,x\n", "sk-", "PRIVATE KEY-----", "| account |\n| -- |\n"}

func TestRepetitiveTextComesBackWholeAndHidesNoValue(t *testing.T) {
	for _, unit := range repetitive {
		vault, text := newVault(), strings.Repeat(unit, 20_000/len(unit))+"\n\nWrite to ada@example.com"
		masked := vault.Mask(text, Latest)
		if !strings.HasSuffix(masked, "Write to "+vault.Mask("ada@example.com", Latest)) || strings.Contains(masked, "ada@") {
			t.Errorf("after %q, the text ends in %q", unit, masked[max(0, len(masked)-40):])
		}
		if vault.Restore(masked) != text {
			t.Errorf("%q did not come back as it was", unit)
		}
	}
}

// A detector that went back over what it had read would take longer for each byte of the longer text.
func BenchmarkRepetitiveText(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				for _, unit := range repetitive {
					newVault().Mask(strings.Repeat(unit, size/len(unit)), Latest)
				}
			}
		})
	}
}
