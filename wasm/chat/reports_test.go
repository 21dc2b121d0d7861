package chat

import "testing"

func TestAReportIsShownWithoutItsFailureMark(t *testing.T) {
	for report, want := range map[string]string{
		"FAILED: sold out.":      "sold out.",
		"**FAILED:** sold out.":  "sold out.",
		"## FAILED\n\nSold out.": "Sold out.",
		"`FAILED`：已售完。":          "已售完。",
		"FAILED to pay.":         "FAILED to pay.",
		"**Paid.** None FAILED.": "**Paid.** None FAILED.",
	} {
		if got := WithoutFailureMark(report); got != want {
			t.Errorf("%q is shown as %q", report, got)
		}
	}
}
