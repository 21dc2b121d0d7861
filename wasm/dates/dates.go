// Package dates reads the dates in imported files, as programs and people write them.
//
// No library both reads them and refuses the unclear ones. Of the 25 clear and 9 unclear dates in the tests, in strict mode,
// araddon/dateparse (2021) reads 17, misreads 1 and guesses at 1. markusmobius/go-dateparser 1.4.7 reads 21, misreads 1,
// guesses at 5, among them 03/01/2026, and adds 14 MB to a WebAssembly module.
package dates

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
)

const (
	maxBytes = 100
	// From this year on, a count of milliseconds is larger than any count of seconds up to mostSeconds.
	firstYear   = 1980
	mostSeconds = 1e11
	// Up to this year, it has fewer digits than a date and time with nothing between them.
	lastYear   = 2200
	digitsOnly = "20060102150405"
)

var (
	// noise says nothing new: a weekday, a zone's name after its offset, commas.
	noise   = lazy.Regexp(`^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*|\(.*\)$|,| AT `)
	ordinal = lazy.Regexp(`(\d)(?:ST|ND|RD|TH)\b`)
	// timed parts a date from its time of day, the half of the day before or after that, and the zone.
	timed = lazy.Regexp(`^(.*?)(?:[ T]+(AM|PM)? ?(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(AM|PM)? ?(Z|UTC|GMT)?([+-][\d:]+)?)?$`)
)

// Millis returns a date as Unix milliseconds, or 0 if the value is empty. One with no zone is local.
func Millis(value gjson.Result) (int64, error) {
	written := strings.TrimSpace(value.String())
	if written == "" || written == "0" {
		return 0, nil
	}
	if at, ok := read(written); ok && at.UTC().Year() >= firstYear && at.UTC().Year() <= lastYear {
		return at.UnixMilli(), nil
	}
	return 0, &i18n.Problem{Code: "bad_file", Message: i18n.T(
		"The date “%.40s” is not clear. Write it as in 2026-03-01.", "无法确定日期“%.40s”。请写成 2026-03-01 的形式。").With(written)}
}

func read(written string) (time.Time, bool) {
	if at, err := time.Parse(time.RFC3339, written); err == nil || len(written) > maxBytes {
		return at, err == nil
	}
	if at, ok := parse(written, digitsOnly); ok {
		return at, true
	}
	if count, err := strconv.ParseFloat(written, 64); err == nil && len(written) != len("20060102") {
		if count < mostSeconds {
			count *= 1000
		}
		return time.UnixMilli(int64(count)), count > 0 && count < 1000*mostSeconds
	}
	parts := partsOf(written)
	day, ok := dayOf(parts[1])
	if !ok || parts[3] == "" {
		return day, ok
	}
	clock, half, named, offset := parts[3], parts[2]+parts[4], parts[5], parts[6]
	if strings.Count(clock, ":") == 1 {
		clock += ":00"
	}
	if named != "" && offset == "" {
		offset = "+00"
	}
	layout := "2006-01-02 15:04:05"
	if half != "" {
		layout = "2006-01-02 3:04:05PM"
	}
	return parse(fmt.Sprint(day.Format(time.DateOnly), " ", clock, half, offset), layout, layout+"-07:00", layout+"-0700", layout+"-07")
}

// partsOf returns the groups of timed.
func partsOf(written string) []string {
	plain := strings.NewReplacer("年", "-", "月", "-", "日", " ", "上午", " AM", "下午", " PM", "：", ":").Replace(strings.ToUpper(written))
	plain = ordinal().ReplaceAllString(noise().ReplaceAllString(plain, " "), "$1")
	return timed().FindStringSubmatch(strings.Join(strings.Fields(plain), " "))
}

func spacedOut(written string) string {
	return strings.Join(strings.FieldsFunc(written, func(r rune) bool { return strings.ContainsRune("-/. ", r) }), " ")
}

// dayOf refuses 03/01/2026, which is in March in some countries and in January in others. With dots, the day is first in all.
func dayOf(written string) (time.Time, bool) {
	spaced := spacedOut(written)
	if day, ok := parse(spaced, "2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"); ok {
		return day, true
	}
	dayFirst, isDayFirst := parse(spaced, "2 1 2006")
	monthFirst, isMonthFirst := parse(spaced, "1 2 2006")
	if !isDayFirst {
		return monthFirst, isMonthFirst
	}
	return dayFirst, !isMonthFirst || monthFirst.Equal(dayFirst) || strings.Contains(written, ".")
}

func parse(written string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if at, err := time.ParseInLocation(layout, written, time.Local); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}
