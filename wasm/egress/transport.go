package egress

import (
	"bytes"
	"cmp"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/gateway"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/http"
	"outrigger/wasm/mask"
)

// Client returns the client for every request to a model, embeddings or rerank endpoint. Its refusals are *i18n.Problems.
func (g *Guard) Client(inner *http.Client) *http.Client {
	return &http.Client{Transport: transport{g, inner.Transport}}
}

type transport struct {
	*Guard
	inner http.RoundTripper
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.admit(request.URL); err != nil {
		return nil, err
	}
	if request.Body == nil || request.Body == http.NoBody {
		return t.inner.RoundTrip(request) //nolint:bodyclose // the caller owns it
	}
	defer request.Body.Close()
	var read bytes.Buffer
	read.Grow(int(max(request.ContentLength, 0)) + bytes.MinRead)
	if _, err := read.ReadFrom(request.Body); err != nil {
		return nil, err
	}
	errand, body := errandOf(request.Context()), read.Bytes()
	entry := wire.AuditEntry{
		Kind: wire.ModelCall, What: cmp.Or(errand.Purpose, path.Base(request.URL.Path)), To: gjson.GetBytes(body, "model").Str,
		// The query may hold a key.
		URL: request.URL.Scheme + "://" + request.URL.Host + request.URL.Path, Masking: errand.masked || t.masking(),
	}
	if entry.Masking && !errand.masked {
		body = maskBody(t.vaultOf(errand), body)
	}
	if err := t.record(errand, entry, body); err != nil {
		return nil, err
	}
	request = request.Clone(request.Context())
	if page := request.Header.Get(gateway.HeaderPage); page != "" && entry.Masking {
		request.Header.Set(gateway.HeaderPage, t.vaultOf(errand).Hide(page))
	}
	request.Body, request.ContentLength, request.GetBody = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	return t.inner.RoundTrip(request) //nolint:bodyclose // the caller owns it
}

// maskBody masks a request of any form, but for the names that the server must recognise.
func maskBody(vault *mask.Vault, body []byte) []byte {
	return []byte(mask.InJSON(string(body), func(name, value string) string {
		if name == "model" || name == "id" || name == "document" {
			return value
		}
		return vault.Hide(value)
	}))
}

// admit refuses any server but the policy's.
func (g *Guard) admit(address *url.URL) error {
	locks := g.config.Settings().Locks
	if locks.Problem != nil {
		return locks.Problem
	}
	if locks.Policy == nil || locks.Policy.Endpoint == nil {
		return nil
	}
	fixed, _ := url.Parse(locks.Policy.Endpoint.BaseURL) // the policy was checked
	if fixed.Scheme == address.Scheme && strings.EqualFold(fixed.Host, address.Host) {
		return nil
	}
	return &i18n.Problem{Code: "endpoint_fixed", Message: i18n.T(
		"Your organisation lets Outrigger call models only at %s. Pick one of its models.",
		"你所在的组织只允许 Outrigger 调用 %s 上的模型，请选用其中之一。").With(fixed.Host)}
}
