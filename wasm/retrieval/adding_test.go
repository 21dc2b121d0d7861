package retrieval

import (
	"strings"
	"testing"

	"outrigger/shared/knowledge"
	"outrigger/shared/wire"
)

func TestANamesakeGoesOnlyWhenItIsPicked(t *testing.T) {
	for _, each := range []struct{ name, url, second string }{
		{"README.md", "", "README (2).md"},
		{"News 1.2", "https://a.example/#/news", "News 1.2 (2)"},
		{strings.Repeat("长", 300) + ".md", "", "长 (2).md"},
	} {
		r := newRig(t)
		add := func(text string, asked wire.NewDocument) *knowledge.Clash {
			asked.Collection = "c"
			clash, err := r.Add(t.Context(), asked, knowledge.Document{Name: each.name, URL: each.url, Text: text})
			r.must(err)
			return clash
		}
		holds := func(want string) {
			t.Helper()
			got := ""
			for _, entry := range r.entries() {
				text, err := r.Local.Text(entry.Name)
				r.must(err)
				got += text
			}
			if got != want {
				t.Fatalf("%s: the collection holds %q, want %q", each.name, got, want)
			}
		}
		add("a", wire.NewDocument{})
		first := r.entries()[0]
		if same, other := add("a", wire.NewDocument{KeepBoth: true}), add("b", wire.NewDocument{Overwrites: "an older one"}); same.Same != first.Name || other.Same != "" || other.With.ID != first.ID {
			t.Fatalf("the same text gave %+v, and another %+v", same, other)
		}
		holds("a")
		add("b", wire.NewDocument{KeepBoth: true})
		holds("ab")
		second := r.entries()[1]
		if again := add("b", wire.NewDocument{}); !strings.HasSuffix(second.Name, each.second) || again.Same != second.Name {
			t.Fatalf("the second is %q, and adding it again gave %+v", second.Name, again)
		}
		// Replacing the second with a file of the first's name must not take the first too.
		add("c", wire.NewDocument{Replaces: second.ID})
		holds("ab")
		add("c", wire.NewDocument{Overwrites: first.ID})
		holds("bc")
	}
}
