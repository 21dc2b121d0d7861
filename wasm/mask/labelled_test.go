package mask

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/settings"
)

var marked = regexp.MustCompile(`⟦([A-Z]+)\|([^⟧]*)⟧`)

type sample struct {
	language, text string
	wanted         []Span
}

func readSet(t testing.TB, name string) (samples []sample) {
	data, err := os.ReadFile("../../testdata/masking/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		language, rest, _ := strings.Cut(strings.NewReplacer("\n", "", "↵", "\n", "¦", "").Replace(line), "\t")
		each := sample{language: language}
		for at := marked.FindStringSubmatchIndex(rest); at != nil; at = marked.FindStringSubmatchIndex(rest) {
			from := len(each.text) + at[0]
			each.text += rest[:at[0]] + rest[at[4]:at[5]]
			each.wanted, rest = append(each.wanted, Span{from, len(each.text), Kind(rest[at[2]:at[3]])}), rest[at[1]:]
		}
		each.text += rest
		samples = append(samples, each)
	}
	return samples
}

func newVault(policy ...settings.PolicyMasking) *Vault {
	return New([]byte("secret"), append(policy, settings.PolicyMasking{})[0]).NewVault()
}

func spansIn(text string) (spans []Span) {
	newVault().scan(text, Latest, func(each occurrence) { spans = append(spans, each.Span) })
	return spans
}

type score struct{ values, masked, alarms, falseAlarms, cleanLines int }

// A value counts as masked only if all of it is. An alarm is false if it touches no labelled value.
func (s *score) add(each sample, kinds map[Kind]*score, note func(string, ...any)) {
	found := spansIn(each.text)
	if len(each.wanted) == 0 {
		s.cleanLines++
	}
	for _, want := range each.wanted {
		if kinds[want.Kind] == nil {
			kinds[want.Kind] = &score{}
		}
		s.values, kinds[want.Kind].values = s.values+1, kinds[want.Kind].values+1
		if slices.ContainsFunc(found, func(got Span) bool { return got.From <= want.From && got.To >= want.To }) {
			s.masked, kinds[want.Kind].masked = s.masked+1, kinds[want.Kind].masked+1
		} else {
			note("missed %q in %q", each.text[want.From:want.To], each.text)
		}
	}
	for _, got := range found {
		if s.alarms++; !slices.ContainsFunc(each.wanted, func(want Span) bool { return got.From < want.To && want.From < got.To }) {
			s.falseAlarms++
			note("false alarm %q in %q", each.text[got.From:got.To], each.text)
		}
	}
}

// measure scores a half of the set by language, and logs the figures for scripts/bench/masking.ts.
func measure(t testing.TB, name string, note func(string, ...any)) map[string]*score {
	scores, kinds := map[string]*score{"en": {}, "zh": {}}, map[Kind]*score{}
	for _, each := range readSet(t, name) {
		scores[each.language].add(each, kinds, note)
	}
	for _, language := range []string{"en", "zh"} {
		s := scores[language]
		t.Logf("figure\t%s, %s\t%d of %d values masked\t%d of %d alarms false; %d lines hold no value", name, language, s.masked, s.values, s.falseAlarms, s.alarms, s.cleanLines)
	}
	var byKind []string
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		byKind = append(byKind, fmt.Sprintf("%s %d/%d", kind, kinds[kind].masked, kinds[kind].values))
	}
	t.Logf("figure\t%s, by kind\t\t%s", name, strings.Join(byKind, ", "))
	return scores
}

func TestTheTuningSetIsMasked(t *testing.T) {
	for language, s := range measure(t, "tune", t.Logf) {
		if s.values == 0 || s.masked*100 < s.values*95 || s.falseAlarms*100 > s.alarms*5 {
			t.Errorf("%s: recall is under 95%%, or over 5%% of alarms are false", language)
		}
	}
}

// It is a benchmark so that the held-out half never fails a build, which would be a reason to tune on it.
func BenchmarkLabelledSet(b *testing.B) {
	for _, name := range []string{"tune", "held-out"} {
		b.Run(name, func(b *testing.B) { measure(b, name, func(string, ...any) {}) })
	}
}
