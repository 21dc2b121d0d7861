package daemon

import (
	"net/http"
	"net/http/httptest"
	"testing"

	api "outrigger/shared/daemon"
	"outrigger/wasm/config"
	"outrigger/wasm/store/storetest"
)

func TestOnlyAnAgentdOfThisProtocolIsSentTheCode(t *testing.T) {
	for status, code := range map[string]string{"<html>": "not_agentd", `{"running":true}`: "not_agentd", `{"protocol":99}`: "daemon_newer"} {
		other := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
			if request.URL.Path != api.Status.Path {
				t.Errorf("%s was asked for %s", status, request.URL.Path)
			}
			_, _ = reply.Write([]byte(status))
		}))
		stored, err := config.Load(&storetest.Memory{})
		if err != nil {
			t.Fatal(err)
		}
		link := &Link{Config: stored, HTTP: other.Client()}
		if err := link.Pair(t.Context(), other.URL, "ABCDEFGH", ""); !Is(err, code) || link.Active() != nil {
			t.Errorf("%s: %v", status, err)
		}
		other.Close()
	}
}
