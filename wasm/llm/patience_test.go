package llm

import (
	"io"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/settings"
)

// beat is a pause, and what the server sends after it.
type beat struct {
	pause time.Duration
	sent  string
}

// paced is a server in memory, so that the test's clock is the only one. It plays one list of beats for each request,
// repeats the last, and is silent after it.
type paced struct{ plays [][]beat }

func (p *paced) RoundTrip(request *http.Request) (*http.Response, error) {
	body, out := io.Pipe()
	beats := p.plays[0]
	if len(p.plays) > 1 {
		p.plays = p.plays[1:]
	}
	go func() {
		for _, beat := range beats {
			if sleep(request.Context(), beat.pause) != nil {
				break
			}
			_, _ = io.WriteString(out, beat.sent)
		}
		<-request.Context().Done()
		out.CloseWithError(request.Context().Err())
	}()
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: body}, nil
}

func TestSilenceIsTimedAndNotTheReply(t *testing.T) {
	word, end := chatText("A"), "data: [DONE]\n\n"
	every := func(pause time.Duration, sent string, times int) (beats []beat) {
		for range times {
			beats = append(beats, beat{pause, sent})
		}
		return append(beats, beat{0, word + end})
	}
	for name, c := range map[string]struct {
		plays [][]beat
		brief bool
		took  time.Duration
		fails bool
	}{
		"a long, steady reply":         {plays: [][]beat{every(time.Minute, word, 20)}, took: 20 * time.Minute},
		"keep-alives while it thinks":  {plays: [][]beat{every(4*time.Minute, ": PROCESSING\n\n", 3)}, took: 12 * time.Minute},
		"a stream that dies":           {plays: [][]beat{{{0, word}}, {{0, word + end}}}, took: 2 * time.Minute},
		"a model that pauses for long": {plays: [][]beat{{{0, word}, {4 * time.Minute, end}}}, took: 6 * time.Minute},
		"a server that says nothing":   {plays: [][]beat{nil}, took: 20 * time.Minute, fails: true},
		"a brief request kept alive":   {plays: [][]beat{every(time.Second, ":\n\n", 1000)}, brief: true, took: 20 * time.Minute, fails: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			endpoint := settings.Endpoint{Provider: settings.Provider{BaseURL: "http://paced.test"}}
			model := &client{endpoint: endpoint, http: &http.Client{Transport: &paced{c.plays}}, sleep: sleep, learnt: &sync.Map{}}
			request, began := hello(), time.Now()
			request.Timeout, request.Brief = 5*time.Minute, c.brief
			_, err := model.Complete(t.Context(), request, nil)
			equal(t, name+": took", time.Since(began).Round(time.Minute), c.took)
			equal(t, name+": timed out", err != nil && problemOf(t, err).Code == codeTimeout, c.fails)
			equal(t, name+": failed", err != nil, c.fails)
		})
	}
}
