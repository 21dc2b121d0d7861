package passwords

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"outrigger/wasm/signin"
)

func TestABackupsRecordsLoseEverySpellingOfASecret(t *testing.T) {
	basic := base64.StdEncoding.EncodeToString([]byte("ada:Marram*77*dune"))
	signIns := signin.List{{Password: "saved-pass-77", TOTP: &signin.TOTP{Secret: "JBSWY3DPEHPK3PXP"}}}
	profile := OfProfile(map[string][]string{"pay": {"Marram*77*dune", "idle", "2468"}}, signIns, []string{"sk-live-12345"})
	for _, each := range []struct{ key, record, want string }{
		{"chat/pay", `{"status":"idle","title":"idle with Marram*77…","updatedAt":2468}`, `{"status":"idle","title":"•••••••• with ••••••••…","updatedAt":2468}`},
		{"event/pay/1", `{"seq":1,"at":2468,"titled":{"title":"PIN 2468"}}`, `{"seq":1,"at":2468,"titled":{"title":"PIN ••••••••"}}`},
		{"inbox", `{"text":"idle"}`, `{"text":"••••••••"}`},
		{"typed", `{"recentInput":[{"chat":"2468","text":"2468"}]}`, `{"recentInput":[{"chat":"2468","text":"••••••••"}]}`},
		{"chat/other", `{"title": "idle 2468"}`, `{"title": "idle 2468"}`},
	} {
		if got, err := profile.Hide(each.key, each.record); got != each.want {
			t.Errorf("%s: got %s, %v", each.key, got, err)
		}
	}
	for _, spelling := range []string{basic, "marram%2A77%2Adune", "saved-pass-77", "jbsw y3dp ehpk 3pxp", "sk-live-12345"} {
		record := `{"seq":1,"at":1,"titled":{"title":"` + spelling + `"}}`
		if got, _ := profile.Hide("event/other/1", record); !strings.Contains(got, "••••••••") {
			t.Errorf("got %s", got)
		}
		if !slices.ContainsFunc(profile.Clues(), func(clue string) bool { return strings.Contains(strings.ToLower(record), clue) }) {
			t.Errorf("no clue leads to %s", spelling)
		}
	}
}
