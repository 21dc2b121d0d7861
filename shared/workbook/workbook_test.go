package workbook

import (
	"math"
	"os"
	"strings"
	"testing"

	. "outrigger/shared/testkit"
)

// The files are the specimens of testbed/documents/sheets.ts, which says what was written into them.
func TestSpecimensAreReadForWhatTheySay(t *testing.T) {
	const days = "Dots,2026-03-01\nSlashes,2026-03-01\nGerman,2026-03-01\nLong,2026-03-01\nChinese,2026-03-01\nEra,2026-03-01\nMonth,2026-03-01\n"
	for name, wanted := range map[string][]string{
		"signs":        {"Red,-250.50\n", "Brackets,(99.00)\n", "Plain,-7\n", "Percent,-12.5%\n"},
		"dates":        {days, "Moment,2026-03-01T14:30:00\n", "Span,36:00:00\n"},
		"dates-1904":   {days},
		"locale-dates": {"27,2026-03-01\n", "31,2026-03-01\n", "57,2026-03-01\n", "58,2026-03-01\n", "71,2026-03-01\n", "32,14:30:00\n"},
		"scaled":       {"1,235 [=1234567]", "0.00 [=0.004]", "[=42] [hidden by its format]", "Yes [=1]", "Code,007\n", "Rounded,19.99\n"},
		"hidden":       {"Item,Cost [hidden column],Price\nTea,3,5\n[hidden row] Old,4,6\nCup,1,2\n", "[Sheet 2 of 2, hidden: Rates]"},
		"merged":       {"Region,Sales [spans 2 columns]", "North,1,2,100\nNorth,3,4,[merged with the cell above]"},
		"links":        {"Invoice <https://example.com/pay?a=1&b=2>", "Terms <https://example.com/terms>"},
		"ticks":        {"Flag,TRUE\n", "Wingdings,✓\n", "Second,☑\n", "Letter,R\n", "Struck,~~900~~"},
		"symbol-runs":  {"Runs,☑ Yes ☐ No\n"},
		"boxes":        {"Paid,☑ By card\n", "Sent,☐ By post\n"},
		"drawn":        {"[Text box: Prices rise 4% in May]\n[Not read: pictures (1), charts (1)]"},
		"uncalculated": {"Total,=SUM(B1:B2)"},
	} {
		text := Text(Must(Read(Must(os.ReadFile("../../testdata/documents/sheets/"+name+".xlsx")), math.MaxInt)))
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%s", name, want, text)
			}
		}
	}
}
