package library

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"outrigger/gateway/upstream"
	"outrigger/shared/gateway"
)

const (
	embedBatch = 32
	embedTime  = 2 * time.Minute
	// maxDimensions is the most that pgvector's HNSW takes.
	maxDimensions = 4000
)

// Embedder is an embedding model. A nil one has no name and gives no vectors.
type Embedder struct {
	Server *upstream.Server
	Model  string
}

func (e *Embedder) Name() string {
	if e == nil {
		return ""
	}
	return e.Model
}

// Embed returns a vector for each text, all of one length.
func (e *Embedder) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	if e == nil {
		return nil, nil
	}
	for batch := range slices.Chunk(texts, embedBatch) {
		embedded, err := e.request(ctx, batch)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, embedded...)
	}
	for _, vector := range vectors {
		if len(vector) == 0 || len(vector) > maxDimensions || len(vector) != len(vectors[0]) {
			return nil, gateway.Fail(gateway.CodeUpstream,
				"The gateway's embedding model must give each text a vector of the same length, up to %d. Its administrator should choose another.",
				"网关的嵌入模型必须为每段文字返回等长的向量（最多 %d 维）。请管理员更换模型。", maxDimensions)
		}
	}
	return vectors, nil
}

func (e *Embedder) request(ctx context.Context, texts []string) ([][]float32, error) {
	ctx, cancel := context.WithTimeout(ctx, embedTime)
	defer cancel()
	body, _ := json.Marshal(map[string]any{"model": e.Model, "input": texts})
	response, err := e.Server.Send(ctx, "embeddings", "", body)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if body, err = e.Server.Read(response); err != nil {
		return nil, err
	}
	var reply struct {
		Data []struct {
			Index     int
			Embedding []float32
		}
	}
	if response.StatusCode != http.StatusOK || json.Unmarshal(body, &reply) != nil {
		slog.Warn("the embedding model gave no vectors", "status", response.StatusCode, "said", string(body[:min(len(body), 300)]))
		return nil, upstream.ErrFailed
	}
	vectors := make([][]float32, len(texts))
	for _, item := range reply.Data {
		if item.Index >= 0 && item.Index < len(texts) {
			vectors[item.Index] = item.Embedding
		}
	}
	return vectors, nil
}
