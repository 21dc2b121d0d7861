package llm

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

const (
	retrievalTimeout = 2 * time.Minute
	maxDimensions    = 16_384
	// leastEmbedded is the length in bytes below which a text is not cut further to suit a model.
	leastEmbedded = 300
)

var (
	sayNoVectors = i18n.T("%s did not answer as an embeddings endpoint does. Check the embedding model in the settings.",
		"%s 的回复不是向量。请检查设置中的向量模型。")
	sayNoScores = i18n.T("%s did not answer as a rerank endpoint does. Check the rerank model in the settings.",
		"%s 的回复不是重排结果。请检查设置中的重排模型。")
	tellsLongInput = words(`too (large|long|many)|(less|fewer) than \d+ tokens|batch size|maximum`)
)

// Retriever is a model that helps to search. Errors are a context's or an *i18n.Problem.
type Retriever interface {
	// Embed returns a vector for each text, all of one length.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	// Rerank returns how well each text answers the query, from 0 to 1.
	Rerank(ctx context.Context, query string, texts []string) ([]float64, error)
}

// NewRetriever returns the model at endpoint, which has OpenAI's /embeddings or Cohere's and Jina's /rerank.
func NewRetriever(endpoint settings.Endpoint, httpClient *http.Client) Retriever {
	return &client{endpoint: endpoint, http: httpClient, sleep: sleep}
}

func (c *client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors, err := c.embedFitting(ctx, texts)
	if err == nil && slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 || len(v) != len(vectors[0]) || len(v) > maxDimensions }) {
		return nil, settingsProblem(codeWrongPath, sayNoVectors.With(c.endpoint.Model.Name))
	}
	return vectors, err
}

// embedFitting halves what a server finds too much: first the batch, then the text.
func (c *client) embedFitting(ctx context.Context, texts []string) ([][]float32, error) {
	reply, err := c.post(ctx, "/embeddings", map[string]any{"input": texts})
	refused, _ := errors.AsType[*i18n.Problem](err)
	switch tooLong := refused != nil && refused.Code == codeOverflow; {
	case len(texts) > 1 && (tooLong || refused != nil && refused.Code == codeRejected):
		first, err := c.embedFitting(ctx, texts[:len(texts)/2])
		if err != nil {
			return nil, err
		}
		rest, err := c.embedFitting(ctx, texts[len(texts)/2:])
		return append(first, rest...), err
	case tooLong && len(texts[0]) > leastEmbedded:
		return c.embedFitting(ctx, []string{strings.ToValidUTF8(texts[0][:len(texts[0])/2], "")})
	case err != nil:
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	eachIndexed(reply.Get("data"), len(texts), func(i int, item gjson.Result) {
		item.Get("embedding").ForEach(func(_, value gjson.Result) bool {
			if value.Type == gjson.Number {
				vectors[i] = append(vectors[i], float32(value.Num))
			}
			return true
		})
	})
	return vectors, nil
}

func (c *client) Rerank(ctx context.Context, query string, texts []string) ([]float64, error) {
	reply, err := c.post(ctx, "/rerank", map[string]any{"query": query, "documents": texts})
	if err != nil {
		return nil, err
	}
	list := reply.Get("results")
	if !list.Exists() {
		list = reply.Get("data")
	}
	given := map[int]float64{}
	logits := false
	eachIndexed(list, len(texts), func(i int, item gjson.Result) {
		if score := item.Get("relevance_score"); score.Type == gjson.Number {
			given[i], logits = score.Num, logits || score.Num < 0 || score.Num > 1
		}
	})
	if len(given) == 0 {
		return nil, settingsProblem(codeWrongPath, sayNoScores.With(c.endpoint.Model.Name))
	}
	scores := make([]float64, len(texts))
	for i, score := range given {
		// llama.cpp gives the model's raw output.
		if scores[i] = score; logits {
			scores[i] = 1 / (1 + math.Exp(-score))
		}
	}
	return scores, nil
}

// eachIndexed visits a list's items by the input that each names, or else by its position.
func eachIndexed(list gjson.Result, inputs int, visit func(int, gjson.Result)) {
	for i, item := range list.Array() {
		if index := item.Get("index"); index.Exists() {
			i = int(index.Int())
		}
		if i >= 0 && i < inputs {
			visit(i, item)
		}
	}
}

// post sends a request for the client's model, and tries again where that may help.
func (c *client) post(ctx context.Context, path string, fields map[string]any) (reply gjson.Result, _ error) {
	provider, model := c.endpoint.Provider, strings.TrimSpace(c.endpoint.Model.Name)
	to, err := resolve(provider)
	if err != nil {
		return reply, err
	}
	to.base.Path = strings.TrimSuffix(strings.TrimSuffix(to.base.Path, "/embeddings"), "/rerank")
	fields["model"] = model
	body := plainjson.Of(fields)
	for retries := 0; ; retries++ {
		bounded, cancel := context.WithTimeout(ctx, retrievalTimeout)
		err := send(bounded, c.http, to, chatProtocol{}, to.at(settings.ChatCompletions, path), body, func(in io.Reader, _ bool) (err error) {
			reply, err = readJSON(in)
			return err
		})
		cancel()
		if err == nil || ctx.Err() != nil {
			return reply, ctx.Err()
		}
		fault := diagnose(err, to, model)
		if refusal, ok := errors.AsType[*serverError](err); ok && (fault.Code == codeRejected || fault.Code == codeServer) && tellsLongInput(refusal.clues) {
			fault.Code, fault.brief = codeOverflow, i18n.Text{}
		}
		if fault.brief == (i18n.Text{}) || retries >= maxRetries {
			return reply, fault.Problem
		}
		if err := c.sleep(ctx, backoff(retries, err)); err != nil {
			return reply, err
		}
	}
}
