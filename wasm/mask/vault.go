package mask

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Latest stands for the present, where a moment is asked for.
const Latest = math.MaxInt

// A value that is shorter than this is masked only where a detector finds it.
const shortestKnown = 4

// Vault knows the values that one chat has seen, and where. It is never stored: the journal teaches it again.
// It is safe for concurrent use.
type Vault struct {
	*Masker
	mu     sync.Mutex
	values map[string]*value
	// known holds each folded spelling, and sizes their lengths by their first bytes.
	known map[string]spelling
	sizes map[[shortestKnown]byte][]int
}

type value struct {
	text    string
	learned bool
	// on has the value as each site that it came from spells it.
	on map[string]string
}

type spelling struct {
	kind  Kind
	since int
}

// NewVault returns an empty vault.
func (m *Masker) NewVault() *Vault {
	return &Vault{Masker: m, values: map[string]*value{}, known: map[string]spelling{}, sizes: map[[shortestKnown]byte][]int{}}
}

// Learn notes the values in a text, the moment at which it was seen, and the sites that it came from. Moments must not go back.
func (v *Vault) Learn(text string, moment int, sites ...string) {
	v.scan(text, moment, true, func(_ Span, _, written string, each *value) {
		if !each.learned {
			each.text, each.learned, each.on = written, true, map[string]string{}
		}
		for _, site := range sites {
			each.on[site] = written
		}
	})
}

// Unlearned returns the values, by placeholder, that a text names and that were only ever masked. They came from something
// that is not journalled, such as a page that a light call summarised.
func (v *Vault) Unlearned(text string) map[string]string {
	v.mu.Lock()
	defer v.mu.Unlock()
	values := map[string]string{}
	for found := range placeholders(text) {
		if each := v.values[found.id]; each != nil && !each.learned {
			values[found.id] = each.text
		}
	}
	return values
}

// Adopt learns what Unlearned returned. The values belong to no site.
func (v *Vault) Adopt(values map[string]string, moment int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(values)) {
		kind, _, _ := strings.Cut(id, "_")
		v.know(fold(values[id]).text, spelling{Kind(kind), moment})
		if each := v.values[id]; each == nil || !each.learned {
			v.values[id] = &value{text: values[id], learned: true, on: map[string]string{}}
		}
	}
}

// Mask replaces the values that the detectors find, and wherever they stand those known by a moment: an answer repeats
// an account number without its label. What is learned later changes nothing, so a message is always masked the same way.
func (v *Vault) Mask(text string, moment int) string {
	var out strings.Builder
	kept := 0
	v.scan(text, moment, false, func(span Span, id, _ string, _ *value) {
		out.WriteString(text[kept:span.From] + "[" + id + "]")
		kept = span.To
	})
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

// scan visits each value in order, with its span in the original and its spelling there less any escapes.
func (v *Vault) scan(original string, moment int, learn bool, visit func(span Span, id, written string, each *value)) {
	blanked := blankPlaceholders(original)
	f := fold(blanked)
	spans := v.find(blanked, f)
	v.mu.Lock()
	defer v.mu.Unlock()
	here := map[string]Kind{}
	for _, span := range spans {
		text := f.text[span.From:span.To]
		here[text] = cmp.Or(here[text], span.Kind)
		v.know(text, spelling{span.Kind, Latest})
	}
	for _, span := range merge(append(spans, v.repeats(f.text, moment, here)...)) {
		text := strings.Clone(f.text[span.From:span.To])
		if learn {
			v.know(text, spelling{span.Kind, moment})
		}
		id := v.idOf(span.Kind, text)
		span.From, span.To = f.inOriginal(span.From), f.inOriginal(span.To)
		if written := original[span.From:span.To]; utf8.RuneCountInString(written) < len(written) || span.Kind == Key && !strings.Contains(written, `\`) {
			text = strings.Clone(written)
		}
		if v.values[id] == nil {
			v.values[id] = &value{text: text}
		}
		visit(span, id, text, v.values[id])
	}
}

func (v *Vault) know(text string, as spelling) {
	if earlier, ok := v.known[text]; len(text) < shortestKnown || ok && earlier.since <= as.since {
		return
	}
	v.known[strings.Clone(text)] = as
	if start := [shortestKnown]byte([]byte(text)); !slices.Contains(v.sizes[start], len(text)) {
		v.sizes[start] = append(v.sizes[start], len(text))
	}
}

// repeats finds the values that are known by a moment, or found elsewhere in the same text.
func (v *Vault) repeats(text string, moment int, here map[string]Kind) (spans []Span) {
	for at := 0; len(v.sizes) > 0 && at+shortestKnown <= len(text); at++ {
		for _, size := range v.sizes[[shortestKnown]byte{text[at], text[at+1], text[at+2], text[at+3]}] {
			candidate := text[at:min(at+size, len(text))]
			known, ok := v.known[candidate]
			if known.since > moment {
				known.kind = here[candidate]
			}
			// A short value or a plain word may be part of another by chance.
			alone := !isAlnum(byteAt(text, at-1)) && !isAlnum(byteAt(text, at+size))
			if ok && known.kind != "" && (alone || size >= 8 && count(candidate, isLetter) < size) {
				spans = append(spans, Span{at, at + len(candidate), known.kind})
			}
		}
	}
	return spans
}

// Restore puts back every value that it knows, for text that stays on this computer.
func (v *Vault) Restore(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return replacePlaceholders(text, func(found placeholder) string {
		if each := v.values[found.id]; each != nil {
			return each.text
		}
		return ""
	})
}

// Reveal puts back the values that came from a site, spelled by spell. It also returns the placeholders that it had to leave.
func (v *Vault) Reveal(text, site string, spell func(string) string) (revealed string, withheld []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	revealed = replacePlaceholders(text, func(found placeholder) string {
		each := v.values[found.id]
		if each != nil && each.on[site] != "" {
			return spell(each.on[site])
		}
		if each != nil || found.bracketed {
			withheld = append(withheld, "["+found.id+"]")
		}
		return ""
	})
	return revealed, withheld
}
