package watch

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

var (
	errNoNumber = i18n.Fail("watch_no_number", "No number was found there. Pick the element that holds it, or give the words before it.", "未找到数字。请选取包含它的元素，或填写它前面的文字。")
	errNumbers  = i18n.Fail("watch_numbers", "There are several numbers. Pick the element that holds yours, or give the words before it.", "有多个数字。请选取包含目标数字的元素，或填写它前面的文字。")

	number = pattern(`(?:(?:^|[\s(:])[-−]\p{Sc}?)?(?:\d{1,3}(?:[ '’]\d{3})+\b|\d+)(?:[.,]\d+)*`)
)

func folded(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(width.Fold.String(text)), " "))
}

// holds judges a condition that needs no model.
func holds(condition wire.WatchCondition, text string) (bool, error) {
	text, words := folded(text), folded(condition.Text)
	if condition.Kind == wire.WhenContains || condition.Kind == wire.WhenLacks {
		return hasWords(text, words) == (condition.Kind == wire.WhenContains), nil
	}
	_, after, _ := strings.Cut(text, words)
	found := number().FindAllString(after, 2)
	switch {
	case len(found) == 0:
		return false, errNoNumber
	case len(found) > 1 && words == "":
		return false, errNumbers
	case condition.Kind == wire.WhenAbove:
		return valueOf(found[0]) > condition.Number, nil
	default:
		return valueOf(found[0]) < condition.Number, nil
	}
}

// hasWords does not find "available" in "unavailable".
func hasWords(text, words string) bool {
	inWord := func(b byte) bool { return b >= 'a' && b <= 'z' || b >= '0' && b <= '9' }
	text = " " + text + " "
	for from := 1; ; from++ {
		at := strings.Index(text[from:len(text)-1], words)
		if at < 0 {
			return false
		}
		from += at
		if joined := inWord(text[from-1]) && inWord(words[0]) || inWord(text[from+len(words)]) && inWord(words[len(words)-1]); !joined {
			return true
		}
	}
}

// valueOf reads 1,234.50 and 1.234,50 alike. A lone comma before three digits groups them; a lone point never does.
func valueOf(written string) float64 {
	last := strings.LastIndexAny(written, ".,")
	if last >= 0 {
		grouping := written[last] == ',' && len(written)-last == 4 && !strings.Contains(written, ".") && !strings.HasPrefix(written, "0")
		if grouping || strings.Count(written, written[last:last+1]) > 1 {
			last = -1
		}
	}
	var plain strings.Builder
	for at, r := range written {
		switch {
		case r >= '0' && r <= '9':
			plain.WriteRune(r)
		case r == '-' || r == '−':
			plain.WriteByte('-')
		case at == last:
			plain.WriteByte('.')
		}
	}
	value, _ := strconv.ParseFloat(plain.String(), 64) // too many digits give infinity, which compares rightly
	return value
}

func announce(condition wire.WatchCondition) i18n.Text {
	limit := strconv.FormatFloat(condition.Number, 'f', -1, 64)
	switch condition.Kind {
	case wire.WhenContains:
		return i18n.T("It now contains “%s”.", "现在包含“%s”。").With(condition.Text)
	case wire.WhenLacks:
		return i18n.T("It no longer contains “%s”.", "不再包含“%s”。").With(condition.Text)
	case wire.WhenAbove:
		return i18n.T("The number is above %s.", "数字已高于 %s。").With(limit)
	case wire.WhenBelow:
		return i18n.T("The number is below %s.", "数字已低于 %s。").With(limit)
	case wire.WhenJudged:
		return i18n.T("Your condition is met: %s", "条件已满足：%s").With(condition.Text)
	default:
		return i18n.T("It has changed.", "内容已变化。")
	}
}
