// Package upstream talks to the model servers behind the gateway. It alone holds their keys.
package upstream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"outrigger/shared/gateway"
	"outrigger/shared/weburl"
)

// MaxResponseBytes is about 200,000 streamed tokens.
const MaxResponseBytes = 64 << 20

var (
	// ErrFailed stands for whatever went wrong on the way. The cause goes to the log, as it may name inner hosts.
	ErrFailed = gateway.Fail(gateway.CodeUpstream,
		"The gateway got no complete answer from the model's server. Try again; if it goes on, tell your administrator.",
		"网关未能从模型服务器获得完整的回答。请重试；如果问题持续，请联系管理员。")
	errTooLong = gateway.Fail(gateway.CodeTooLarge,
		"The model's answer is over the gateway's limit of %d MB. Ask for less at a time.",
		"模型的回答超过了网关 %d MB 的上限。请减少单次请求的内容。", MaxResponseBytes>>20)
	errKey = gateway.Fail(gateway.CodeUpstreamKey,
		"The model's server refused the gateway's own key. Your token is fine; tell your administrator.",
		"模型服务器拒绝了网关自身的密钥。你的令牌没有问题，请联系管理员。")
)

// Server is an OpenAI-compatible API.
type Server struct {
	base   *url.URL
	key    string
	client *http.Client
}

func New(address, key string) (*Server, error) {
	base, ok := weburl.Parse(strings.TrimSpace(address))
	if !ok {
		return nil, fmt.Errorf("%q is not the address of a model's server; write one such as https://models.example.com/v1", address)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 256, 256
	// Many servers close an idle connection after 5 s. A request sent just then fails, and cannot safely be sent again.
	transport.IdleConnTimeout = 2 * time.Second
	// A redirect would take users' text to a host that nobody configured.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Server{base, strings.TrimSpace(key), &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

// Send posts body, or with none gets the path. A server's refusal is a response, unless it is of the key.
func (s *Server) Send(ctx context.Context, path, requestID string, body []byte) (*http.Response, error) {
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, s.base.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if requestID != "" {
		request.Header.Set(gateway.HeaderRequest, requestID)
	}
	if s.key != "" {
		request.Header.Set("Authorization", "Bearer "+s.key)
	}
	response, err := s.client.Do(request)
	if err != nil {
		slog.Warn("the model's server did not answer", "request", requestID, "error", errors.Unwrap(err))
		return nil, ErrFailed
	}
	if status := response.StatusCode; status == http.StatusUnauthorized || status == http.StatusForbidden || status/100 == 3 {
		response.Body.Close()
		slog.Error("the model's server refused the key, or redirected", "host", s.base.Host, "status", status)
		if status/100 == 3 {
			return nil, ErrFailed
		}
		return nil, errKey
	}
	response.Body = http.MaxBytesReader(nil, response.Body, MaxResponseBytes)
	return response, nil
}

// Read returns a whole body. A refusal may quote the key, which is taken out.
func (s *Server) Read(response *http.Response) ([]byte, error) {
	body, err := io.ReadAll(response.Body)
	if err != nil {
		slog.Warn("the model's server broke off", "error", err)
		return nil, BrokeOff(err)
	}
	if response.StatusCode != http.StatusOK {
		body = s.WithoutKey(body)
	}
	return body, nil
}

// BrokeOff words an error from a response's body. An answer that is too long would be so again, and is not worth a retry.
func BrokeOff(err error) error {
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return errTooLong
	}
	return ErrFailed
}

func (s *Server) WithoutKey(text []byte) []byte {
	// A shorter key is a local server's placeholder, and would match ordinary words.
	const minSecret = 8
	if len(s.key) < minSecret {
		return text
	}
	return bytes.ReplaceAll(text, []byte(s.key), []byte("[key]"))
}

// Tokens estimates a text's length, for a server that reports none: four ASCII characters or one other to a token.
func Tokens(text string) int64 {
	var quarters int64
	for _, r := range text {
		if quarters++; r > 127 {
			quarters += 3
		}
	}
	return (quarters + 3) / 4
}
