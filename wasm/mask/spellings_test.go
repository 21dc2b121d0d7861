package mask

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// spellingsOfValues start with one that a detector finds, after its label if it needs one.
var spellingsOfValues = []struct {
	label     string
	spellings []string
}{
	{"", []string{"138 0013 8000", "13800138000", "138-0013-8000", "１３８００１３８０００", "138\u00a00013\u00a08000", "138–0013–8000", "138\u200b00138000", "+86 138 0013 8000", "008613800138000", "13 800 138 000"}},
	{"", []string{"415-555-2671", "4155552671", "(415) 555-2671", "(415)5552671", "+1 415 555 2671", "+14155552671", "14155552671", "1-415-555-2671", "415/555-2671", "%28415%29%20555-2671", `\u002b14155552671`}},
	{"", []string{"+44 20 7946 0958", "020 7946 0958", "02079460958", "2079460958", "442079460958", "+44 (0)20 7946 0958", "0044 20 7946 0958"}},
	{"", []string{"4111111111111111", "4111 1111 1111 1111", "4111-1111-1111-1111", "４１１１　１１１１　１１１１　１１１１", "4111.1111.1111.1111"}},
	{"", []string{"11010519491231002X", "110105 19491231 002x", "１１０１０５１９４９１２３１００２Ｘ"}},
	{"", []string{"078-05-1120", "078051120", "078 05 1120"}},
	{"", []string{"A123456(3)", "a123456(3)", "A1234563"}},
	{"", []string{"DE89 3704 0044 0532 0130 00", "DE89370400440532013000", "de89 3704 0044 0532 0130 00", "DE89-3704-0044-0532-0130-00"}},
	{"Account: ", []string{"00482917", "0048 2917", "004-829-17"}},
	{"", []string{"a_b@example.com", `a\_b@example.com`, "A_B@Example.com", "a_b%40example.com", "a_b＠example.com", `a_b\u0040example.com`, "a_b&#64;example.com", "a_b&#x40;example&#46;com"}},
	{"", []string{"-----BEGIN PRIVATE KEY-----\nMIIB\n-----END PRIVATE KEY-----", `-----BEGIN PRIVATE KEY-----\nMIIB\n-----END PRIVATE KEY-----`}},
}

func TestEverySpellingOfAKnownValueIsMaskedAsThatValue(t *testing.T) {
	for _, value := range spellingsOfValues {
		found := value.label + value.spellings[0]
		want := strings.TrimSuffix(newVault().Hide(found)[len(value.label):], "]")
		for _, spelling := range value.spellings {
			later := newVault()
			later.Learn(found, 1)
			for text, vault := range map[string]*Vault{"见" + spelling + "。": later, spelling + "。" + found: newVault(), found + "。" + spelling: newVault()} {
				if masked := vault.Mask(text, 1); Count(masked) != 1 || strings.ContainsAny(masked, "0123456789@()+") || !strings.Contains(masked, want) {
					t.Errorf("%q became %q, want only %s", text, masked, want)
				}
			}
		}
	}
}

func TestWhatIsMaskedComesBackExactlyAfterARestartToo(t *testing.T) {
	var written []string
	for _, value := range spellingsOfValues {
		written = append(append(written, value.label+value.spellings[0]), value.spellings...)
	}
	gaps := rapid.SampledFrom([]string{" ", ",", "\r\n", `", "mobile": `, "\t", ";TEL:", " <", "> ", "是", `\u53f7`, `\n`, `\`, "[", "]", "_", "-", "", "x", "1"})
	message := rapid.Custom(func(t *rapid.T) (text string) {
		for range rapid.IntRange(1, 8).Draw(t, "values") {
			text += gaps.Draw(t, "gap") + rapid.SampledFrom(written).Draw(t, "value")
		}
		return text
	})
	rapid.Check(t, func(t *rapid.T) {
		messages, vault, restarted := rapid.SliceOfN(message, 1, 5).Draw(t, "messages"), newVault(), newVault()
		var sent []string
		for i, text := range messages {
			// A light call may mask what the journal never holds.
			aside := message.Draw(t, "aside")
			if masked := vault.Mask(aside, Latest); vault.Restore(masked) != aside {
				t.Fatalf("%q came back as %q", aside, vault.Restore(masked))
			}
			vault.Learn(text, i+1)
			restarted.Learn(text, i+1)
			sent = append(sent, vault.Mask(text, i+1))
			restarted.Adopt(vault.Unlearned(sent[i]), i+1)
			vault.Adopt(vault.Unlearned(sent[i]), i+1)
		}
		for i, text := range slices.Backward(messages) {
			if vault.Restore(sent[i]) != text || restarted.Restore(sent[i]) != text {
				t.Fatalf("%q came back as %q, and after a restart as %q", text, vault.Restore(sent[i]), restarted.Restore(sent[i]))
			}
			if now, again := vault.Mask(text, i+1), restarted.Mask(text, i+1); now != again || vault.Restore(now) != text {
				t.Fatalf("%q is masked as %q, and after a restart as %q", text, now, again)
			}
		}
	})
}

func TestWhatIsLearnedLaterLeavesAMessageAsItWasSent(t *testing.T) {
	vault := newVault()
	const system, first = "Ann is on 415.555.2671", "Is 0048 2917 or (415) 555-2671 hers?"
	vault.Learn(first, 1)
	sent := vault.Mask(system, 0) + vault.Mask(first, 1)
	vault.Learn("Account: 00482917, phone: 4155552671 or 415.555.2671", 2)
	if now := vault.Mask(system, 0) + vault.Mask(first, 1); now != sent {
		t.Errorf("%q became %q", sent, now)
	}
}

func TestAFieldAndAnAddressGetAValueWithoutItsEscapes(t *testing.T) {
	vault := newVault()
	const written = `ann\u0040example.com`
	vault.Learn(written, 1, "site")
	for form, want := range map[Form]string{AsWritten: written, InField: "ann@example.com", InAddress: "ann%40example.com"} {
		if got, _ := vault.Reveal(vault.Mask(written, 1), "site", form); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The placeholders are those that release 0.1.0 made with this secret.
func TestPlaceholdersInStoredCallsStillResolve(t *testing.T) {
	const text = "+1 415-555-2671, 138 0013 8000, 020 7946 0958, Ann@Example.com, Account: ab-123456, DE89 3704 0044 0532 0130 00"
	const stored = "[PHONE_pvcgasap], [PHONE_qvjvsngd], [PHONE_afmfahnc], [EMAIL_qjkewrbr], Account: [ACCOUNT_uvqsuquf], [ACCOUNT_kktnuzln]"
	vault := newVault()
	vault.Learn(text, 1, "site")
	if revealed, _ := vault.Reveal(stored, "site", InField); vault.Restore(stored) != text || revealed != text {
		t.Errorf("got %q and %q", vault.Restore(stored), revealed)
	}
}
