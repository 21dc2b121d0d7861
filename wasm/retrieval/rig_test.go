package retrieval

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"outrigger/shared/knowledge"
	"outrigger/shared/settings"
	"outrigger/wasm/llm"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
)

var errDown = errors.New("the server is down")

// rig is what outlives a worker: the store, the settings and the models.
type rig struct {
	*Base
	t      *testing.T
	stored storetest.Memory

	mu      sync.Mutex
	options settings.KnowledgeOptions
	// embed is given the model's name.
	embed    func(model, text string) ([]float32, error)
	embedded []string
	rerank   func(texts []string) ([]float64, error)
}

// mortal is the store as one worker has it, which dies after so many commits.
type mortal struct {
	store.Store
	commits atomic.Int64
}

func (m *mortal) Commit(records ...store.Record) error {
	if m.commits.Add(-1) < 0 {
		return errors.New("the worker is dead")
	}
	return m.Store.Commit(records...)
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t}
	r.restart(1 << 40)
	r.must(r.Local.SaveCollection("c", "Handbook"))
	return r
}

func (r *rig) restart(commits int64) {
	life := &mortal{Store: &r.stored}
	life.commits.Store(commits)
	r.Base = &Base{Local: &Library{
		Store: life, Hold: func() func() { return func() {} },
		Connect: func(endpoint settings.Endpoint) llm.Retriever { return model{r, endpoint.Model.Name} },
		Settings: func() settings.Settings {
			r.mu.Lock()
			defer r.mu.Unlock()
			return settings.Settings{Providers: []settings.Provider{{ID: "p"}}, Knowledge: r.options}
		},
	}}
}

func (r *rig) adjust(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

func (r *rig) embedWith(name string, embed func(model, text string) ([]float32, error)) {
	r.adjust(func() { r.options.EmbeddingModel, r.embed = settings.ModelRef{Provider: "p", Name: name}, embed })
}

type model struct {
	*rig
	name string
}

func (m model) Embed(_ context.Context, texts []string) (all [][]float32, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, text := range texts {
		vector, err := m.embed(m.name, text)
		if err != nil {
			return nil, err
		}
		all, m.embedded = append(all, vector), append(m.embedded, text)
	}
	return all, nil
}

func (m model) Rerank(_ context.Context, _ string, texts []string) ([]float64, error) {
	return m.rerank(texts)
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// put adds a document to the first collection, and waits for its indexing.
func (r *rig) put(name, text string) {
	r.t.Helper()
	r.must(r.Local.Put(r.t.Context(), "c", knowledge.Document{Name: name, Text: text}))
	r.Local.Work()
}

func (r *rig) entries() []knowledge.Entry {
	list, err := r.List(r.t.Context())
	r.must(err)
	return list[0].Documents
}

// finds fails unless the hits are under these headings, in this order.
func (r *rig) finds(query knowledge.Query, want ...string) error {
	r.t.Helper()
	hits, err := r.Search(r.t.Context(), query, nil)
	var got []string
	for _, hit := range hits {
		got = append(got, strings.Join(hit.Chunk.Headings, ">"))
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("%q found %q, want %q (%v)", query.Text, got, want, err)
	}
	return err
}

func asked(text string) knowledge.Query { return knowledge.Query{Text: text} }
