package relay

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/testkit"
)

// refusing is a network that notes each try to connect.
type refusing struct{ tries []time.Time }

func (n *refusing) RoundTrip(*http.Request) (*http.Response, error) {
	n.tries = append(n.tries, time.Now())
	return nil, errors.New("refused")
}

func TestRetriesSlowToAMinuteUntilTheTokenChanges(t *testing.T) {
	network := &refusing{}
	http.DefaultClient.Transport = network
	t.Cleanup(func() { http.DefaultClient.Transport = nil })
	r := &Relay{URL: func() string { return "http://agentd.invalid" }, Dir: t.TempDir(), Log: log.New(io.Discard, "", 0)}
	token := filepath.Join(r.Dir, TokenFile)
	testkit.Put(t, token, "first")
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 195*time.Second)
		defer cancel()
		// Between two looks at the file.
		time.AfterFunc(190*time.Second+poll/2, func() { testkit.Put(t, token, "second") })
		if err := r.Run(ctx); err != nil {
			t.Fatal(err)
		}
	})
	var seconds []int
	for _, at := range network.tries {
		seconds = append(seconds, int(at.Sub(network.tries[0]).Seconds()))
	}
	if want := []int{0, 1, 3, 7, 15, 31, 63, 123, 183, 190, 191, 193}; !slices.Equal(seconds, want) {
		t.Errorf("tried after %v s, want %v", seconds, want)
	}
}
