package mask

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
)

// Latest stands for the present, where a moment is asked for.
const Latest = math.MaxInt

// Vault knows the values that one chat has seen, and where. It is never stored: the journal teaches it again.
// It is safe for concurrent use.
//
// A value's ID stands for the spelling that was learned first. Any other spelling has a longer ID that starts with it, so
// each comes back as it was. A spelling that is not learned yet has one too, as another may be learned before it.
type Vault struct {
	*Masker
	mu    sync.Mutex
	known known
	// spellings has each under its longer ID.
	spellings map[string]*spelling
	values    map[string]*value
	// aliases are the IDs that stored calls may have for a value: they went by all its characters, a calling code too.
	aliases map[string]*spelling
}

type spelling struct {
	text    string
	learned bool
	of      *value
}

type value struct {
	// first is the spelling that was learned first, at the moment since. Until then it is the one that was masked first.
	first   *spelling
	learned bool
	since   int
	// on has the spellings of each site that the value came from, the latest last.
	on map[string][]*spelling
}

// occurrence is a value in a text. Its span is in the original.
type occurrence struct {
	Span
	*spelling
	folded, identity, id, spelledID string
}

// NewVault returns an empty vault.
func (m *Masker) NewVault() *Vault {
	return &Vault{Masker: m, known: newKnown(), spellings: map[string]*spelling{}, values: map[string]*value{}, aliases: map[string]*spelling{}}
}

func (v *Vault) spellingOf(id, spelledID, written string) *spelling {
	if v.spellings[spelledID] == nil {
		each := &spelling{text: strings.Clone(written), of: v.values[id]}
		if each.of == nil {
			each.of = &value{first: each, on: map[string][]*spelling{}}
		}
		v.spellings[spelledID], v.values[id] = each, each.of
	}
	return v.spellings[spelledID]
}

// takeID gives a spelling its value's own ID, unless another has it.
func (s *spelling) takeID(moment int) {
	if !s.of.learned {
		s.of.first, s.of.learned, s.of.since = s, true, moment
	}
}

// Learn notes the values in a text, the moment at which it was seen, and the sites that it came from. Moments must not go back.
func (v *Vault) Learn(text string, moment int, sites ...string) {
	v.scan(text, moment, func(each occurrence) {
		v.known.note(each.folded, each.identity, sighting{each.Kind, moment})
		each.learned = true
		each.takeID(moment)
		for _, site := range sites {
			each.of.on[site] = append(slices.DeleteFunc(each.of.on[site], func(other *spelling) bool { return other == each.spelling }), each.spelling)
		}
		if whole := compact(each.Kind, each.folded); whole != each.identity {
			alias := v.idOf(each.Kind, whole)
			v.aliases[alias] = cmp.Or(v.aliases[alias], each.spelling)
		}
	})
}

// Unlearned returns the spellings, by placeholder, that a text names and that were only ever masked. They came from something
// that is not journalled, such as a page that a light call summarised.
func (v *Vault) Unlearned(text string) map[string]string {
	v.mu.Lock()
	defer v.mu.Unlock()
	values := map[string]string{}
	for found := range placeholders(text) {
		if each := v.spellings[found.id+found.mark]; each != nil && !each.learned {
			values[found.id+found.mark] = each.text
		} else if each = v.resolve(found); each != nil && !each.learned {
			values[found.id] = each.text
		}
	}
	return values
}

// Adopt learns what Unlearned returned. The values belong to no site.
func (v *Vault) Adopt(values map[string]string, moment int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for found := range placeholders(name) {
			text := fold(values[name]).text
			v.known.note(text, identityOf(found.kind(), text), sighting{found.kind(), moment})
			each := v.spellingOf(found.id, v.spelledID(found.id, values[name]), values[name])
			if each.learned = true; found.mark == "" {
				each.takeID(moment)
			}
		}
	}
}

// Mask replaces the values that the detectors find, and wherever they stand those known by a moment: an answer repeats
// an account number without its label. What is learned later changes nothing, so a message is always masked the same way.
func (v *Vault) Mask(text string, moment int) string {
	return v.replace(text, moment, func(each occurrence) string {
		if value := each.of; value.learned && value.since <= moment && value.first == each.spelling {
			return each.id
		}
		return each.spelledID
	})
}

// Hide masks text that never comes back, such as what is embedded. All spellings of a value look alike there.
func (v *Vault) Hide(text string) string {
	return v.replace(text, Latest, func(each occurrence) string { return each.id })
}

func (v *Vault) replace(text string, moment int, name func(occurrence) string) string {
	var out strings.Builder
	kept := 0
	v.scan(text, moment, func(each occurrence) {
		out.WriteString(text[kept:each.From] + "[" + name(each) + "]")
		kept = each.To
	})
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

// scan visits each value in order, with the vault locked.
func (v *Vault) scan(original string, moment int, visit func(occurrence)) {
	blanked := blankPlaceholders(original)
	f := fold(blanked)
	spans := v.find(blanked, f)
	v.mu.Lock()
	defer v.mu.Unlock()
	now := v.known.at(moment, f.text, spans)
	spans = merge(append(spans, now.repeats(f.text)...))
	// A visit may add to what is known, which must not change how the rest of the text is read.
	all := make([]occurrence, len(spans))
	for i, span := range spans {
		each := occurrence{Span: Span{f.inOriginal(span.From), f.inOriginal(span.To), span.Kind}, folded: f.text[span.From:span.To]}
		written := original[each.From:each.To]
		each.identity = now.identityOf(span.Kind, each.folded)
		each.id = v.idOf(span.Kind, each.identity)
		each.spelledID = v.spelledID(each.id, written)
		each.spelling = v.spellingOf(each.id, each.spelledID, written)
		all[i] = each
	}
	for _, each := range all {
		visit(each)
	}
}
