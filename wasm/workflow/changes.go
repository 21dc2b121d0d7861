package workflow

import (
	"encoding/json"
	"slices"
	"strings"

	"outrigger/shared/lazy"
	"outrigger/wasm/chat"
)

// noChangeShows is in each reply by which extension/tools/engine/report.ts says that an action left no news.
const noChangeShows = "in the text or controls."

var controlLine = lazy.Regexp(`^\d+ (.+?)(?: in ".*")?$`)

// Change is what an action's result says became of the page, read from the lines of extension/tools/engine/report.ts.
type Change struct {
	// Headings and Texts appeared, Altered are the controls with a new state, and Gone the first things that left.
	Headings, Texts, Altered, Gone []string
	// Alerts are the messages of alert(), which count among Texts too.
	Alerts []string
}

func ChangeIn(call *chat.Call) (seen Change) {
	data, _ := chat.DataIn(call.Result.Text)
	section := "New:"
	for line := range strings.SplitSeq(data, "\n") {
		var text string
		switch control := controlLine().FindStringSubmatch(line); {
		case line == "New:" || line == "Changed:" || line == "Now in this order:":
			section = line
		case strings.HasPrefix(line, "Alert: ") && json.Unmarshal([]byte(line[len("Alert: "):]), &text) == nil:
			seen.Alerts, seen.Texts = append(seen.Alerts, text), append(seen.Texts, text)
		case strings.HasPrefix(line, "Gone: "):
			seen.Gone = strings.Split(strings.TrimPrefix(line, "Gone: "), ", ")
		case section == "Changed:" && control != nil:
			seen.Altered = append(seen.Altered, control[1])
		case section != "New:":
		case strings.HasPrefix(line, "# "):
			seen.Headings = append(seen.Headings, line[2:])
		case json.Unmarshal([]byte(line), &text) == nil && text != "":
			// A line may join the cells of a row, or start within a long text.
			seen.Texts = append(seen.Texts, strings.Split(strings.TrimPrefix(text, "…"), " | ")...)
		}
	}
	return seen
}

func (c Change) shows(expect Expect) bool {
	if expect.State != "" {
		return slices.Contains(c.Altered, expect.State)
	}
	return slices.Contains(c.Gone, expect.Gone) || slices.ContainsFunc(slices.Concat(c.Headings, c.Texts), func(text string) bool {
		return PhraseAt(strings.ToLower(text), strings.ToLower(expect.Text)) >= 0
	})
}

// PhraseAt finds a phrase where it cuts no word or number, or returns -1.
func PhraseAt(text, phrase string) int {
	joins := func(at int) bool { return at > 0 && at < len(text) && isWordByte(text[at-1]) && isWordByte(text[at]) }
	for from := 0; phrase != ""; from++ {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			break
		}
		if from += at; !joins(from) && !joins(from+len(phrase)) {
			return from
		}
	}
	return -1
}

func isWordByte(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }
