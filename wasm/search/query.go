// Package search finds messages in all chats. It scans their text, which is packed into
// large records because reading IndexedDB, not scanning, is what takes the time.
package search

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
)

const (
	maxQueryRunes = 500
	maxTerms      = 20
)

// Query matches a text that holds every term of any one of its alternatives.
type Query [][][]byte

// piece is a quoted phrase, an & within a word such as R&D, or any other character.
var piece = lazy.Regexp(`(?s)"[^"]+"|“[^”]+”|\w+(?:&\w+)+|.`)

// Parse reads terms joined by & and |, where & binds tighter. A term may hold spaces, and between quotes, operators.
// An operator with nothing beside it is passed over, as the user may still be typing.
func Parse(text string) (Query, error) {
	var query Query
	var all [][]byte
	term, terms := "", 0
	for _, next := range append(piece().FindAllString(text, maxQueryRunes), "|") {
		isOr := next == "|" || next == "｜"
		if !isOr && next != "&" && next != "＆" {
			term += next
			continue
		}
		if words := oneLine(unquoted(strings.TrimSpace(term))); words != "" {
			all, terms = append(all, fold([]byte(words))), terms+1
		}
		if term = ""; isOr && all != nil {
			query, all = append(query, all), nil
		}
	}
	if terms > maxTerms || utf8.RuneCountInString(text) > maxQueryRunes {
		return nil, &i18n.Problem{Code: "query_too_long", Message: i18n.T(
			"A search may have %d terms and %d characters. Shorten it.", "一次搜索最多 %d 个词、%d 个字符，请缩短。").With(maxTerms, maxQueryRunes)}
	}
	return query, nil
}

var wholeQuote = lazy.Regexp(`^["“]([^"”]+)["”]$`)

func unquoted(term string) string { return wholeQuote().ReplaceAllString(term, "$1") }

// firstMatch returns where the earliest term of the first alternative that matches lies in folded text.
func (q Query) firstMatch(folded []byte) (start, end int, ok bool) {
	for _, all := range q {
		start, ok = len(folded), true
		for _, term := range all {
			at := bytes.Index(folded, term)
			if ok = at >= 0; !ok {
				break
			}
			if at < start {
				start, end = at, at+len(term)
			}
		}
		if ok {
			return start, end, true
		}
	}
	return 0, 0, len(q) == 0
}

// Touching returns the searches that have a term in any of the texts, which it changes.
func Touching(searches []string, texts [][]byte) (touching []string) {
	if len(searches) == 0 {
		return nil
	}
	for _, text := range texts {
		fold(text)
	}
	isIn := func(term []byte) bool {
		return slices.ContainsFunc(texts, func(text []byte) bool { return bytes.Contains(text, term) })
	}
	for _, typed := range searches {
		// One that is too long to have been run may well be pasted from the chat.
		if query, err := Parse(typed); err != nil || slices.ContainsFunc(slices.Concat(query...), isIn) {
			touching = append(touching, typed)
		}
	}
	return touching
}

// mayMatch rules out most blocks with one scan for each alternative.
func (q Query) mayMatch(folded []byte) bool {
	return len(q) == 0 || slices.ContainsFunc(q, func(all [][]byte) bool {
		return bytes.Contains(folded, slices.MaxFunc(all, func(a, b []byte) int { return len(a) - len(b) }))
	})
}

// fold lowers the case and keeps every offset, so a match can be cut out of the original. It works in place.
func fold(folded []byte) []byte {
	for at := 0; at < len(folded); at++ {
		switch b := folded[at]; {
		case b-'A' <= 'Z'-'A':
			folded[at] += 'a' - 'A'
		case b < 0xC0:
		case b >= 0xE3 && b <= 0xE9: // CJK has no case
			at += 2
		default:
			r, size := utf8.DecodeRune(folded[at:])
			if lower := unicode.ToLower(unicode.ToUpper(r)); utf8.RuneLen(lower) == size {
				utf8.EncodeRune(folded[at:], lower)
			}
		}
	}
	return folded
}
