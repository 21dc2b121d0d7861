package hiding

import (
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/lazy"
)

const (
	// leastScrap is the fewest letters and digits of a secret that are hidden where a text was cut.
	leastScrap = 4
	// scrapBytes is how far from a cut a scrap is looked for.
	scrapBytes = 400
	// headingLines may come before a page of text.
	headingLines = 4
)

var escapeOrLetter = lazy.Regexp(`%(?:25)*[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|&#?\w+;|([\p{L}\p{N}])`)

// lettersOf leaves out the marks and escapes, by which the spellings of a secret differ. It gives the place of each letter.
func lettersOf(text string) (letters []string, places []int) {
	for _, at := range escapeOrLetter().FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 {
			letters, places = append(letters, strings.ToLower(text[at[2]:at[3]])), append(places, at[2])
		}
	}
	return letters, places
}

// HidePaged is for one page of a longer text, at either end of which a secret may have been cut in two.
func (h Hider) HidePaged(text string) string {
	if len(h) == 0 {
		return text
	}
	lines := strings.Split(h.Hide(text), "\n")
	for i := range lines[:min(len(lines), headingLines+1)] {
		lines[i] = h.hideEnding(lines[i])
	}
	lines[len(lines)-1] = h.hideBeginning(lines[len(lines)-1])
	return strings.Join(lines, "\n")
}

// hideScraps masks what is left of a secret on either side of an ellipsis.
func (h Hider) hideScraps(text string) string {
	const ellipsis = "…"
	pieces := strings.Split(text, ellipsis)
	for i := 1; i < len(pieces); i++ {
		pieces[i-1], pieces[i] = h.hideBeginning(pieces[i-1]), h.hideEnding(pieces[i])
	}
	return strings.Join(pieces, ellipsis)
}

// hideBeginning masks the beginning of a secret, with which a text ends.
func (h Hider) hideBeginning(text string) string {
	from := max(len(text)-scrapBytes, 0)
	letters, places := lettersOf(text[from:])
	for _, n := range h {
		for size := min(len(n.letters), len(letters)); size >= leastScrap; size-- {
			if first := len(letters) - size; slices.Equal(letters[first:], n.letters[:size]) {
				return text[:from+places[first]] + Mask
			}
		}
	}
	return text
}

// hideEnding masks the ending of a secret, with which a text begins.
func (h Hider) hideEnding(text string) string {
	letters, places := lettersOf(text[:min(len(text), scrapBytes)])
	for _, n := range h {
		for size := min(len(n.letters), len(letters)); size >= leastScrap; size-- {
			if slices.Equal(letters[:size], n.letters[len(n.letters)-size:]) {
				_, width := utf8.DecodeRuneInString(text[places[size-1]:])
				return Mask + text[places[size-1]+width:]
			}
		}
	}
	return text
}
