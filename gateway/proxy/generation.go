package proxy

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/gateway/api"
	"outrigger/gateway/requests"
	"outrigger/gateway/upstream"
	"outrigger/shared/gateway"
	"outrigger/shared/silence"
)

const (
	eventStream = "text/event-stream"
	done        = "data: [DONE]\n\n"
	// stallTime is how long a caller that does not read may hold up the model.
	stallTime = 30 * time.Second
)

// generation is one answer on its way from the model. It runs to its end even if the caller goes, so that it can be
// fetched again, and even if it is blocked, so that a reviewer reads all of it.
type generation struct {
	api    protocol
	entry  requests.Entry
	server *upstream.Server
	screen *screen
	client client
	// stream is every event so far, of which the client has had sent bytes. held has a mark for each of the rest.
	stream []byte
	sent   int
	held   []heldEvent
}

type heldEvent struct {
	end int
	mark
}

// run gives up on a model's server that is silent for longer than patience.
func (g *generation) run(ctx context.Context, body []byte, patience time.Duration) requests.Result {
	if released := g.entry.Released; released != nil {
		return requests.Result{Outcome: requests.Released, Answer: released}
	}
	answer, err := g.ask(ctx, body, patience)
	s := g.screen
	result := requests.Result{Outcome: requests.Answered, Output: s.output(), Answer: &answer}
	if answer.Status == http.StatusOK || s.events > 0 {
		result.InputTokens, result.OutputTokens = cmp.Or(s.inputTokens, g.entry.InputTokens), cmp.Or(s.outputTokens, upstream.Tokens(result.Output))
	}
	switch {
	case s.end() != "":
		result.Outcome, result.Rule, result.Withheld = requests.Blocked, s.rule, answer
		if answer.Status != http.StatusOK {
			result.Withheld.Body = nil
		}
		answer = api.Failure(gateway.Fail(gateway.CodeBlocked,
			"Your organisation's filter blocked this answer, and queued it for review as number %d. Reword the request, or ask your administrator to release it and then resume.",
			"此回答已被你所在组织的过滤规则拦截，并已提交审核（编号 %d）。请换一种说法，或请管理员放行后点击继续。", g.entry.Serial))
	case err != nil && errors.Is(context.Cause(ctx), requests.ErrStopped):
		result.Outcome, result.InputTokens, answer = requests.Stopped, cmp.Or(s.inputTokens, g.entry.InputTokens), api.Failure(requests.ErrLost)
	case err != nil:
		result.Outcome, answer = requests.Failed, api.Failure(err)
	case answer.Status != http.StatusOK:
		result.Outcome, result.Output = requests.Failed, cmp.Or(result.Output, string(answer.Body))
	}
	return result
}

func (g *generation) ask(ctx context.Context, body []byte, patience time.Duration) (requests.Answer, error) {
	ctx, quiet := silence.Watch(ctx, patience)
	defer quiet.Stop()
	response, err := g.server.Send(ctx, g.api.path(), g.entry.ID, body)
	if err != nil {
		return requests.Answer{}, err
	}
	defer response.Body.Close()
	response.Body = io.NopCloser(quiet.Reader(response.Body))
	if response.StatusCode == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), eventStream) {
		return g.relay(response.Body)
	}
	answer, err := readWhole(g.server, response)
	if err != nil || answer.Status != http.StatusOK {
		if pause := response.Header.Get("Retry-After"); pause != "" {
			g.client.w.Header().Set("Retry-After", pause)
		}
		return answer, err
	}
	if !json.Valid(answer.Body) {
		// What cannot be read cannot be filtered.
		return requests.Answer{}, upstream.ErrFailed
	}
	found := g.api.read(gjson.ParseBytes(answer.Body))
	if found.failure != "" {
		return g.failure(found.failure), nil
	}
	g.screen.read(found)
	return answer, nil
}

// failure is an error that the model's server sent as if it were an answer.
func (g *generation) failure(body string) requests.Answer {
	return requests.Answer{Status: http.StatusBadGateway, ContentType: "application/json", Body: g.server.WithoutKey([]byte(body))}
}

// relay passes each event on, unchanged, as soon as no match can include its text.
func (g *generation) relay(body io.Reader) (requests.Answer, error) {
	in := bufio.NewReader(body)
	for {
		data, err := nextEvent(in)
		isDone := string(data) == "[DONE]"
		if g.api.endsWithDone() && (isDone || err != nil && g.screen.finished) {
			g.stream = append(g.stream, done...)
			return g.streamed(), nil
		}
		if err != nil || isDone {
			return requests.Answer{}, upstream.BrokeOff(err)
		}
		event := gjson.ParseBytes(data)
		found := g.api.read(event)
		if found.failure != "" {
			return g.failure(found.failure), nil
		}
		g.stream = g.api.frame(g.stream, event)
		g.held = append(g.held, heldEvent{len(g.stream), g.screen.read(found)})
		if found.finished && !g.api.endsWithDone() {
			// The last event waits for the verdict and the record.
			return g.streamed(), nil
		}
		released := g.sent
		for len(g.held) > 0 && g.screen.clears(g.held[0].mark) {
			released, g.held = g.held[0].end, g.held[1:]
		}
		g.client.write(g.stream[g.sent:released])
		g.sent = released
	}
}

func (g *generation) streamed() requests.Answer {
	return requests.Answer{Status: http.StatusOK, ContentType: eventStream, Body: g.stream}
}

// nextEvent returns the data of the next server-sent event, on one line: valid JSON, or [DONE].
func nextEvent(in *bufio.Reader) ([]byte, error) {
	var data []byte
	for {
		line, err := in.ReadBytes('\n')
		line = bytes.TrimSpace(line)
		if value, ok := bytes.CutPrefix(line, []byte("data:")); ok {
			first := len(data) == 0
			// Not every server leaves a blank line after an event.
			if data = append(data, bytes.TrimSpace(value)...); first && (string(data) == "[DONE]" || json.Valid(data)) {
				return data, nil
			}
		} else if len(line) == 0 && len(data) > 0 {
			if json.Valid(data) {
				return data, nil
			}
			if data[0] == '{' {
				return nil, io.ErrUnexpectedEOF
			}
			data = nil
		}
		if err != nil {
			return nil, err
		}
	}
}

// conclude sends what the caller has not had yet.
func (g *generation) conclude(result requests.Result) {
	switch {
	case g.sent == 0:
		api.Send(g.client.w, *result.Answer)
	case result.Outcome == requests.Answered:
		g.client.write(g.stream[g.sent:])
	default:
		g.client.write([]byte("data: " + string(result.Answer.Body) + "\n\n"))
	}
}

// client is the caller's end of a stream.
type client struct {
	w             http.ResponseWriter
	began         time.Time
	started, gone bool
}

func (c *client) write(events []byte) {
	if len(events) == 0 || c.gone {
		return
	}
	if !c.started {
		c.started = true
		c.w.Header().Set("Content-Type", eventStream)
		c.w.Header().Set("X-Accel-Buffering", "no") // nginx would hold the stream back
		api.FirstChunk.UpdateDuration(c.began)
	}
	control := http.NewResponseController(c.w)
	_ = control.SetWriteDeadline(time.Now().Add(stallTime))
	_, err := c.w.Write(events)
	c.gone = err != nil || control.Flush() != nil
	// Under HTTP/2 a deadline that passes ends the stream, even while the model is only thinking.
	_ = control.SetWriteDeadline(time.Time{})
}
