package preselect

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// head returns about the first limit bytes of text. A character cut in two reads as a break between words.
func head(text string, limit int) string { return text[:min(len(text), limit)] }

func isHan(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Han, r) }

// runs yields the words of lower-case text, and its unbroken runs of Chinese, each with whether it is Chinese.
func runs(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			for field != "" {
				first, _ := utf8.DecodeRuneInString(field)
				han := isHan(first)
				end := strings.IndexFunc(field, func(r rune) bool { return isHan(r) != han })
				if end < 0 {
					end = len(field)
				}
				if !yield(field[:end], han) {
					return
				}
				field = field[end:]
			}
		}
	}
}

// stem gives the forms of an English word one spelling: copy, copies and copied are all "cop".
func stem(word string) string {
	// These would be cut to "not", which is filler.
	if word == "note" || word == "notes" || word == "noted" || word == "noting" {
		return "note"
	}
	cut := func(suffix string, keep int) bool {
		fits := len(word)-len(suffix) >= keep && strings.HasSuffix(word, suffix)
		if fits {
			word = word[:len(word)-len(suffix)]
		}
		return fits
	}
	if !strings.HasSuffix(word, "ss") {
		cut("s", 2)
	}
	if (cut("ing", 3) || cut("ed", 3)) && word[len(word)-1] == word[len(word)-2] && strings.ContainsAny(word[len(word)-1:], "bgmnpt") {
		cut(word[len(word)-1:], 3)
	}
	cut("e", 3)
	_ = cut("y", 3) || cut("i", 3)
	return word
}

// spaced rewrites text as stems and Chinese runs with spaces round the stems, so that a phrase is found by substring.
func spaced(text string) string {
	var out strings.Builder
	for run, han := range runs(text) {
		if han {
			out.WriteString(run + "\n")
		} else {
			out.WriteString(" " + stem(run) + " ")
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// terms yields what text is about: synonyms become one term and filler is left out.
// Chinese has no spaces, so what the lexicon does not know is read as overlapping pairs of characters.
func terms(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for run, han := range runs(strings.ToLower(text)) {
			for run != "" {
				var term string
				if han {
					term, run = nextChinese(run)
				} else {
					term, run = termOf(stem(run)), ""
				}
				if len(term) > 1 && !filler[term] && !yield(term) {
					return
				}
			}
		}
	}
}

// nextChinese takes a term off the front of a run, preferring the longest word of the lexicon.
func nextChinese(run string) (term, rest string) {
	var ends []int
	for end := 0; end < len(run) && len(ends) < longestChineseWord; {
		_, size := utf8.DecodeRuneInString(run[end:])
		end += size
		ends = append(ends, end)
	}
	for i := len(ends) - 1; i >= 0; i-- {
		if word := run[:ends[i]]; synonyms[word] != "" || filler[word] {
			return termOf(word), run[ends[i]:]
		}
	}
	if len(ends) > 1 {
		term = run[:ends[1]]
	}
	return term, run[ends[0]:]
}

// Stems yields text's words as lower-case stems, and its runs of Chinese, each with whether it is Chinese.
func Stems(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for run, han := range runs(strings.ToLower(text)) {
			if !han {
				run = stem(run)
			}
			if !yield(run, han) {
				return
			}
		}
	}
}

// IsFiller reports whether a stem or a Chinese word says nothing of a subject.
func IsFiller(word string) bool { return filler[word] && word != "mcp" }
