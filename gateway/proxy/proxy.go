// Package proxy stands between users and the model: it admits a request, filters its answer and records both.
package proxy

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/gateway/api"
	"outrigger/gateway/filter"
	"outrigger/gateway/requests"
	"outrigger/gateway/upstream"
	"outrigger/shared/gateway"
)

// awaitTime is short enough for the proxies that cut answers off.
const awaitTime = 10 * time.Second

type Proxy struct {
	Tracker          *requests.Tracker
	Rules            *filter.Rules
	Chat, Embeddings *upstream.Server
	// Models are the only ones served, unless there are none.
	Models []string
	// Timeout bounds one answer, and Silence the time for which the model's server may send nothing.
	Timeout, Silence time.Duration
}

func (p *Proxy) Mount(router api.Router) {
	for _, spoken := range []protocol{chatCompletions{}, responses{}} {
		router.Route("POST", "/"+spoken.path(), func(call api.Call) error { return p.complete(call, spoken) })
	}
	router.Route("GET", gateway.AnswersPath+"{id}", p.fetchAgain)
	router.Route("DELETE", gateway.AnswersPath+"{id}", p.stop)
	router.Route("GET", "/models", p.listModels)
	router.Route("POST", "/embeddings", func(call api.Call) error { return p.pass(call, "embeddings") })
	router.Route("POST", "/rerank", func(call api.Call) error { return p.pass(call, "rerank") })
}

// read checks a request for a model, and describes it for the audit record.
func (p *Proxy) read(call api.Call, kind string) (requests.Request, []byte, error) {
	var fields struct{ Model string }
	body, err := call.Body(&fields)
	if err != nil {
		return requests.Request{}, nil, err
	}
	if len(p.Models) > 0 && !slices.Contains(p.Models, fields.Model) {
		return requests.Request{}, nil, gateway.Fail(gateway.CodeForbidden,
			"The gateway does not offer the model “%.100s”. Choose one of: %s.", "网关不提供模型“%.100s”。请从以下模型中选择：%s。", fields.Model, strings.Join(p.Models, ", "))
	}
	request, err := call.Describe(kind, body)
	parsed := gjson.ParseBytes(body)
	request.Model, request.Input, request.InputTokens = fields.Model, inputOf(parsed), max(1, estimate(parsed))
	return request, body, err
}

func (p *Proxy) complete(call api.Call, spoken protocol) error {
	began := time.Now()
	request, body, err := p.read(call, "chat")
	if err != nil {
		return err
	}
	if err := spoken.check(gjson.ParseBytes(body)); err != nil {
		return err
	}
	rules, err := p.Rules.At(call.R.Context(), call.RulesVersion)
	if err != nil {
		return err
	}
	ctx, entry, err := p.Tracker.Admit(call.R.Context(), request)
	if errors.Is(err, requests.ErrRepeat) {
		answer, err := p.Tracker.Await(call.R.Context(), call.User, request.ID, request.BodyHash)
		if answer != nil {
			api.Send(call.W, *answer)
		}
		return err
	}
	if err != nil {
		return err
	}
	finish := api.Track(p.Tracker, entry)
	ctx, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	g := &generation{api: spoken, entry: entry, server: p.Chat, screen: newScreen(rules), client: client{w: call.W, began: began}}
	result := g.run(ctx, body, p.Silence)
	// The caller hears of the end only once it is on record.
	if err := finish(result); err != nil && result.Outcome == requests.Blocked {
		*result.Answer = api.Failure(err)
	}
	g.conclude(result)
	return nil
}

func (p *Proxy) fetchAgain(call api.Call) error {
	call.W.Header().Set(gateway.HeaderRequest, call.R.PathValue("id"))
	ctx, cancel := context.WithTimeout(call.R.Context(), awaitTime)
	defer cancel()
	answer, err := p.Tracker.Await(ctx, call.User, call.R.PathValue("id"), nil)
	if err != nil {
		return err
	}
	if answer == nil {
		answer = &requests.Answer{Status: http.StatusAccepted, ContentType: "application/json", Body: []byte(`{"status":"running"}`)}
	}
	api.Send(call.W, *answer)
	return nil
}

func (p *Proxy) stop(call api.Call) error {
	if err := p.Tracker.Stop(call.R.Context(), call.User, call.R.PathValue("id")); err != nil {
		return err
	}
	return call.Reply(struct{}{})
}

func (p *Proxy) listModels(call api.Call) error {
	if len(p.Models) == 0 {
		ctx, cancel := context.WithTimeout(call.R.Context(), awaitTime)
		defer cancel()
		answer, err := exchange(ctx, p.Chat, "models", "", nil)
		if err == nil {
			api.Send(call.W, answer)
		}
		return err
	}
	var models []map[string]string
	for _, name := range p.Models {
		models = append(models, map[string]string{"id": name, "object": "model"})
	}
	return call.Reply(map[string]any{"object": "list", "data": models})
}

// pass forwards a request whose answer is numbers, so there is nothing to filter or keep.
func (p *Proxy) pass(call api.Call, kind string) error {
	request, body, err := p.read(call, kind)
	if err != nil {
		return err
	}
	ctx, entry, err := p.Tracker.Admit(call.R.Context(), request)
	if err != nil {
		return err
	}
	finish := api.Track(p.Tracker, entry)
	ctx, cancel := context.WithTimeout(ctx, min(p.Timeout, p.Silence))
	defer cancel()
	answer, err := exchange(ctx, p.Embeddings, kind, request.ID, body)
	result := requests.Result{Outcome: requests.Failed}
	if answer.Status == http.StatusOK {
		result = requests.Result{Outcome: requests.Answered, InputTokens: entry.InputTokens}
		if reported := gjson.GetBytes(answer.Body, "usage.total_tokens").Int(); reported > 0 {
			result.InputTokens = reported
		}
	}
	_ = finish(result) // logged, and the request itself is on record
	if err == nil {
		api.Send(call.W, answer)
	}
	return err
}

func exchange(ctx context.Context, server *upstream.Server, path, id string, body []byte) (requests.Answer, error) {
	response, err := server.Send(ctx, path, id, body)
	if err != nil {
		return requests.Answer{}, err
	}
	defer response.Body.Close()
	return readWhole(server, response)
}

func readWhole(server *upstream.Server, response *http.Response) (requests.Answer, error) {
	body, err := server.Read(response)
	if err != nil {
		return requests.Answer{}, err
	}
	return requests.Answer{Status: response.StatusCode, ContentType: "application/json", Body: body}, nil
}
