package llm

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"unicode"
)

func TestEachFailureSaysWhatToChange(t *testing.T) {
	for code, answers := range map[string][]http.HandlerFunc{
		codeBadKey: {
			refuses(401, "Incorrect API key provided: "+testKey),
			answer(400, `[{"error":{"code":400,"message":"API key not valid. Please pass a valid API key."}}]`),
			answer(401, "<html>Authorization Required</html>"),
		},
		codeForbidden: {answer(403, ""), refuses(403, "Country, region, or territory not supported")},
		codeWrongPath: {
			answer(404, "404 page not found"), answer(404, `{"detail":"Not Found"}`), answer(405, "<html>Not Allowed</html>"),
			answer(200, "<!doctype html>\n<title>Welcome</title>\n"), answer(200, "Ollama is running"), answer(200, `{"status":"ok"}`),
			answer(200, `{"error":"Unexpected endpoint or method. (POST /chat/completions)"}`),
			refuses(404, "Invalid URL (POST /v2/chat/completions)"),
		},
		codeUnknownModel: {
			refuses(404, "The model `m1` does not exist or you do not have access to it."), refuses(400, "Model Not Exist"),
			refuses(404, `model "m1" not found, try pulling it first`), refuses(400, "m1 is not a valid model ID"),
			refuses(404, "models/m1 is not found for API version v1main"),
			answer(404, `{"type":"error","error":{"type":"not_found_error","message":"model: m1"}}`),
			answer(404, `{"error":{"code":"DeploymentNotFound","message":"The API deployment for this resource does not exist."}}`),
		},
		codeNoCredit: {
			refuses(402, "Insufficient Balance"), refuses(400, "Your credit balance is too low to access the API."),
			answer(429, `{"error":{"message":"You exceeded your current quota.","code":"insufficient_quota"}}`),
		},
		codeNoTools: {
			refuses(400, "registry.ollama.ai/library/m1 does not support tools"), refuses(500, "tools param requires --jinja flag"),
			refuses(404, "No endpoints found that support tool use."),
			answer(400, `{"object":"error","message":"\"auto\" tool choice requires --enable-auto-tool-choice"}`),
		},
		codeNoVision: {refuses(400, "unknown variant `image_url`, expected `text`"), refuses(500, "image input is not supported")},
		codeOverflow: {
			refuses(400, "prompt is too long: 210000 tokens > 200000 maximum"), refuses(400, "Your input exceeds the context window of this model."),
			refuses(400, "The input token count (1200000) exceeds the maximum"), refuses(400, "This model's maximum context length is 8192 tokens."),
			refuses(500, "the request exceeds the available context size"), answer(413, "<html>Too Large</html>"),
			streams(`data: {"error":{"code":"context_length_exceeded","message":"No."}}` + "\n\n"),
			answer(400, `{"error":{"message":"Provider returned error","metadata":{"raw":"prompt is too long"}}}`),
		},
		codeRejected: {refuses(400, "Invalid 'tools[0].name': string too long."), refuses(400, "temperature is odd")},
	} {
		for i, answer := range answers {
			t.Run(fmt.Sprint(code, i), func(t *testing.T) {
				r := newRig(t, chat, answer)
				_, err := r.Complete(t.Context(), hello(), nil)
				found := problemOf(t, err)
				said := found.Message.En + found.Message.Zh + found.Detail
				equal(t, "code", found.Code, code)
				equal(t, "in settings", found.InSettings, true)
				equal(t, "overflow", errors.Is(err, ErrOverflow), code == codeOverflow)
				equal(t, "requests", len(r.requests()), 1)
				equal(t, "in Chinese", strings.ContainsFunc(found.Message.Zh, func(r rune) bool { return unicode.Is(unicode.Han, r) }), true)
				equal(t, "key or bad verb in "+said, strings.Contains(said, testKey) || strings.Contains(said, "%!"), false)
			})
		}
	}
}

// offline stands for a host that does not answer, in the only words that js/wasm has for it.
type offline struct{}

func (offline) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("net/http: fetch() failed")
}

func TestAnUnreachableHostIsNamed(t *testing.T) {
	r := newRig(t, chat)
	r.http = &http.Client{Transport: offline{}}
	r.endpoint.Provider.BaseURL += "?key=hidden"
	_, err := r.Complete(t.Context(), hello(), nil)
	found := problemOf(t, err)
	equal(t, "code", found.Code, codeUnreachable)
	equal(t, "names the host", strings.Contains(found.Message.En, r.server.Listener.Addr().String()), true)
	equal(t, "quotes the query", strings.Contains(err.Error(), "hidden"), false)
}

func TestAFilteredReplyIsAProblem(t *testing.T) {
	r := newRig(t, chat, streams(`data: {"choices":[{"delta":{},"finish_reason":"content_filter"}]}`+"\n\n"))
	_, err := r.Complete(t.Context(), hello(), nil)
	equal(t, "code", problemOf(t, err).Code, codeFiltered)
}
