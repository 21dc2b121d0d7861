package dates

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

func text(written string) gjson.Result { return gjson.Result{Type: gjson.String, Str: written} }

func TestADateIsReadAsPeopleWriteIt(t *testing.T) {
	for want, spellings := range map[time.Time][]string{
		time.Date(2026, 3, 1, 0, 0, 0, 0, time.Local): {
			"2026-03-01", " 2026/3/1 ", "2026.03.01", "20260301", "2026年3月1日", "01.03.2026", "1 March 2026", "Mar 1st, 2026", "01-MAR-2026",
		},
		time.Date(2026, 3, 21, 21, 30, 0, 0, time.Local): {
			"2026-03-21 21:30", "2026-03-21T21:30:00.000", "3/21/2026, 9:30:00\u202fPM", "21/03/2026 21:30", "2026/3/21 下午9:30:00",
			"2026年3月21日21：30", "Saturday, March 21, 2026 at 9:30 pm", "20260321213000",
		},
		time.Date(2026, 3, 1, 1, 30, 0, 0, time.UTC): {
			"2026-03-01T01:30:00Z", "2026-03-01 09:30:00+08", "2026-03-01 01:30 UTC", "2026-02-28T20:30:00-0500", "1772328600", "1772328600000",
			"Sun, 01 Mar 2026 01:30:00 GMT", "Sun Mar 01 2026 09:30:00 GMT+0800 (中国标准时间)",
		},
	} {
		for _, written := range spellings {
			if got, err := Millis(text(written)); got != want.UnixMilli() {
				t.Errorf("%q gave %v: %v", written, time.UnixMilli(got), err)
			}
		}
	}
}

func TestAnUnclearDateIsNamed(t *testing.T) {
	for _, written := range []string{"03/01/2026", "1/3/26", "2026-02-30", "2026-03-01 09:30 CST", "46082", "20260230093000", "NaN", "1e300", "yesterday"} {
		if got, err := Millis(text(written)); err == nil || !strings.Contains(err.Error(), "“"+written+"” is not clear") {
			t.Errorf("%q gave %v: %v", written, time.UnixMilli(got), err)
		}
	}
}

// FuzzDate holds that a date which is accepted is the same once it has been exported as a number.
func FuzzDate(f *testing.F) {
	f.Add("Sun Mar 1st 2026 9:30:00.5 PM GMT+0800 (CST)")
	f.Add("2026年3月21日 下午9:30")
	f.Add("1772328600.25")
	f.Fuzz(func(t *testing.T, written string) {
		millis, _ := Millis(text(written))
		if again, err := Millis(gjson.Parse(strconv.FormatInt(millis, 10))); again != millis {
			t.Errorf("%d came back as %d: %v", millis, again, err)
		}
	})
}
