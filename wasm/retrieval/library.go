package retrieval

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"outrigger/shared/i18n"
	"outrigger/shared/knowledge"
	"outrigger/shared/settings"
	"outrigger/wasm/llm"
	"outrigger/wasm/store"
)

const (
	maxCollections = 100
	maxDocuments   = 5000
	maxTotalBytes  = 200 << 20
	maxNameRunes   = 100
	maxTitleRunes  = 255
	keptEndRunes   = 20
)

func refusal(code, en, zh string, args ...any) *i18n.Problem {
	return &i18n.Problem{Code: code, Message: i18n.T(en, zh).With(args...)}
}

var (
	problemNoCollection = refusal("not_found", "That collection is gone. Choose another.", "该文档集已不存在，请另选一个。")
	problemName         = refusal("bad_name", "Give the collection a name of at most %d characters.", "请给文档集起一个不超过 %d 个字符的名称。", maxNameRunes)
	problemNameTaken    = refusal("name_taken", "A collection has that name. Choose another.", "已有同名的文档集，请换一个名称。")
	problemCollections  = refusal("too_large", "There can be at most %d collections. Delete one first.", "文档集最多 %d 个，请先删除一个。", maxCollections)
	problemEmpty        = refusal("empty", "There is no text in it to add.", "其中没有可添加的文字。")
	problemFull         = refusal("too_large", "The knowledge base holds at most %d documents and %d MB of text. Delete some first.",
		"知识库最多容纳 %d 份文档、%d MB 文字。请先删除一些。", maxDocuments, maxTotalBytes>>20)
	problemNewer = refusal("newer_format", "A newer version of Outrigger saved this knowledge base. Update Outrigger to use it.", "此知识库由更新版本的 Outrigger 保存。请先更新。")
	// ProblemLong refuses a document over knowledge.MaxDocumentBytes.
	ProblemLong = refusal("too_large", "A document can have at most %d MB of text. Split it into parts.", "每份文档最多 %d MB 文字。请拆分后添加。", knowledge.MaxDocumentBytes>>20)
)

// Library is the knowledge.Place in this browser.
type Library struct {
	Store    store.Store
	Settings func() settings.Settings
	Connect  func(settings.Endpoint) llm.Retriever
	// Hold keeps the worker alive until release is called, and has it woken if it is stopped.
	Hold func() (release func())
	// Changed, if set, is called when List would give something new. It must not call back.
	Changed func()

	// Each is held by the one goroutine that does such work.
	indexing, embedding sync.Mutex
	// mu is held while the store is read or written, but never while a model is asked.
	mu          sync.Mutex
	loaded      bool
	collections []collection
	documents   []*held
	// seen is the space of the model's latest answer.
	seen    space
	stalled error
	// asked is the request for vectors that is under way, or was last.
	asked     request
	announced time.Time
}

// with calls use with the library loaded and locked.
func (l *Library) with(use func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.loaded {
		if err := l.load(); err != nil {
			return err
		}
	}
	return use()
}

func (l *Library) load() (err error) {
	if l.collections, err = store.List[collection](l.Store, collectionKey); err != nil {
		return err
	}
	documents, err := store.List[document](l.Store, documentKey)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(l.collections, func(c collection) bool { return c.Format > format }) ||
		slices.ContainsFunc(documents, func(d document) bool { return d.Format > format }) {
		return problemNewer
	}
	slices.SortStableFunc(documents, func(a, b document) int { return cmp.Compare(a.Added, b.Added) })
	for _, d := range documents {
		l.documents = append(l.documents, &held{document: d})
	}
	l.loaded = true
	return nil
}

// change is with for a use that alters the list.
func (l *Library) change(use func() error) error {
	return l.with(func() error {
		defer l.announce()
		return use()
	})
}

func (l *Library) announce() {
	if l.announced = time.Now(); l.Changed != nil {
		l.Changed()
	}
}

func (l *Library) commit(records ...store.Record) error {
	if err := l.Store.Commit(records...); err != nil {
		return store.Unwritable(err)
	}
	return nil
}

func byName(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }

// List implements knowledge.Place.
func (l *Library) List(context.Context) (list []knowledge.Collection, _ error) {
	err := l.with(func() error {
		_, model := l.embedder()
		entries := map[string][]knowledge.Entry{}
		for _, d := range l.documents {
			entry := d.Entry
			if !d.isIndexed() {
				entry.Pending = &knowledge.Progress{Done: float64(d.Read) / float64(d.Bytes)}
			} else if done := l.embedded(d, model); model != "" && done < d.segments() {
				entry.Pending = &knowledge.Progress{Embedding: true, Done: float64(done) / float64(d.segments())}
			}
			entries[d.Collection] = append(entries[d.Collection], entry)
		}
		for _, c := range l.collections {
			list = append(list, knowledge.Collection{ID: c.ID, Name: c.Name, Documents: append([]knowledge.Entry{}, entries[c.ID]...)})
		}
		return nil
	})
	slices.SortFunc(list, func(a, b knowledge.Collection) int { return byName(a.Name, b.Name) })
	return list, err
}

// SaveCollection creates or renames a collection.
func (l *Library) SaveCollection(id, name string) error {
	next := collection{format, id, strings.Join(strings.Fields(name), " ")}
	return l.change(func() error {
		others := slices.DeleteFunc(slices.Clone(l.collections), func(c collection) bool { return c.ID == id })
		switch {
		case id == "" || next.Name == "" || utf8.RuneCountInString(next.Name) > maxNameRunes:
			return problemName
		case slices.ContainsFunc(others, func(c collection) bool { return byName(c.Name, next.Name) == 0 }):
			return problemNameTaken
		case len(others) >= maxCollections:
			return problemCollections
		}
		err := l.commit(store.JSON(collectionKey+id, next))
		if err == nil {
			l.collections = slices.Concat(others, []collection{next})
		}
		return err
	})
}

// DeleteCollection deletes a collection with its documents.
func (l *Library) DeleteCollection(id string) error {
	return l.change(func() error {
		err := l.remove(func(d *held) bool { return d.Collection == id }, store.Record{Key: collectionKey + id})
		if err == nil {
			l.collections = slices.DeleteFunc(l.collections, func(c collection) bool { return c.ID == id })
		}
		return err
	})
}

// Delete implements knowledge.Place.
func (l *Library) Delete(_ context.Context, collection, id string) error {
	return l.change(func() error {
		return l.remove(func(d *held) bool { return d.Collection == collection && d.ID == id })
	})
}

// remove deletes documents in one commit with other records.
func (l *Library) remove(goes func(*held) bool, records ...store.Record) error {
	for _, d := range l.documents {
		if goes(d) {
			records = append(records, d.wholeErasure()...)
		}
	}
	err := l.commit(records...)
	if err == nil {
		l.documents = slices.DeleteFunc(l.documents, goes)
		paceCollector(l.heldBytes())
	}
	return err
}

// Add implements knowledge.Place.
func (l *Library) Add(_ context.Context, collectionID string, source knowledge.Document) (*knowledge.Clash, error) {
	return l.put(collectionID, source, true)
}

// Put implements knowledge.Place.
func (l *Library) Put(_ context.Context, collectionID string, source knowledge.Document) error {
	_, err := l.put(collectionID, source, false)
	return err
}

// put stores the text, and leaves the indexing to Work, which it starts.
func (l *Library) put(collectionID string, source knowledge.Document, keep bool) (clash *knowledge.Clash, err error) {
	switch {
	case strings.TrimSpace(source.Text) == "":
		return nil, problemEmpty
	case len(source.Text) > knowledge.MaxDocumentBytes:
		return nil, ProblemLong
	}
	name := []rune(cmp.Or(strings.TrimSpace(source.Name), source.URL))
	if len(name) > maxTitleRunes { // the end has a copy's number
		name = slices.Concat(name[:maxTitleRunes-keptEndRunes-1], []rune{'…'}, name[len(name)-keptEndRunes:])
	}
	added := document{Format: format, Collection: collectionID, Chunker: knowledge.Version, Entry: knowledge.Entry{
		ID: rand.Text(), Name: string(name), URL: source.URL, Bytes: len(source.Text), Added: time.Now().UnixMilli(),
		Gaps: source.Gaps,
	}}
	key := knowledge.Key(added.Name, added.URL)
	replaced := func(d *held) bool { return d.Collection == collectionID && knowledge.Key(d.Name, d.URL) == key }
	err = l.change(func() (err error) {
		if at := slices.IndexFunc(l.documents, replaced); keep && at >= 0 {
			clash = &knowledge.Clash{With: l.documents[at].Entry}
			clash.Same, err = l.nameOfText(collectionID, source.Text)
			return err
		}
		count, total := 1, added.Bytes
		for _, d := range l.documents {
			if !replaced(d) {
				count, total = count+1, total+d.Bytes
			}
		}
		switch {
		case !slices.ContainsFunc(l.collections, func(c collection) bool { return c.ID == collectionID }):
			return problemNoCollection
		case count > maxDocuments || total > maxTotalBytes:
			return problemFull
		}
		err = l.remove(replaced, added.record(), store.Record{Key: textKey + added.ID, Value: []byte(source.Text)})
		if err == nil {
			l.documents = append(l.documents, &held{document: added})
			go l.Work()
		}
		return err
	})
	return clash, err
}

// nameOfText returns "" unless a document of the collection has that very text.
func (l *Library) nameOfText(collectionID, text string) (string, error) {
	for _, d := range l.documents {
		if d.Collection != collectionID || d.Bytes != len(text) {
			continue
		}
		if stored, err := readOne(l.Store, textKey+d.ID); err != nil || string(stored) == text {
			return d.Name, err
		}
	}
	return "", nil
}

// Text returns the whole of the newest document with that name, or "" if there is none.
func (l *Library) Text(name string) (text string, _ error) {
	err := l.with(func() error {
		for _, d := range slices.Backward(l.documents) {
			if byName(d.Name, name) == 0 {
				stored, err := readOne(l.Store, textKey+d.ID)
				text = string(stored)
				return err
			}
		}
		return nil
	})
	return text, err
}
