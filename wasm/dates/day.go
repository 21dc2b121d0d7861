package dates

import (
	"errors"
	"strings"
	"time"
)

// Order says which comes first in 01/02/2027. The zero value means that nothing has shown it.
type Order string

// The orders of day and month.
const (
	DayFirst   Order = "day"
	MonthFirst Order = "month"
)

// Why Day gives no date.
var (
	ErrNoDay   = errors.New("no such day")
	ErrOrder   = errors.New("either day or month may be first")
	ErrCentury = errors.New("the year may be in either century")
)

// A year of two digits between these is as likely to be a birth as a due date.
const lastOfThisCentury, firstOfLastCentury = 39, 60

// Day reads a calendar day as a sheet shows it. A time of day may follow only if it is midnight.
func Day(written string, order Order) (time.Time, error) {
	if len(written) > maxBytes {
		return time.Time{}, ErrNoDay
	}
	parts := partsOf(written)
	if clock, half := parts[3], parts[2]+parts[4]; strings.Trim(clock, "0:.") != "" && (half != "AM" || strings.Trim(clock, "0:.") != "12") {
		return time.Time{}, ErrNoDay
	}
	spaced := strings.Replace(spacedOut(parts[1]), "SEPT ", "SEP ", 1)
	if day, ok := inLayouts(spaced, "2006 1 2", "20060102", "2006 Jan 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"); ok {
		return day, nil
	}
	if day, ok := inLayouts(spaced, "2 Jan 06", "2 January 06", "Jan 2 06", "January 2 06"); ok {
		return inCentury(day, spaced)
	}
	if strings.Contains(written, "年") {
		if day, ok := inLayouts(spaced, "06 1 2"); ok {
			return inCentury(day, "")
		}
		return time.Time{}, ErrNoDay
	}
	dayFirst, isDayFirst := inLayouts(spaced, "2 1 2006", "2 1 06")
	monthFirst, isMonthFirst := inLayouts(spaced, "1 2 2006", "1 2 06")
	switch {
	case !isDayFirst && !isMonthFirst, spaced == parts[1]:
		return time.Time{}, ErrNoDay
	case !isMonthFirst, isDayFirst && (order == DayFirst || dayFirst.Equal(monthFirst) || order == "" && strings.Contains(parts[1], ".")):
		return inCentury(dayFirst, spaced)
	case !isDayFirst, order == MonthFirst:
		return inCentury(monthFirst, spaced)
	default:
		return time.Time{}, ErrOrder
	}
}

// OrderOf returns the order that a date shows by itself, as 25/12/2027 does.
func OrderOf(written string) Order {
	if len(written) > maxBytes {
		return ""
	}
	spaced := spacedOut(partsOf(written)[1])
	_, isDayFirst := inLayouts(spaced, "2 1 2006", "2 1 06")
	_, isMonthFirst := inLayouts(spaced, "1 2 2006", "1 2 06")
	switch {
	case isDayFirst == isMonthFirst:
		return ""
	case isDayFirst:
		return DayFirst
	default:
		return MonthFirst
	}
}

// inLayouts reads in UTC, as some local days have no midnight.
func inLayouts(written string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if day, err := time.Parse(layout, written); err == nil {
			return day, true
		}
	}
	return time.Time{}, false
}

// inCentury places a day whose year, which is last in spaced, may have had two digits.
func inCentury(day time.Time, spaced string) (time.Time, error) {
	year := day.Year() % 100
	switch {
	case len(spaced[strings.LastIndex(spaced, " ")+1:]) == len("2006"):
		return day, nil
	case year <= lastOfThisCentury:
		year += 2000
	case year >= firstOfLastCentury:
		year += 1900
	default:
		return time.Time{}, ErrCentury
	}
	return day.AddDate(year-day.Year(), 0, 0), nil
}

// spellings has those with zeros first: 12/25/2027 does not show whether a field needs them, and few refuse them.
var spellings = strings.Split("2006-01-02|2006/01/02|2006/1/2|2006.01.02|2006.1.2|2006-1-2|20060102|2006年1月2日|2006年01月02日|"+
	"02/01/2006|01/02/2006|2/1/2006|1/2/2006|02.01.2006|2.1.2006|02-01-2006|01-02-2006|2-1-2006|1-2-2006|"+
	"02/01/06|01/02/06|2/1/06|1/2/06|02.01.06|2.1.06|"+
	"Jan 2, 2006|January 2, 2006|Jan 02, 2006|January 02, 2006|Jan 2 2006|January 2 2006|2 Jan 2006|2 January 2006|02 Jan 2006|02 January 2006|"+
	"2-Jan-2006|02-Jan-2006|2-Jan-06|02-Jan-06", "|")

// LayoutOf returns the layout that writes days as an example is written, or "" if the example does not show one.
func LayoutOf(example string) string {
	if day, err := Day(example, ""); err == nil {
		for _, layout := range spellings {
			if day.Format(layout) == example {
				return layout
			}
		}
	}
	return ""
}
