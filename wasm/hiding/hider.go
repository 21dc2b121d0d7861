// Package hiding masks known secrets in text from pages.
package hiding

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"outrigger/shared/lazy"
)

const (
	// Mask stands where a secret was.
	Mask = "••••••••"
	// A saved secret shorter than this turns up by chance, so it is hidden only as a word of its own.
	distinctRunes = 8
)

// Hider masks secrets in text, however a page has spelt them. It is never changed, and nil hides nothing.
type Hider []needle

type needle struct {
	secret string
	// clue is in the lower case of every text that holds the secret. Looking for it first spares most texts the pattern.
	clue    string
	pattern func() *regexp.Regexp
	// asWord leaves the secret alone inside a longer word or number.
	asWord bool
	// encoded are the secret's spellings in base64.
	encoded []string
	// letters are those by which a scrap of it is known.
	letters []string
}

var plainRun = lazy.Regexp(`[a-zA-Z0-9]+`)

// WithPart returns a hider for a secret too, even inside a word. That suits one which is hidden only for a short while.
func (h Hider) WithPart(secret string) Hider { return h.with(secret, false) }

// With returns a hider for a password too.
func (h Hider) With(secret string) Hider {
	return h.with(secret, utf8.RuneCountInString(secret) < distinctRunes)
}

func (h Hider) with(secret string, asWord bool) Hider {
	// A page's text loses the white space around it.
	core := strings.TrimSpace(secret)
	if core == "" {
		return h
	}
	n := needle{secret: core, asWord: asWord, pattern: sync.OnceValue(func() *regexp.Regexp {
		var pattern strings.Builder
		if !asWord {
			pattern.WriteString("(?i)")
		}
		for _, r := range strings.Join(strings.Fields(core), " ") {
			pattern.WriteString(spellings(r))
		}
		return regexp.MustCompile(pattern.String())
	})}
	for _, run := range plainRun().FindAllString(core, -1) {
		if len(run) > len(n.clue) {
			n.clue = strings.ToLower(run)
		}
	}
	if len(secret) >= distinctRunes {
		n.encoded = inBase64(secret)
	}
	return h.and(n)
}

// WithKey returns a hider for a TOTP secret too, which sites show in groups.
func (h Hider) WithKey(key string) Hider {
	return h.and(needle{secret: key, clue: strings.ToLower(key[:leastScrap]), pattern: sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?i)" + strings.Join(strings.Split(key, ""), `[\s\x{a0}-]?`))
	})})
}

// Secrets returns what it hides, the longest first.
func (h Hider) Secrets() []string {
	all := make([]string, len(h))
	for i, n := range h {
		all[i] = n.secret
	}
	return all
}

// Clues returns texts in lower case, one of which is in the lower case of any text that holds a whole secret.
func (h Hider) Clues() []string {
	all := []string{}
	for _, n := range h {
		all = append(all, n.clue)
		for _, spelling := range n.encoded {
			all = append(all, strings.ToLower(spelling))
		}
	}
	return all
}

// IsDistinct reports whether a secret is unlikely to turn up by chance, or as a word.
func IsDistinct(secret string) bool {
	return utf8.RuneCountInString(secret) >= distinctRunes && strings.ContainsFunc(secret, func(r rune) bool { return !unicode.IsLetter(r) })
}

// and keeps the longest first, as one secret may hold another.
func (h Hider) and(n needle) Hider {
	if !n.asWord {
		n.letters, _ = lettersOf(n.secret)
	}
	all := append(slices.Clone(h), n)
	slices.SortStableFunc(all, func(a, b needle) int { return len(b.secret) - len(a.secret) })
	return all
}

// spellings matches a character as it is, and as addresses, JSON, Markdown and HTML escape it.
func spellings(r rune) string {
	if plainRun().MatchString(string(r)) {
		return string(r)
	}
	var percent, units string
	for _, b := range []byte(string(r)) {
		percent += fmt.Sprintf("%%(?:25)*%02x", b)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		units += fmt.Sprintf(`\\+u%04x`, unit)
	}
	escaped := fmt.Sprintf(`(?i:%s|%s|&#0*%d;|&#x0*%x;)`, percent, units, r, r)
	if name := map[rune]string{'&': "amp", '<': "lt", '>': "gt", '"': "quot", '\'': "apos", ' ': "nbsp"}[r]; name != "" {
		escaped += "|&" + name + ";"
	}
	if r == ' ' {
		return `(?:` + escaped + `|[\s\p{Z}+]|%(?:25)*2[bB])+`
	}
	return `(?:` + escaped + `|\\*` + regexp.QuoteMeta(string(r)) + `)`
}

// inBase64 returns the characters that depend on the secret alone, for each place at which it can start in what is encoded.
func inBase64(secret string) (all []string) {
	for before := range 3 {
		for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
			whole := encoding.EncodeToString(append(make([]byte, before), secret...))
			all = append(all, whole[(before*8+5)/6:(before+len(secret))*8/6])
		}
	}
	return slices.Compact(all)
}

// Hide masks every secret in a text.
func (h Hider) Hide(text string) string {
	if len(h) == 0 || text == "" {
		return text
	}
	lower := strings.ToLower(text)
	for _, n := range h {
		if strings.Contains(lower, n.clue) {
			text = n.hideWhole(text)
		}
		for _, spelling := range n.encoded {
			text = strings.ReplaceAll(text, spelling, Mask)
		}
	}
	return h.hideScraps(text)
}

func (n needle) hideWhole(text string) string {
	var out strings.Builder
	done := 0
	for _, at := range n.pattern().FindAllStringIndex(text, -1) {
		if !n.asWord || standsAlone(text[:at[0]], text[at[1]:]) {
			out.WriteString(text[done:at[0]] + Mask)
			done = at[1]
		}
	}
	return out.String() + text[done:]
}

var endsInEscape = lazy.Regexp(`(?i)(%(25)*[0-9a-f]{2}|\\[nrt])$`)

func standsAlone(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	// Chinese has no spaces between its words.
	joins := func(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	return !joins(next) && (!joins(last) || endsInEscape().MatchString(before[max(len(before)-8, 0):]))
}

// HideInPath leaves the site readable, for the gate.
func (h Hider) HideInPath(address string) string {
	if parts := strings.SplitN(address, "/", 4); len(parts) == 4 {
		return strings.Join(append(parts[:3], h.Hide(parts[3])), "/")
	}
	return address
}
