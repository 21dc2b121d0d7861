package mask

import "strings"

const (
	// A number is known in other spellings if it has so many characters and digits. A shorter one would be met by chance.
	shortestRespelled, fewestDigits = 7, 5
	// longestRespelled is that of an IBAN, and widestGap that of " - ".
	longestRespelled, widestGap = 34, 3
)

// compact is a value without its separators and letter case, where its kind has such.
func compact(kind Kind, text string) string {
	switch kind {
	case Phone, ID, Card:
		return strings.ToUpper(only(text, isAlnum))
	case Email:
		return strings.ToLower(text)
	case Account:
		return strings.ReplaceAll(text, " ", "")
	}
	return text
}

// identityOf is the same for every spelling of a value. That of a phone is its number within its country.
func identityOf(kind Kind, text string) string {
	if kind == Account && count(text, isDigit) >= fewestDigits {
		return compact(ID, text)
	}
	digits := compact(kind, text)
	switch {
	case kind != Phone:
		return digits
	case strings.HasPrefix(text, "+") || strings.HasPrefix(digits, "00"),
		len(digits) == 13 && strings.HasPrefix(digits, "86"),
		len(digits) == 11 && digits[0] == '1' && (!isMobile(digits) || !isDigit(text[1])):
		return withoutCountry(digits)
	}
	return strings.TrimPrefix(digits, "0")
}

// withoutCountry drops a calling code, with the "00" before it and the trunk "0" after it.
func withoutCountry(digits string) string {
	const twoDigitCodes = " 20 27 30 31 32 33 34 36 39 40 41 43 44 45 46 47 48 49 51 52 53 54 55 56 57 58 60 61 62 63 64 65 66 81 82 84 86 90 91 92 93 94 95 98 "
	if digits = strings.TrimPrefix(digits, "00"); len(digits) <= shortestRespelled {
		return digits
	}
	size := 3
	if among("17", digits[0]) {
		size = 1
	} else if strings.Contains(twoDigitCodes, digits[:2]) {
		size = 2
	}
	return strings.TrimPrefix(digits[size:], "0")
}

func canBeRespelled(kind Kind, identity string) bool {
	return (kind == Phone || kind == ID || kind == Card || kind == Account) && len(identity) >= shortestRespelled && count(identity, isDigit) >= fewestDigits
}

// phoneReadings are the identities that some digits may have, as nothing says whether they start with a calling code.
func phoneReadings(digits string) [2]string {
	return [2]string{withoutCountry(digits), strings.TrimPrefix(digits, "0")}
}

// findRespelled finds numbers, however they are grouped, for which kindOf knows an identity.
func findRespelled(text string, kindOf func(identity string) Kind, found func(Span)) {
	continues := func(at int) bool { // the run of digits, or of letters, before it
		before, c := byteAt(text, at-1), byteAt(text, at)
		return isDigit(before) && isDigit(c) || isLetter(before) && isLetter(c)
	}
	for from := range len(text) {
		if !isAlnum(text[from]) || continues(from) {
			continue
		}
		var room [longestRespelled]byte
		chars, digits, gap := room[:0], 0, 0
		for at := from; at < len(text) && len(chars) < len(room); at++ {
			c := text[at]
			if !isAlnum(c) {
				if gap++; gap > widestGap || !among(" -./()", c) {
					break
				}
				continue
			}
			if gap = 0; isDigit(c) {
				digits++
			} else if isLower(c) {
				c -= 'a' - 'A'
			}
			if chars = append(chars, c); len(chars) < shortestRespelled || digits < fewestDigits || continues(at+1) {
				continue
			}
			// A number that stands apart before a phone, as in a list, is no calling code.
			listed := byteAt(text, from-1) != '+' && byteAt(text, skip(text, from, isDigit)) == ' ' && text[from] != '0'
			if kind := kindOfSpelling(string(chars), listed, kindOf); kind != "" {
				found(widened(text, Span{from, at + 1, kind}))
			}
		}
	}
}

func kindOfSpelling(chars string, listed bool, kindOf func(identity string) Kind) Kind {
	kind := kindOf(chars)
	if kind != "" || listed || count(chars, isDigit) < len(chars) {
		return kind
	}
	for _, reading := range phoneReadings(chars) {
		if kindOf(reading) == Phone {
			return Phone
		}
	}
	return ""
}

// widened takes in the other half of a bracket, and a phone's plus sign.
func widened(text string, span Span) Span {
	unclosed := strings.Count(text[span.From:span.To], "(") - strings.Count(text[span.From:span.To], ")")
	if unclosed < 0 && byteAt(text, span.From-1) == '(' {
		span.From--
	} else if unclosed > 0 && byteAt(text, span.To) == ')' {
		span.To++
	}
	if span.Kind == Phone && byteAt(text, span.From-1) == '+' && !isDigit(byteAt(text, span.From-2)) {
		span.From--
	}
	return span
}
