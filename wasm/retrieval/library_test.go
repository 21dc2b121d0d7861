package retrieval

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/knowledge"
	"outrigger/shared/settings"
	"outrigger/wasm/store"
)

const handbook = "# Cars\nPark behind the depot.\n# Meals\nLunch is free.\n# 年假\n每年十五天。\n# Visas\nA visa application takes a passport and a photo."

// topics embeds a text by what it is about. Each model has the topics in an order of its own.
func topics(model, text string) ([]float32, error) {
	vector := make([]float32, 3)
	for i, words := range [][]string{{"Cars", "automobile"}, {"Meals", "hungry"}} {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) }) {
			vector[(i+len(model))%2] = 1
		}
	}
	return vector, nil
}

func numbered(sections int) string {
	var text strings.Builder
	for i := range sections {
		fmt.Fprintf(&text, "# S%d\nRule r%d.\n", i, i)
	}
	return text.String()
}

func TestDocumentsAreAddedReplacedAndDeleted(t *testing.T) {
	r := newRig(t)
	r.put("Rules.md", handbook)
	r.must(r.finds(asked("where do I park?"), "Cars"))
	r.must(r.finds(asked("年假有多少天"), "年假"))
	r.must(r.finds(asked("boiling point of ethanol")))
	r.must(r.finds(knowledge.Query{Text: "park", Collections: []string{"other"}}))

	r.put("rules.MD", "# Bikes\nPark in the shed.")
	r.restart(100)
	r.must(r.finds(asked("park"), "Bikes"))
	r.must(r.Local.Delete(t.Context(), "c", r.entries()[0].ID))
	r.must(r.finds(asked("park")))

	r.embedWith("m", topics)
	r.put("long.md", numbered(70))
	r.must(r.Local.DeleteCollection("c"))
	if left, _ := r.stored.Read("", "\uffff"); len(left) > 0 {
		t.Errorf("%d records are left", len(left))
	}
}

func TestThePageSuppliesOnlyAMissingSubject(t *testing.T) {
	r := newRig(t)
	r.put("rules.md", handbook)
	page := knowledge.DescribePage("Form 7", "Visa application. Your visa is issued in a week.")
	r.must(r.finds(knowledge.Query{Text: "What do I need to prepare?", Page: page}, "Visas"))
	r.must(r.finds(knowledge.Query{Text: "我需要准备什么？", Page: page}, "Visas"))
	r.must(r.finds(knowledge.Query{Text: "Is lunch free?", Page: page}, "Meals"))
	r.must(r.finds(knowledge.Query{Text: "What is the pet policy?", Page: page}))
	r.must(r.finds(asked("What do I need to prepare?")))
}

func TestWorkGoesOnWhereADeadWorkerLeftIt(t *testing.T) {
	r := newRig(t)
	r.embedWith("m", topics)
	r.restart(1)
	r.put("long.md", numbered(5*segmentChunks+3))
	for lives := 0; r.entries()[0].Pending != nil; lives++ {
		if lives > 12 {
			t.Fatalf("a step for each worker has not finished it: %+v", r.entries()[0].Pending)
		}
		r.restart(1)
		r.Local.Work()
	}
	for i := range r.entries()[0].Chunks {
		r.must(r.finds(asked(fmt.Sprint("r", i)), fmt.Sprint("S", i)))
	}
	if chunks := r.entries()[0].Chunks; chunks != 5*segmentChunks+3 {
		t.Errorf("there are %d chunks", chunks)
	}
}

func TestVectorsOfTwoModelsAreNeverCompared(t *testing.T) {
	r := newRig(t)
	r.put("rules.md", handbook)
	r.must(r.finds(asked("automobile")))
	r.embedWith("a", topics)
	r.Local.Work()
	r.must(r.finds(asked("automobile"), "Cars"))

	// Against the old vectors, this model's "automobile" would find Meals.
	r.embedWith("bb", func(model, text string) ([]float32, error) {
		if text != "automobile" {
			return nil, errDown
		}
		return topics(model, text)
	})
	r.Local.Work()
	if err := r.finds(asked("automobile")); !errors.Is(err, errDown) || !errors.Is(r.Local.Stalled(), errDown) || !r.entries()[0].Pending.Embedding {
		t.Errorf("the failure does not show: %v", err)
	}
	_ = r.finds(asked("lunch"), "Meals")
	r.embedWith("bb", topics)
	r.Local.Work()
	r.must(r.finds(asked("automobile"), "Cars"))

	// The server swaps the model behind the name.
	r.embedWith("bb", func(_, text string) ([]float32, error) {
		vector, err := topics("a", text)
		return append(vector, 0), err
	})
	r.must(r.finds(asked("automobile")))
	r.Local.Work()
	r.must(r.finds(asked("hungry"), "Meals"))
}

func TestAnUnsteadyModelIsNotPaidForEver(t *testing.T) {
	r := newRig(t)
	r.put("long.md", numbered(3*segmentChunks))
	r.embedWith("m", func(string, string) ([]float32, error) {
		return make([]float32, 2+len(r.embedded)/segmentChunks%2), nil
	})
	if r.Local.Work(); !errors.Is(r.Local.Stalled(), problemUnsteady) {
		t.Errorf("it ended with %v", r.Local.Stalled())
	}
}

func TestTheBestTenAreCutToThree(t *testing.T) {
	r := newRig(t)
	r.put("long.md", numbered(40))
	r.adjust(func() { r.options.RerankModel = settings.ModelRef{Provider: "p", Name: "r"} })
	r.rerank = func(texts []string) ([]float64, error) {
		return []float64{0, 0, 0.2, 0, 0.5, 0, 0, 0.4, 0, 0.9}[:len(texts):Candidates], nil
	}
	r.must(r.finds(asked("rule"), "S9", "S4", "S7"))
	r.must(r.finds(asked("r1")))
	r.rerank = func([]string) ([]float64, error) { return nil, errDown }
	if err := r.finds(asked("rule"), "S0", "S1", "S2"); !errors.Is(err, errDown) {
		t.Errorf("the failure does not show: %v", err)
	}
}

type brokenPlace struct{ knowledge.Place }

func (brokenPlace) Search(context.Context, knowledge.Query) ([]knowledge.Hit, error) {
	return nil, errDown
}

func TestPlacesTakeTurnsAndFailAlone(t *testing.T) {
	r, other := newRig(t), newRig(t)
	r.put("long.md", numbered(5))
	other.put("far.md", "# Far\nA rule.")
	r.Others = func() []knowledge.Place { return []knowledge.Place{brokenPlace{}, other.Local} }
	if err := r.finds(asked("rule"), "S0", "Far", "S1"); !errors.Is(err, errDown) {
		t.Errorf("the failure does not show: %v", err)
	}
}

func TestWhatCannotBeKeptIsRefused(t *testing.T) {
	r := newRig(t)
	put := func(collection, text string) error {
		return r.Local.Put(t.Context(), collection, knowledge.Document{Name: "a", Text: text})
	}
	for want, got := range map[error]error{
		problemNameTaken:    r.Local.SaveCollection("d", " handbook "),
		problemName:         r.Local.SaveCollection("d", " "),
		problemEmpty:        put("c", " \n"),
		problemNoCollection: put("gone", "text"),
		ProblemLong:         put("c", strings.Repeat("a", knowledge.MaxDocumentBytes+1)),
	} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAnOlderIndexIsRebuiltAndANewerFormatRefused(t *testing.T) {
	r := newRig(t)
	r.put("rules.md", handbook)
	d := r.Local.documents[0].document
	d.Chunker--
	r.must(r.stored.Commit(d.record(), store.Record{Key: d.key(termsKey, 0), Value: []byte{0}}))
	r.restart(100)
	r.Local.Work()
	r.must(r.finds(asked("lunch"), "Meals"))

	d.Format++
	r.must(r.stored.Commit(d.record()))
	r.restart(100)
	if _, err := r.List(t.Context()); !errors.Is(err, problemNewer) {
		t.Errorf("got %v", err)
	}
}

func TestSmallVectorsKeepTheirCosine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 40).Draw(t, "size")
		vector := rapid.SliceOfN(rapid.Float32Range(-9, 9), size, size)
		a, b := vector.Draw(t, "a"), vector.Draw(t, "b")
		var ab, aa, bb float64
		for i := range a {
			ab, aa, bb = ab+float64(a[i])*float64(b[i]), aa+float64(a[i])*float64(a[i]), bb+float64(b[i])*float64(b[i])
		}
		want := ab / max(math.Sqrt(aa*bb), math.SmallestNonzeroFloat64)
		if got := encodeVectors([][]float32{b, a}).cosine(1, encodeVectors([][]float32{b})); !(math.Abs(float64(got)-want) < 0.05) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAFullKnowledgeBaseTakesOnlyReplacements(t *testing.T) {
	r := newRig(t)
	put := func(name, text string) error {
		return r.Local.Put(t.Context(), "c", knowledge.Document{Name: name, Text: text})
	}
	for i := range maxCollections - 1 {
		r.must(r.Local.SaveCollection(fmt.Sprint(i), fmt.Sprint(i)))
	}
	if err := r.Local.SaveCollection("d", "More"); !errors.Is(err, problemCollections) {
		t.Errorf("one collection too many: %v", err)
	}
	for i := range maxDocuments {
		r.must(put(fmt.Sprint(i), "text"))
	}
	if err := put("more", "text"); !errors.Is(err, problemFull) {
		t.Errorf("one document too many: %v", err)
	}
	// The first stands for all the text that there is room for.
	r.must(r.Local.change(func() error { r.Local.documents[0].Bytes = maxTotalBytes - 4*(maxDocuments-1); return nil }))
	r.must(put("1", "same"))
	if err := put("1", "texts"); !errors.Is(err, problemFull) {
		t.Errorf("one byte too many: %v", err)
	}
}
