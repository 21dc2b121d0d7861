package chat

import "testing"

func TestAReportIsShownWithoutItsFailureMark(t *testing.T) {
	for report, want := range map[string]string{
		"FAILED: sold out.":         "sold out.",
		"**FAILED:** sold out.":     "sold out.",
		"## FAILED\n\nSold out.":    "Sold out.",
		"`FAILED`：已售完。":             "已售完。",
		"FAILED":                    "",
		"**FAILED**.":               "",
		"FAILED - sold out.":        "sold out.",
		"FAILED — sold out.":        "sold out.",
		"FAILED，已售完。":               "已售完。",
		"FAILED 已售完。":               "已售完。",
		"**FAILED** Sold out.":      "Sold out.",
		"\r\nFAILED\r\n- Sold out.": "- Sold out.",
		"FAILED: -5 left.":          "-5 left.",
		"FAILED: **Sold** out.":     "**Sold** out.",
		"**FAILED: sold out.**":     "**sold out.**",
		"FAILED 3 times.":           "FAILED 3 times.",
		"FAILED to pay.":            "FAILED to pay.",
	} {
		if got := WithoutFailureMark(report); got != want || !ReportsFailure(report) {
			t.Errorf("%q is shown as %q", report, got)
		}
	}
}

func TestAReportOfSuccessIsShownWhole(t *testing.T) {
	for _, report := range []string{"", "**Paid.** None FAILED.", "FAILED_ORDERS: 0 rows.", "`FAILEDLOGIN` is off.", "Failed orders: none."} {
		if got := WithoutFailureMark(report); got != report || ReportsFailure(report) {
			t.Errorf("%q counts as a failure, or is shown as %q", report, got)
		}
	}
}
