package cells

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"outrigger/shared/lazy"
)

// Why Number gives no number.
var (
	ErrNoNumber = errors.New("not a number")
	ErrMark     = errors.New("the mark may be for decimals or for thousands")
)

const (
	maxNumberBytes = 100
	currency       = `(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|CNY|RMB|JPY|CAD|AUD|HKD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|元|円)`
)

var (
	plain = lazy.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	// amount parts the digits from the signs and the unit around them.
	amount   = lazy.Regexp(`^([-+(]?) ?(` + currency + `)? ?([-(]?) ?([.,]?\d[\d.,' ]*?) ?([-)]?) ?(` + currency + `|%)? ?(\)?)$`)
	digitsBy = sync.OnceValue(func() map[string]*regexp.Regexp {
		return map[string]*regexp.Regexp{
			".": regexp.MustCompile(`^(\d*|[1-9]\d?\d?(?:[,' ]\d\d\d)+|[1-9]\d?(?:,\d\d)+,\d\d\d)(?:\.(\d+))?$`),
			",": regexp.MustCompile(`^(\d*|[1-9]\d?\d?(?:[.' ]\d\d\d)+)(?:,(\d+))?$`),
		}
	})
)

// IsPlain reports whether a number is written as programs write them.
func IsPlain(written string) bool { return plain().MatchString(written) }

func byMark(digits, mark string) string {
	parts := digitsBy()[mark].FindStringSubmatch(digits)
	if parts == nil {
		return ""
	}
	whole := strings.NewReplacer(",", "", ".", "", "'", "", " ", "").Replace(parts[1])
	if whole == "" {
		whole = "0"
	}
	return strings.TrimSuffix(whole+"."+parts[2], ".")
}

// readings gives a number as it is with a decimal point, and with a decimal comma. Either is "" if it cannot be so.
func readings(written string) (byPoint, byComma string) {
	if len(written) > maxNumberBytes {
		return "", ""
	}
	written = narrow(written)
	parts := amount().FindStringSubmatch(written)
	if parts == nil {
		if IsPlain(written) {
			return written, ""
		}
		return "", ""
	}
	sign := ""
	switch parts[1] + parts[3] + "n" + parts[5] + parts[7] {
	case "n", "+n":
	case "-n", "n-", "(n)":
		sign = "-"
	default:
		return "", ""
	}
	byPoint, byComma = byMark(parts[4], "."), byMark(parts[4], ",")
	// Nobody writes these currencies with a decimal comma and three places.
	if byPoint != "" && strings.Contains(parts[4], ",") && slices.Contains(strings.Fields("$ US$ £ ¥ USD GBP CNY RMB JPY 元 円"), parts[2]+parts[6]) {
		byComma = ""
	}
	signed := func(digits string) string {
		if digits == "" {
			return ""
		}
		return sign + digits
	}
	return signed(byPoint), signed(byComma)
}

// Number reads an amount as a sheet shows it, and writes it plainly. 12% is 12. The decimal mark decides only what is unclear.
func Number(written, mark string) (string, error) {
	switch byPoint, byComma := readings(written); {
	case byPoint == "" && byComma == "":
		return "", ErrNoNumber
	case byComma == "" || byPoint == byComma || byPoint != "" && mark == ".":
		return byPoint, nil
	case byPoint == "" || mark == ",":
		return byComma, nil
	default:
		return "", ErrMark
	}
}

// MarkOf returns the decimal mark that a number shows by itself, as 1,234.50 does.
func MarkOf(written string) string {
	switch byPoint, byComma := readings(written); {
	case (byPoint == "") == (byComma == ""):
		return ""
	case byComma == "":
		return "."
	default:
		return ","
	}
}
