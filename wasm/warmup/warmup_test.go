package warmup_test

import (
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"outrigger/shared/settings"
	"outrigger/wasm/warmup"
)

func TestRehearsalGetsToARequestInEachProtocolAndSendsNone(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the server got %s", r.URL) }))
	defer server.Close()
	// A run that calls a method which the rehearsal's browser lacks logs its panic.
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for i, api := range settings.API("").Values() {
		// This also fails if the rehearsal leaves a goroutine behind.
		synctest.Test(t, func(t *testing.T) {
			provider := settings.Provider{ID: "own", Name: "Own", Preset: "custom", BaseURL: server.URL, API: settings.API(api)}
			if err := warmup.Rehearse(settings.Endpoint{Provider: provider, Model: settings.Model{Name: "any"}}, i%2 == 0); err != nil {
				t.Errorf("%s: %v", api, err)
			}
		})
	}
	if logged.Len() > 0 {
		t.Error(logged.String())
	}
}
