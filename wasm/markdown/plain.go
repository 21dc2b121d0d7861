package markdown

import (
	"html"
	"strings"
)

// Plain returns the words of Markdown as a reader sees them, followed by the addresses that its links hide.
func Plain(source string) string {
	if TooLong(source) || !strings.ContainsAny(source, "*_~`[<&\\#|>$\n") {
		return source
	}
	var words strings.Builder
	var addresses []string
	// In our own HTML, every < opens a tag.
	for rest := HTML(source); rest != ""; {
		var before, tag string
		before, rest, _ = strings.Cut(rest, "<")
		tag, rest, _ = strings.Cut(rest, ">")
		words.WriteString(before)
		if address, ok := strings.CutPrefix(tag, `a href="`); ok {
			if address, _, _ = strings.Cut(address, `"`); !strings.HasPrefix(rest, address) {
				addresses = append(addresses, address)
			}
		} else if tag == "cite" {
			_, rest, _ = strings.Cut(rest, "</cite>")
		} else if strings.HasPrefix(tag, "br") {
			words.WriteByte(' ')
		}
	}
	return html.UnescapeString(words.String() + strings.Join(addresses, " "))
}
