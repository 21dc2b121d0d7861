package retrieval

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"outrigger/shared/knowledge"
	"outrigger/shared/settings"
	"outrigger/wasm/store"
)

// announceEvery keeps progress from flooding the pages.
const announceEvery = 250 * time.Millisecond

var (
	errGone         = errors.New("the document was deleted")
	problemUnsteady = refusal("unsteady_model", "The embedding model keeps changing the length of its vectors. Check which model its server runs.",
		"向量模型返回的向量长度反复变化。请检查其服务器运行的模型。")
)

type request struct {
	provider settings.Provider
	model    string
	cancel   context.CancelFunc
}

// Work indexes and embeds whatever lacks it, and returns when nothing is left or a problem stops it. Each step is one
// segment and ends in a commit, during which the worker serves others, and from which a new worker goes on.
func (l *Library) Work() {
	l.mu.Lock()
	// A request to a model that is no longer the one in the settings may take minutes to fail.
	if endpoint, model := l.embedder(); l.asked.cancel != nil && (model != l.asked.model || endpoint.Provider.APIKey != l.asked.provider.APIKey) {
		l.asked.cancel()
	}
	l.stalled = nil
	l.mu.Unlock()
	l.drain(&l.indexing, func(d *held) bool { return !d.isIndexed() }, l.index)
	changes := 0
	l.drain(&l.embedding, l.lacksVectors, func(d *held) error { return l.embed(d, &changes) })
}

// Stalled returns the problem that stopped Work, if any.
func (l *Library) Stalled() error { return l.with(func() error { return l.stalled }) }

// drain does one kind of work on each document that needs it.
func (l *Library) drain(turn *sync.Mutex, needs func(*held) bool, do func(*held) error) {
	turn.Lock()
	defer turn.Unlock()
	next := func() (d *held) {
		// The screen and each search report a library that cannot be loaded.
		_ = l.with(func() error {
			if i := slices.IndexFunc(l.documents, needs); i >= 0 && l.stalled == nil {
				d = l.documents[i]
			}
			return nil
		})
		return d
	}
	d := next()
	if d == nil {
		return
	}
	defer l.Hold()()
	var err error
	for ; d != nil && (err == nil || errors.Is(err, errGone)); d = next() {
		err = survive(do, d)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if err != nil && !errors.Is(err, errGone) {
		l.stalled = err
	}
	l.announce()
}

// survive keeps a damaged record from ending the worker at each start.
func survive(do func(*held) error, d *held) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("indexing %s: %v", d.Name, cause)
		}
	}()
	return do(d)
}

// on calls use with the library locked, unless the document has been deleted.
func (l *Library) on(d *held, use func() error) error {
	return l.with(func() error {
		if !slices.Contains(l.documents, d) {
			return errGone
		}
		return use()
	})
}

// advance commits a document's next state with the records that it describes.
func (l *Library) advance(d *held, next document, records ...store.Record) error {
	next.Format = format
	if err := l.commit(append(records, next.record())...); err != nil {
		return err
	}
	if d.document = next; time.Since(l.announced) > announceEvery {
		l.announce()
	}
	return nil
}

func (d document) isIndexed() bool { return d.Indexed && d.Chunker == knowledge.Version }

func (l *Library) index(d *held) error {
	var source knowledge.Document
	var done int
	err := l.on(d, func() error {
		if d.Chunker != knowledge.Version {
			fresh := document{Entry: d.Entry, Format: format, Collection: d.Collection, Chunker: knowledge.Version}
			fresh.Chunks, d.terms, d.vectors = 0, nil, nil
			if err := l.advance(d, fresh, d.indexErasure()...); err != nil {
				return err
			}
		}
		text, err := readOne(l.Store, textKey+d.ID)
		source, done = knowledge.Document{Name: d.Name, Text: string(text)}, d.Chunks
		return err
	})
	if err != nil {
		return err
	}
	var tokenizer knowledge.Tokenizer
	var segment []knowledge.Chunk
	flush := func(last bool) error {
		chunks, index := encodeChunks(segment), encodeTerms(&tokenizer, source.Name, segment)
		return l.on(d, func() error {
			next := d.document
			if next.Indexed, next.Chunks = last, d.Chunks+len(segment); len(segment) == 0 {
				return l.advance(d, next)
			}
			next.Read = segment[len(segment)-1].Start
			return l.advance(d, next, store.Record{Key: d.key(chunksKey, d.segments()), Value: chunks}, store.Record{Key: d.key(termsKey, d.segments()), Value: index})
		})
	}
	for chunk := range knowledge.Chunks(source) {
		if done > 0 {
			// Passing over what an earlier worker did commits nothing, so it must yield by itself.
			if done--; done%(8*segmentChunks) == 0 {
				time.Sleep(time.Millisecond)
			}
			continue
		}
		if len(segment) == segmentChunks {
			if err := flush(false); err != nil {
				return err
			}
			segment = segment[:0]
		}
		segment = append(segment, chunk)
	}
	return flush(true)
}

// embedder returns the embedding model and its name in a space, which is "" if none is set.
func (l *Library) embedder() (settings.Endpoint, string) {
	current := l.Settings()
	endpoint, set := current.Endpoint(current.Knowledge.EmbeddingModel)
	if !set {
		return endpoint, ""
	}
	return endpoint, endpoint.Model.Name + " " + endpoint.Provider.BaseURL
}

// embedded counts the document's segments whose vectors are the model's. A server may swap the model behind a name.
func (l *Library) embedded(d *held, model string) int {
	if d.Space.Model != model || l.seen.Model == model && l.seen != d.Space {
		return 0
	}
	return d.Embedded
}

func (l *Library) lacksVectors(d *held) bool {
	_, model := l.embedder()
	return model != "" && d.isIndexed() && l.embedded(d, model) < d.segments()
}

// embed gives one more segment its vectors. changes counts how often their length has changed under one model's name.
func (l *Library) embed(d *held, changes *int) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var (
		endpoint settings.Endpoint
		model    string
		segment  int
		texts    []string
	)
	err := l.on(d, func() error {
		if !l.lacksVectors(d) {
			return nil
		}
		endpoint, model = l.embedder()
		segment, l.asked = l.embedded(d, model), request{endpoint.Provider, model, cancel}
		chunks, err := readChunks(l.Store, d.document, segment*segmentChunks, min((segment+1)*segmentChunks, d.Chunks))
		for _, chunk := range chunks {
			texts = append(texts, chunk.Searchable(d.Name))
		}
		return err
	})
	if err != nil || texts == nil {
		return err
	}
	answer, err := l.Connect(endpoint).Embed(ctx, texts)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	return l.on(d, func() error {
		got := space{model, len(answer[0])}
		if l.seen.Model == model && l.seen != got {
			if *changes++; *changes > 1 {
				return problemUnsteady
			}
		}
		if l.seen = got; l.embedded(d, model) != segment {
			return nil
		}
		var records []store.Record
		if segment == 0 {
			records, d.vectors = d.erasure(vectorsKey, d.Embedded), nil
		}
		next := d.document
		next.Space, next.Embedded = got, segment+1
		return l.advance(d, next, append(records, store.Record{Key: d.key(vectorsKey, segment), Value: encodeVectors(answer)})...)
	})
}

// Resume forgets the problem that stopped Work, and starts it again.
func (l *Library) Resume() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stalled = nil
	l.announce()
	go l.Work()
}
