// Package client calls a running agentd from another process on the same machine.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"outrigger/shared/daemon"
)

type Client struct {
	URL   string
	Token string
}

// Call makes one JSON request. A Failure comes back as an *i18n.Problem.
func Call[Request, Reply any](ctx context.Context, c Client, route daemon.Route[Request, Reply], request Request) (Reply, error) {
	var reply Reply
	body, err := json.Marshal(request)
	if err != nil {
		return reply, err
	}
	content, err := c.Send(ctx, route.Method, route.Path, bytes.NewReader(body))
	if err != nil {
		return reply, err
	}
	defer content.Close()
	err = json.NewDecoder(content).Decode(&reply)
	return reply, err
}

// Send makes a request with any body, and returns the body of a successful reply.
func (c Client) Send(ctx context.Context, method, path string, body io.Reader) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var failure daemon.Failure
	if json.NewDecoder(response.Body).Decode(&failure) != nil {
		return nil, fmt.Errorf("%s answered %s", c.URL, response.Status)
	}
	return nil, failure.Problem()
}
