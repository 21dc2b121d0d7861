// Package mask finds personal data and keys in text, puts placeholders in their place, and puts the values back.
package mask

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"regexp"
	"slices"
	"strings"

	"outrigger/shared/settings"
)

// Kind starts a placeholder. An administrator's pattern has a kind of its own.
type Kind string

// The built-in kinds.
const (
	Phone   Kind = "PHONE"
	ID      Kind = "ID"
	Card    Kind = "CARD"
	Email   Kind = "EMAIL"
	Key     Kind = "KEY"
	Account Kind = "ACCOUNT"
)

// Span is a value's place in a text, in bytes.
type Span struct {
	From, To int
	Kind     Kind
}

type pattern struct {
	kind Kind
	*regexp.Regexp
}

// Masker finds values and names them. It is safe for concurrent use.
type Masker struct {
	secret   []byte
	labels   *labelIndex
	patterns []pattern
}

// New returns a masker whose placeholders follow from the secret. The policy's patterns must compile.
func New(secret []byte, policy settings.PolicyMasking) *Masker {
	labels := slices.Clone(builtinLabels)
	for _, text := range policy.Labels {
		labels = append(labels, label{strings.Trim(searchable(fold(text).text), " :"), nameField})
	}
	m := &Masker{secret: secret, labels: indexLabels(labels)}
	for _, each := range policy.Patterns {
		name := only(strings.ToUpper(each.Name), isUpper)
		m.patterns = append(m.patterns, pattern{Kind(cmp.Or(name[:min(len(name), maxKind)], "VALUE")), regexp.MustCompile(each.Pattern)})
	}
	return m
}

// find returns spans of the folded text, which may overlap. Where two are the same, the first is the surer.
func (m *Masker) find(original string, f folded) (spans []Span) {
	found := func(span Span) {
		if span.From < span.To {
			spans = append(spans, span)
		}
	}
	for _, detect := range []func(string, func(Span)){findEmails, findKeys, findNumbers, findDocuments} {
		detect(f.text, found)
	}
	for _, each := range m.patterns {
		for _, at := range each.FindAllStringIndex(f.text, -1) {
			found(Span{at[0], at[1], each.kind})
		}
		// A pattern may spell out the very characters that folding replaces.
		if f.origin != nil {
			for _, at := range each.FindAllStringIndex(original, -1) {
				found(Span{f.fromOriginal(at[0]), f.fromOriginal(at[1]), each.kind})
			}
		}
	}
	m.labels.find(f.text, found)
	return merge(spans)
}

// merge orders the spans, and joins those that overlap so that no part of either is left.
func merge(spans []Span) (merged []Span) {
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Or(a.From-b.From, b.To-a.To) })
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.From < merged[last].To {
			merged[last].To = max(merged[last].To, span.To)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// idOf names a value by its identity, and tells nothing of it to anyone who lacks the secret.
func (m *Masker) idOf(kind Kind, identity string) string {
	return string(kind) + "_" + m.letters(string(kind)+"\n"+identity, idLetters)
}

// spelledID names one spelling of a value.
func (m *Masker) spelledID(id, written string) string {
	return id + "_" + m.letters(id+"\n"+written, spellingLetters)
}

func (m *Masker) letters(text string, size int) string {
	mac := hmac.New(sha256.New, m.secret)
	mac.Write([]byte(text))
	letters := mac.Sum(nil)[:size]
	for i := range letters {
		letters[i] = 'a' + letters[i]%26
	}
	return string(letters)
}
