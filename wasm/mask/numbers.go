package mask

import (
	"slices"
	"strings"
	"time"
)

// maxGroups is the most groups of digits that one number is written in.
const maxGroups = 8

type group struct{ from, to int }

// findNumbers finds phones, cards and IDs in each run of digits and separators.
func findNumbers(text string, found func(Span)) {
	var groups []group
	for at := 0; at < len(text); at++ {
		if !isDigit(text[at]) {
			continue
		}
		groups = groups[:0]
		for next := at; next >= 0; next = nextGroup(text, at) {
			at = skip(text, next, isDigit)
			groups = append(groups, group{next, at})
		}
		for rest := groups; len(rest) > 0; {
			span, used := numberAt(text, rest[:min(len(rest), maxGroups)])
			if rest = rest[max(used, 1):]; used > 0 {
				found(span)
			}
		}
	}
}

// nextGroup returns where the digits go on after a separator, or -1.
func nextGroup(text string, at int) int {
	for _, separator := range []string{" ", "-", ".", ")", ") ", ")-", " (", "(", " - ", "  "} {
		if strings.HasPrefix(text[at:], separator) && isDigit(byteAt(text, at+len(separator))) {
			return at + len(separator)
		}
	}
	return -1
}

// joined reports whether a group is part of something longer, on the side that step points to.
func joined(text string, g group, step int) bool {
	at := g.to
	if step < 0 {
		at = g.from - 1
	}
	next, beyond := byteAt(text, at), byteAt(text, at+step)
	return isLetter(next) && (step > 0 || g.to-g.from != 11 || !isLetter(beyond)) || next == '.' && isDigit(beyond) && (step < 0 || g.to-g.from < 11) ||
		next == '-' && g.to-g.from < 7 && (isDigit(beyond) || step < 0 && isUpper(beyond))
}

// numberAt returns the longest number that starts with the first group, and how many groups it takes.
func numberAt(text string, groups []group) (Span, int) {
	from := groups[0].from
	if joined(text, groups[0], -1) {
		return Span{}, 0
	}
	if byteAt(text, from-1) == '(' && byteAt(text, groups[0].to) == ')' && len(groups) > 1 {
		from--
	}
	if byteAt(text, from-1) == '+' && !isDigit(byteAt(text, from-2)) {
		from--
	}
	for used := len(groups); used > 0; used-- {
		last := groups[used-1]
		if last.to-from < 8 {
			break
		}
		if among("xX", byteAt(text, last.to)) && !isAlnum(byteAt(text, last.to+1)) && isResidentID(only(text[from:last.to], isDigit)+"X") {
			return Span{from, last.to + 1, ID}, used
		}
		if last.to-from > 40 || joined(text, last, 1) {
			continue
		}
		sizes := make([]int, used)
		for i, g := range groups[:used] {
			sizes[i] = g.to - g.from
		}
		if kind := kindOfNumber(text[from:last.to], sizes); kind != "" {
			return Span{from, last.to, kind}, used
		}
	}
	return Span{}, 0
}

func kindOfNumber(written string, sizes []int) Kind {
	digits := only(written, isDigit)
	plain := !strings.ContainsAny(written, "+().")
	switch {
	case plain && isResidentID(digits), plain && isSSN(written, sizes):
		return ID
	case plain && isCard(digits) && !slices.ContainsFunc(sizes[:len(sizes)-1], func(size int) bool { return size < 4 }):
		return Card
	case isPhone(written, digits, sizes):
		return Phone
	}
	return ""
}

// isResidentID checks a Chinese resident's ID: its region, its date of birth and its check digit (ISO 7064 MOD 11-2).
func isResidentID(id string) bool {
	if len(id) != 18 || id[0] == '0' || id[6:8] != "19" && id[6:8] != "20" {
		return false
	}
	sum := 0
	for i := range 17 {
		sum = (sum + int(id[i]-'0')) * 2 % 11
	}
	_, err := time.Parse("20060102", id[6:14])
	return err == nil && id[17] == "10X98765432"[sum]
}

// isSSN goes by shape, as a US Social Security number has no checksum.
func isSSN(written string, sizes []int) bool {
	return slices.Equal(sizes, []int{3, 2, 4}) && len(written) == 11 && written[3] == written[6] &&
		written[:3] != "000" && written[:3] != "666" && written[4:6] != "00" && written[7:] != "0000"
}

// WithoutCards leaves only the last four digits of each card number in a text.
func WithoutCards(text string) string {
	short := text
	findNumbers(text, func(span Span) {
		if number := text[span.From:span.To]; span.Kind == Card {
			short = strings.ReplaceAll(short, number, "•••• "+number[len(number)-4:])
		}
	})
	return short
}

// isCard checks the issuer's prefix with its length, and the Luhn sum.
func isCard(digits string) bool {
	switch size := len(digits); {
	case size == 14 && digits[0] == '3' && among("068", digits[1]):
	case size == 15 && digits[0] == '3' && among("47", digits[1]):
	case size == 16 && (among("3589", digits[0]) || digits[:2] >= "22" && digits[:2] <= "27"):
	case size >= 16 && size <= 19 && (among("46", digits[0]) || digits[:2] == "95"):
	default:
		return false
	}
	sum := 0
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += digit/10 + digit%10
	}
	return sum%10 == 0
}

func isPhone(written, digits string, sizes []int) bool {
	shaped := func(shapes ...[]int) bool {
		return slices.ContainsFunc(shapes, func(shape []int) bool { return slices.Equal(shape, sizes) })
	}
	size := len(digits)
	switch {
	case size < 8 || size > 15 || len(sizes) == 2 && strings.Contains(written, "."):
		return false
	case written[0] == '+':
		thousands := len(sizes) > 1 && size < 11 && !slices.ContainsFunc(sizes[1:], func(size int) bool { return size != 3 })
		return digits[0] != '0' && !thousands && (size >= 10 || len(sizes) > 1)
	case strings.HasPrefix(digits, "0086") || strings.HasPrefix(digits, "86") && size == 13:
		return isMobile(strings.TrimPrefix(digits, "00")[2:])
	case shaped([]int{1, 3, 3, 4}):
		return digits[0] == '1' && digits[1] >= '2'
	case isMobile(digits):
		return shaped([]int{11}, []int{3, 4, 4}, []int{3, 8}, []int{7, 4}, []int{4, 4, 3}, []int{4, 3, 4}, []int{3, 3, 5})
	case digits[0] == '0' && digits[1] != '0' && size >= 10 && size <= 12:
		// A national number behind its trunk prefix, which a date with a time is not.
		if len(sizes) == 1 {
			return size == 11 && (digits[:3] == "010" || among("27", digits[1]))
		}
		return sizes[0] >= 2 && sizes[0] <= 5 && sizes[1] >= 3 && sizes[len(sizes)-1] >= 3 || shaped([]int{2, 2, 2, 2, 2})
	default:
		return shaped([]int{3, 3, 4}) && digits[0] >= '2' && (digits[3] >= '2' || digits[:3] == "400")
	}
}

// isMobile is for mainland China.
func isMobile(digits string) bool { return len(digits) == 11 && digits[0] == '1' && digits[1] >= '3' }
