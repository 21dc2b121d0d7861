package cells

import (
	"testing"

	"outrigger/wasm/dates"
)

func TestCellsMeanWhatTheyShowOrNothing(t *testing.T) {
	for written, want := range map[string]string{
		"1,234.50": "1234.50", "$80.00": "80.00", "€ 19.9": "19.9", "(5.00)": "-5.00", "12%": "12", "1.234,50 €": "1234.50", "$ (1,234)": "-1234",
		"($5.00)": "-5.00", "−3": "-3", "5.00-": "-5.00", "1\u202f234,5": "1234.5", "1’234.50": "1234.50", "12,34,567": "1234567", "￥１２８": "128",
		"0.125": "0.125", "1.5E+3": "1.5E+3", "-$4": "-4", "19,9": "19.9", ".5": "0.5",
		"1.234": "", "1,234": "", "1,23,4": "", "(5": "", "--5": "", "5 apples": "", "12 34": "", "1.2.3": "",
		"2-Mar-27": "2027-03-02", "March 2, 2027": "2027-03-02", "2027/3/2": "2027-03-02", "2027年3月2日": "2027-03-02", "27年3月2日": "2027-03-02",
		"Tuesday, 2nd March 2027": "2027-03-02", "25/12/27": "2027-12-25", "2.3.2027": "2027-03-02", "5-May-65": "1965-05-05", "3/3/2027": "2027-03-03",
		"2027-03-02 00:00:00": "2027-03-02", "3/13/2027 12:00:00 AM": "2027-03-13", "4 Sept 2027": "2027-09-04",
		"01/02/2027": "", "31-Feb-31": "", "29/02/2027": "", "5-May-48": "", "2027-03-02 10:30": "", "2-Mar": "",
		"9:30 pm": "21:30", "Yes": "true", "TRUE": "true", "是": "true", "x": "true", "No": "false", "maybe": "",
	} {
		if got := Meaning(written, Style{}); got != want {
			t.Errorf("%q means %q, not %q", written, got, want)
		}
	}
}

func TestAColumnSettlesItsUnclearCellsOnlyIfItAgrees(t *testing.T) {
	for want, column := range map[string][]string{
		"2027-02-01": {"01/02/2027", "", "25/12/2027"},
		"2027-01-02": {"01/02/2027", "12/25/2027", "2027-05-06"},
		"1234":       {"1.234", "7", "19,90"},
		"1.234":      {"1.234", "1,000.5"},
		"":           {"01/02/2027", "12/25/2027", "25/12/2027"},
	} {
		if got := Meaning(column[0], StyleOf(column)); got != want {
			t.Errorf("the first of %q means %q", column, got)
		}
	}
}

func TestADayIsWrittenAsItsExample(t *testing.T) {
	day, _ := Day("2-Mar-27", "")
	for example, want := range map[string]string{
		"2026-11-30": "2027-03-02", "11/30/2026": "03/02/2027", "30.1.2026": "2.3.2027", "30 November 2026": "2 March 2027", "2026年11月30日": "2027年3月2日", "01/02/2026": "",
	} {
		if got := day.Format(dates.LayoutOf(example)); got != want {
			t.Errorf("like %q it is %q", example, got)
		}
	}
}
