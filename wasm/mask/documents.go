package mask

import (
	"strings"

	"outrigger/shared/lazy"
)

var (
	ibanShape     = lazy.Regexp(`^[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b`)
	hongKongShape = lazy.Regexp(`^[A-Z]{1,2}\d{6} ?\([\dA]\)`)
	taiwanShape   = lazy.Regexp(`^[A-Z][1289]\d{8}\b`)
	britishShape  = lazy.Regexp(`^[A-CEGHJ-PR-TW-Z]{2}(?: ?\d\d){3} ?[A-D]\b`)
)

// findDocuments finds the numbers that start with letters: IBANs, and the IDs of Hong Kong, Taiwan and the UK.
func findDocuments(text string, found func(Span)) {
	for at := range len(text) {
		if !isUpper(text[at]) || isAlnum(byteAt(text, at-1)) {
			continue
		}
		rest := text[at:min(at+48, len(text))]
		if !isDigit(byteAt(rest, 2)) && !isDigit(byteAt(rest, 3)) {
			continue
		}
		// A word that follows an IBAN can look like its last group.
		for iban := ibanShape().FindString(rest); iban != ""; iban = iban[:max(strings.LastIndexByte(iban, ' '), 0)] {
			if isIBAN(only(iban, isAlnum)) {
				found(Span{at, at + len(iban), Account})
				break
			}
		}
		if id := hongKongShape().FindString(rest); id != "" && isHongKongID(only(id, isAlnum)) {
			found(Span{at, at + len(id), ID})
		}
		if id := taiwanShape().FindString(rest); id != "" && isTaiwanID(id) {
			found(Span{at, at + len(id), ID})
		}
		if id := britishShape().FindString(rest); id != "" {
			found(Span{at, at + len(id), ID})
		}
	}
}

func base36(c byte) int {
	if isDigit(c) {
		return int(c - '0')
	}
	return int(c-'A') + 10
}

func isIBAN(iban string) bool {
	rest := 0
	for i := range len(iban) {
		value := base36(iban[(i+4)%len(iban)])
		if rest *= 10; value > 9 {
			rest *= 10
		}
		rest = (rest + value) % 97
	}
	return len(iban) >= 15 && rest == 1
}

func isHongKongID(id string) bool {
	// A missing first letter counts as 36.
	sum := (9 - len(id)) * 36 * 9
	for i := range len(id) {
		sum += base36(id[i]) * (len(id) - i)
	}
	return sum%11 == 0
}

func isTaiwanID(id string) bool {
	region := 10 + strings.IndexByte("ABCDEFGHJKLMNPQRSTUVXYWZIO", id[0])
	sum := region/10 + region%10*9 + base36(id[9])
	for i := 1; i < 9; i++ {
		sum += base36(id[i]) * (9 - i)
	}
	return sum%10 == 0
}
