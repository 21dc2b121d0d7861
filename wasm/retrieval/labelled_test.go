package retrieval

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/knowledge"
)

const labelledDir = "../../testdata/knowledge"

type question struct{ set, kind, text, page, document, answer string }

func (q question) answeredBy(hit knowledge.Hit) bool {
	return hit.Name == q.document && strings.Contains(hit.Chunk.Text, q.answer)
}

// loadLabelled adds the documents, and returns the questions.
func (r *rig) loadLabelled() (questions []question) {
	paths, err := filepath.Glob(labelledDir + "/documents/*")
	r.must(err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		r.must(err)
		r.put(filepath.Base(path), string(text))
	}
	table, err := os.ReadFile(labelledDir + "/questions.tsv")
	r.must(err)
	for line := range strings.Lines(string(table)) {
		f := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		questions = append(questions, question{f[0], f[1], f[2], f[3], f[4], f[5]})
	}
	return questions[1:]
}

// The benchmark has the figures for every kind of question, and it alone asks those that are held out.
func TestWordsAloneAnswerDirectQuestionsAndThoseAboutThePage(t *testing.T) {
	r := newRig(t)
	for _, q := range r.loadLabelled() {
		if q.set != "tune" || q.kind != "direct" && q.kind != "page" {
			continue
		}
		hits, err := r.Search(t.Context(), knowledge.Query{Text: q.text, Page: q.page}, nil)
		if !slices.ContainsFunc(hits, q.answeredBy) {
			t.Errorf("%q on %q is not answered (%v)", q.text, q.page, err)
		}
	}
}
