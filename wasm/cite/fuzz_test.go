package cite

import (
	"strings"
	"testing"

	"outrigger/shared/events"
)

// FuzzCitation holds that a marker lies within its line, and that a verified quote opens its source at the same words.
func FuzzCitation(f *testing.F) {
	f.Add(`[3: "ｌeaves at 06:40"] and`, "The ferry  leaves\nat 06:40.")
	f.Add(`[^1：“半价 \*”]`, "儿童\u00ad半价*")
	f.Fuzz(func(t *testing.T, line, text string) {
		citation, length := Marker([]byte(line), true)
		if length > len(line) || length > 0 && line[length-1] != ']' {
			t.Fatalf("the marker ends at %d", length)
		}
		passage := Open(events.Source{URL: "https://a.example/", Text: text}, citation.Quote)
		if passage.Before+passage.Match+passage.After != text || strings.ContainsAny(passage.Link, " \n") {
			t.Fatalf("opened as %+v", passage)
		}
		if match := fold(passage.Match).text; match != "" && match != fold(citation.Quote).text && !strings.Contains(citation.Quote, `\`) {
			t.Errorf("%q was verified by %q", citation.Quote, passage.Match)
		}
	})
}
