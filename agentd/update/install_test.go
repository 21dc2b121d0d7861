package update

import (
	"crypto/ed25519"
	"encoding/base64"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/agentd/config"
	. "outrigger/shared/testkit"
)

// silent is a network on which nothing answers.
type silent struct{}

func (silent) RoundTrip(request *http.Request) (*http.Response, error) {
	<-request.Context().Done()
	return nil, request.Context().Err()
}

func TestAnUpdateGivesUpAfter90Seconds(t *testing.T) {
	http.DefaultClient.Transport = silent{}
	t.Cleanup(func() { http.DefaultClient.Transport = nil })
	program := filepath.Join(t.TempDir(), "agentd")
	Put(t, program, "the old version")
	settings := config.Config{UpdateURL: "http://release.invalid/release.json", UpdatePublicKey: base64.StdEncoding.EncodeToString(make([]byte, ed25519.PublicKeySize))}
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		_, err := Install(t.Context(), settings, program, "1.0.0")
		if took := time.Since(began); took != 90*time.Second || err == nil || !strings.Contains(err.Error(), "It took over 90 s") {
			t.Errorf("after %v: %v", took, err)
		}
	})
	Holds(t, program, "the old version")
	if left := Must(os.ReadDir(filepath.Dir(program))); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}
}
