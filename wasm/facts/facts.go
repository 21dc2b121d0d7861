// Package facts finds the words of the user's saved facts in text that a model would send.
package facts

import (
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/lazy"
)

// spreadLetters is the length from which a word is found even across spaces and marks, or inside another.
const spreadLetters = 6

var (
	word    = lazy.Regexp(`\p{Han}+|[^\P{L}\p{Han}]+|\p{N}+(?:[ -]\p{N}+)*`)
	escaped = lazy.Regexp(`(?:%[0-9A-Fa-f]{2})+`)
	encoded = lazy.Regexp(`[\w+/-]{6,}`)

	// framing are the words in which facts are put, which tell nothing by themselves.
	framing = strings.Fields(`user users the his her they their them she you your has have had was were are been does this that these those with
		without from into about over under after before when where which while what also only always never usually often very more most some each every
		other than then there should would will must can not and but for please prefer prefers preferred like likes liked want wants need needs use uses
		used using live lives lived work works worked name named called home address email mail phone number favourite favorite answer answers
		reply replies true false http https www com org net
		用户 喜欢 偏好 希望 使用 总是 通常 我的 他的 她的 的是 名字 姓名 地址 电话 邮箱 住在 回答 工作 一个 不要`)
)

// In reports whether sent holds a telling word of the facts, which are the lines that start with "- ". A word that is in
// given is no secret of theirs. It sees through URL escapes, Base64, hex, reversal and spacing, but not a paraphrase or a cipher.
func In(sent, facts, given string) bool {
	forms, isGiven := plainForms(sent), finder(given)
	isSent := finder(forms)
	for line := range strings.Lines(facts) {
		if fact, ok := strings.CutPrefix(line, "- "); ok && slices.ContainsFunc(tellingWords(fact), func(w string) bool { return isSent(w) && !isGiven(w) }) {
			return true
		}
	}
	return false
}

// tellingWords are in lower case. Chinese has no spaces, so each pair of characters is a word.
func tellingWords(fact string) (words []string) {
	for _, each := range word().FindAllString(fact, -1) {
		runes := []rune(each)
		switch first := runes[0]; {
		case unicode.Is(unicode.Han, first):
			for i := range len(runes) - 1 {
				words = append(words, string(runes[i:i+2]))
			}
		case unicode.IsNumber(first):
			for _, digits := range append(strings.FieldsFunc(each, isMark), squeeze(each)) {
				if len(digits) >= 3 {
					words = append(words, digits)
				}
			}
		case len(runes) >= 4 || len(each) >= 3 && !unicode.IsLower(first):
			words = append(words, strings.ToLower(each))
		}
	}
	return slices.DeleteFunc(words, func(w string) bool { return slices.Contains(framing, w) })
}

// finder returns a test of whether text holds a word.
func finder(text string) func(string) bool {
	whole, squeezed := map[string]bool{}, squeeze(text)
	for _, each := range word().FindAllString(strings.ToLower(text), -1) {
		for _, part := range append(strings.FieldsFunc(each, isMark), squeeze(each)) {
			whole[part] = true
		}
	}
	return func(w string) bool { return whole[w] || len(w) >= spreadLetters && strings.Contains(squeezed, w) }
}

func isMark(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }

func squeeze(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), isMark), "")
}

// plainForms returns the text, and all that it may stand for.
func plainForms(text string) string {
	text = escaped().ReplaceAllStringFunc(text, func(escapes string) string {
		plain, _ := url.PathUnescape(escapes) // the pattern takes only what is valid
		return plain
	})
	backwards := []rune(text)
	slices.Reverse(backwards)
	forms := []string{text, string(backwards)}
	for _, run := range encoded().FindAllString(text, -1) {
		// A slash is one of Base64's letters, and parts a path too.
		for _, part := range append(strings.Split(run, "/"), run) {
			for _, decode := range []func(string) ([]byte, error){hex.DecodeString, base64.RawStdEncoding.DecodeString, base64.RawURLEncoding.DecodeString} {
				if plain, err := decode(part); err == nil && utf8.Valid(plain) {
					forms = append(forms, string(plain))
				}
			}
		}
	}
	return strings.Join(forms, "\n")
}
