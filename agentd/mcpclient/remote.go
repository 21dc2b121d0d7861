package mcpclient

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/agentd/mcpauth"
	"outrigger/shared/daemon"
)

// maxEventBytes leaves room for an event's other lines, so that boundedBody is the first to see a message that is too long.
const maxEventBytes = maxMessageBytes + 64<<10

// remote makes the HTTP requests to one server.
type remote struct {
	server  daemon.MCPServer
	account *mcpauth.Account
	// status is that of the latest reply. The SDK's errors have it only in words.
	status    atomic.Int32
	oversized *atomic.Int32
}

func (r *remote) transport() mcp.Transport {
	client := &http.Client{Transport: r}
	if r.server.Transport == daemon.OverSSE {
		return &mcp.SSEClientTransport{Endpoint: r.server.URL, HTTPClient: client, MaxEventSize: maxEventBytes}
	}
	// A stream that cannot be taken up at once is left to the link's own backoff.
	return &mcp.StreamableClientTransport{Endpoint: r.server.URL, HTTPClient: client, MaxEventSize: maxEventBytes, MaxRetries: 1}
}

// RoundTrip adds the headers and the token. An SSE server names the address to post to, and they must not follow it elsewhere.
func (r *remote) RoundTrip(request *http.Request) (*http.Response, error) {
	own, err := url.Parse(r.server.URL)
	if err != nil || !strings.EqualFold(own.Host, request.URL.Host) || own.Scheme == "https" && request.URL.Scheme != "https" {
		return nil, fmt.Errorf("the server points to %s://%s, which is not its own address", request.URL.Scheme, request.URL.Host)
	}
	request = request.Clone(request.Context())
	for name, value := range r.server.Headers {
		request.Header.Set(name, value)
	}
	response, err := r.send(request)
	if err != nil {
		return nil, err
	}
	r.status.Store(int32(response.StatusCode))
	isStream := strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")
	response.Body = &boundedBody{ReadCloser: response.Body, isStream: isStream, oversized: r.oversized}
	return response, nil
}

func (r *remote) send(request *http.Request) (*http.Response, error) {
	if r.account == nil {
		return http.DefaultTransport.RoundTrip(request)
	}
	response, err := r.account.Send(request)
	// Streamable HTTP works without its GET stream, so a refusal of that is no reason to sign in.
	if err != nil || request.Method != http.MethodPost && r.server.Transport != daemon.OverSSE {
		return response, err
	}
	if err := r.account.Heed(response); err != nil {
		_ = response.Body.Close()
		return nil, err
	}
	return response, nil
}

// boundedBody ends at a message over the limit, and counts it. In a stream, a message is a line.
type boundedBody struct {
	io.ReadCloser
	isStream  bool
	size      int
	oversized *atomic.Int32
}

func (b *boundedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	for line := range bytes.Lines(buffer[:n]) {
		if b.size += len(line); b.size > maxMessageBytes {
			b.oversized.Add(1)
			return 0, errOversized
		}
		if b.isStream && line[len(line)-1] == '\n' {
			b.size = 0
		}
	}
	return n, err
}

// refusal words the latest reply, if it tells why there is no connection.
func (r *remote) refusal() error {
	switch status := r.status.Load(); status {
	case 0:
		return down("Nothing answers at the server's address. Check it, and that the server is running.", "该地址没有响应。请检查地址，并确认服务器正在运行。")
	case http.StatusUnauthorized, http.StatusForbidden:
		return down("The server refused access (HTTP %d). Put a valid token in its headers, or remove its Authorization header to sign in.",
			"服务器拒绝访问（HTTP %d）。请在请求头中填写有效的令牌，或移除 Authorization 请求头以便登录。", status)
	case http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed:
		return down("The address answers HTTP %d. Check its path, and whether the server uses Streamable HTTP or SSE.",
			"该地址返回 HTTP %d。请检查路径，以及服务器使用的是 Streamable HTTP 还是 SSE。", status)
	default:
		return nil
	}
}
