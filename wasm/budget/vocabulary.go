package budget

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/lazy"
)

// vocabulary gives each token's rank. It counts as tiktoken-go does, which the tests hold it to; that library would
// bring net/http and a second engine for regular expressions into the module.
type vocabulary map[string]int32

func loadVocabulary(read func() ([]byte, error)) (vocabulary, error) {
	file, err := read()
	if err != nil {
		return nil, err
	}
	ranks := make(vocabulary, bytes.Count(file, []byte("\n")))
	var token []byte
	for line := range bytes.Lines(file) {
		encoded, number, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
		if token, err = base64.StdEncoding.AppendDecode(token[:0], encoded); err != nil {
			return nil, fmt.Errorf("vocabulary: %w", err)
		}
		rank, err := strconv.ParseInt(string(number), 10, 32)
		if err != nil {
			return nil, fmt.Errorf("vocabulary: %w", err)
		}
		ranks[string(token)] = int32(rank)
	}
	return ranks, nil
}

const (
	space  = `\s\v\x{85}\p{Z}`
	before = `[^\r\n\p{L}\p{N}]?`
	upper  = `[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`
	lower  = `[\p{Ll}\p{Lm}\p{Lo}\p{M}]`
	suffix = `(?:'(?:[sStTmMdD]|[rRvV][eE]|[lL][lL]))?`
)

// nextWord is o200k_base's pattern, but for the look-ahead that firstWord stands in for.
var nextWord = lazy.Regexp(`^(?:` + before + upper + `*` + lower + `+` + suffix + `|` + before + upper + `+` + lower + `*` + suffix +
	`|\p{N}{1,3}| ?[^` + space + `\p{L}\p{N}]+[\r\n/]*|[` + space + `]*[\r\n]+|[` + space + `]+)`)

func firstWord(text string) string {
	word := nextWord().FindString(text)
	// The last of several spaces goes with what follows.
	last, size := utf8.DecodeLastRuneInString(word)
	if unicode.IsSpace(last) && last != '\r' && last != '\n' && size < len(word) && len(word) < len(text) {
		return word[:len(word)-size]
	}
	return word
}

func (v vocabulary) count(text string) (tokens int) {
	if !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	for text != "" {
		word := firstWord(text)
		tokens += v.merged(word)
		text = text[len(word):]
	}
	return tokens
}

// merged joins a word's bytes, the pair of the lowest rank first, and returns how many parts are left.
func (v vocabulary) merged(word string) int {
	if _, whole := v[word]; whole {
		return 1
	}
	const unknown = math.MaxInt32
	// A part runs from its start to the next one's, and its rank is that of joining the two.
	starts, ranks := make([]int, len(word)+1), make([]int32, len(word))
	rate := func(part int) {
		ranks[part] = unknown
		if part+2 < len(starts) {
			if rank, known := v[word[starts[part]:starts[part+2]]]; known {
				ranks[part] = rank
			}
		}
	}
	for i := range starts {
		starts[i] = i
	}
	for part := range ranks {
		rate(part)
	}
	for lowest := slices.Min(ranks); lowest != unknown; lowest = slices.Min(ranks) {
		part := slices.Index(ranks, lowest)
		starts, ranks = slices.Delete(starts, part+1, part+2), slices.Delete(ranks, part+1, part+2)
		rate(part)
		rate(max(part-1, 0))
	}
	return len(ranks)
}
