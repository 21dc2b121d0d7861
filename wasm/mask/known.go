package mask

import (
	"cmp"
	"slices"
	"strings"
)

// A value that is shorter than this is masked only where a detector finds it.
const shortestKnown = 4

// known holds what a chat has seen, to find it again where no detector would.
type known struct {
	// texts has each folded spelling, and sizes their lengths by their first bytes.
	texts map[string]sighting
	sizes map[[shortestKnown]byte][]int
	// numbers has the identities of those that can be spelled in other ways.
	numbers map[string]sighting
}

type sighting struct {
	kind  Kind
	since int
}

func newKnown() known {
	return known{map[string]sighting{}, map[[shortestKnown]byte][]int{}, map[string]sighting{}}
}

func noteEarliest(sightings map[string]sighting, key string, as sighting) {
	if earlier, ok := sightings[key]; !ok || as.since < earlier.since {
		sightings[strings.Clone(key)] = as
	}
}

func (k known) note(text, identity string, as sighting) {
	if canBeRespelled(as.kind, identity) {
		noteEarliest(k.numbers, identity, as)
	}
	if len(text) < shortestKnown {
		return
	}
	noteEarliest(k.texts, text, as)
	if start := [shortestKnown]byte([]byte(text)); !slices.Contains(k.sizes[start], len(text)) {
		k.sizes[start] = append(k.sizes[start], len(text))
	}
}

// knownAt is what counts for one text: what was seen by a moment, and what the detectors found in the text itself.
type knownAt struct {
	known
	moment                 int
	textsHere, numbersHere map[string]Kind
}

func (k known) at(moment int, text string, detected []Span) knownAt {
	now := knownAt{k, moment, map[string]Kind{}, map[string]Kind{}}
	for _, span := range detected {
		value := text[span.From:span.To]
		identity := identityOf(span.Kind, value)
		k.note(value, identity, sighting{span.Kind, Latest})
		now.textsHere[value] = cmp.Or(now.textsHere[value], span.Kind)
		now.numbersHere[identity] = cmp.Or(now.numbersHere[identity], span.Kind)
	}
	return now
}

func (k knownAt) kindIn(sightings map[string]sighting, here map[string]Kind, key string) Kind {
	seen := sightings[key]
	if seen.since > k.moment {
		return here[key]
	}
	return seen.kind
}

func (k knownAt) kindOfNumber(identity string) Kind {
	return k.kindIn(k.numbers, k.numbersHere, identity)
}

// identityOf takes a phone for a known one if it can be read so: 14155552671 alone would be a Chinese mobile.
func (k knownAt) identityOf(kind Kind, text string) string {
	if digits := compact(kind, text); kind == Phone && !strings.HasPrefix(text, "+") {
		for _, reading := range phoneReadings(digits) {
			if k.kindOfNumber(reading) == Phone {
				return reading
			}
		}
	}
	return identityOf(kind, text)
}

// repeats finds the known values in a folded text, in any spelling.
func (k knownAt) repeats(text string) (spans []Span) {
	for at := 0; len(k.sizes) > 0 && at+shortestKnown <= len(text); at++ {
		for _, size := range k.sizes[[shortestKnown]byte{text[at], text[at+1], text[at+2], text[at+3]}] {
			candidate := text[at:min(at+size, len(text))]
			// A short value or a plain word may be part of another by chance.
			alone := !isAlnum(byteAt(text, at-1)) && !isAlnum(byteAt(text, at+size))
			if kind := k.kindIn(k.texts, k.textsHere, candidate); kind != "" && (alone || size >= 8 && count(candidate, isLetter) < size) {
				spans = append(spans, Span{at, at + len(candidate), kind})
			}
		}
	}
	if len(k.numbers) > 0 {
		findRespelled(text, k.kindOfNumber, func(span Span) { spans = append(spans, span) })
	}
	return spans
}
