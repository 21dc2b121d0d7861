package cite

import (
	"net/url"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

// Open cuts a source around a quote.
func Open(source events.Source, quote string) wire.Passage {
	text := source.Text
	start, end, _ := readingsOf(source).locate(quote)
	source.Text = ""
	return wire.Passage{Source: source, Before: text[:start], Match: text[start:end], After: text[end:], Link: link(source.URL, text[start:end])}
}

// link gives a web address a text fragment, which has the browser scroll to the words and mark them.
func link(address, words string) string {
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return ""
	}
	if words == "" {
		return address
	}
	// One term cannot span two blocks, so a passage of several lines is given by its first and its last.
	lines := strings.Split(words, "\n")
	fragment := term(lines[0])
	if len(lines) > 1 {
		fragment += "," + term(lines[len(lines)-1])
	}
	address, _, _ = strings.Cut(address, ":~:")
	if !strings.Contains(address, "#") {
		address += "#"
	}
	return address + ":~:text=" + fragment
}

func term(words string) string {
	return strings.NewReplacer("+", "%20", "-", "%2D").Replace(url.QueryEscape(strings.Join(strings.Fields(words), " ")))
}
