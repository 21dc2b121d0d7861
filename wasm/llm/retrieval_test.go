package llm

import (
	"fmt"
	"net/http"
	"testing"

	"outrigger/shared/settings"
)

func TestEmbedOrdersVectorsAndFitsTheServer(t *testing.T) {
	r := newRig(t, settings.ChatCompletions,
		refuses(http.StatusTooManyRequests, "slow down"),
		refuses(http.StatusBadRequest, "batch size is invalid, it should not be larger than 2"),
		refuses(http.StatusInternalServerError, "input is too large to process"),
		answer(http.StatusOK, `{"data":[{"embedding":[1,0]}]}`),
		answer(http.StatusOK, `{"data":[{"index":1,"embedding":[3,0]},{"index":0,"embedding":[2,0]}]}`),
	)
	vectors, err := r.Embed(t.Context(), []string{fmt.Sprintf("%400s", "a"), "b", "c"})
	equal(t, "vectors", fmt.Sprint(vectors, err), "[[1 0] [2 0] [3 0]] <nil>")
	equal(t, "the cut text's length", len(r.requests()[3].body.Get("input.0").Str), 200)
	equal(t, "request", r.last().URL.Path+r.last().body.Raw, `/v1/embeddings{"input":["b","c"],"model":"m1"}`)
	equal(t, "key", r.last().Header.Get("Authorization"), "Bearer "+testKey)
}

func TestEmbedRefusesWhatIsNoVector(t *testing.T) {
	for _, body := range []string{`{"choices":[]}`, `<html>`, `{"data":[{"embedding":[1]}]}`, `{"data":[{"embedding":[1]},{"embedding":[1,2]}]}`, `{"data":[{"embedding":"AA"},{"embedding":"AA"}]}`} {
		_, err := newRig(t, settings.ChatCompletions, answer(http.StatusOK, body)).Embed(t.Context(), []string{"a", "b"})
		equal(t, body, problemOf(t, err).Code, codeWrongPath)
	}
}

func TestRerankGivesScoresFromZeroToOne(t *testing.T) {
	for body, want := range map[string]string{
		`{"results":[{"index":1,"relevance_score":0.9},{"index":7,"relevance_score":1}]}`:  "[0.00 0.90]",
		`{"data":[{"index":0,"relevance_score":0.3},{"index":1,"relevance_score":0.1}]}`:   "[0.30 0.10]",
		`{"results":[{"index":0,"relevance_score":-9},{"index":1,"relevance_score":0.0}]}`: "[0.00 0.50]",
		`{"choices":[]}`: "[]",
	} {
		r := newRig(t, settings.ChatCompletions, answer(http.StatusOK, body))
		scores, err := r.Rerank(t.Context(), "q", []string{"a", "b"})
		equal(t, body, fmt.Sprintf("%.2f", scores), want)
		equal(t, "failed", err != nil, want == "[]")
		equal(t, "request", r.last().URL.Path+r.last().body.Raw, `/v1/rerank{"documents":["a","b"],"model":"m1","query":"q"}`)
	}
}
