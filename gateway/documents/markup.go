package documents

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// outline collects paragraphs, headings and table rows as Markdown.
type outline struct {
	done, line strings.Builder
	// level is the open paragraph's as a heading, or 0. rows counts the table rows that are open.
	level, rows int
}

// endParagraph only parts words within a table row, which stays on one line.
func (o *outline) endParagraph() {
	if o.rows > 0 {
		o.line.WriteByte(' ')
	} else {
		o.flush("\n\n")
	}
	o.level = 0
}

func (o *outline) flush(end string) {
	if text := strings.Join(strings.Fields(o.line.String()), " "); text != "" {
		if o.level > 0 {
			text = strings.Repeat("#", o.level) + " " + text
		}
		o.done.WriteString(text + end)
	}
	o.line.Reset()
}

func (o *outline) startRow() {
	o.endParagraph()
	o.rows++
}

func (o *outline) endRow() {
	if o.rows--; o.rows == 0 {
		o.line.WriteString(" |")
		o.flush("\n")
	}
}

var (
	unread = strings.Fields("head script style noscript template svg nav")
	blocks = strings.Fields("p div br li dt dd h1 h2 h3 h4 h5 h6 section article header footer blockquote pre table caption body")
)

// pageText takes only an encoding that the page declares. For any other page charset.NewReader would guess windows-1252.
func pageText(content []byte, encodingName string) (string, error) {
	if _, declared, _ := charset.DetermineEncoding(content, ""); bytes.Contains(bytes.ToLower(content[:min(len(content), 1024)]), []byte("charset")) {
		encodingName = cmp.Or(encodingName, declared)
	}
	source, err := Decode(content, encodingName)
	if err != nil {
		return "", err
	}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return "", fmt.Errorf("it cannot be read as a page; save it as text or PDF (%w)", err)
	}
	var o outline
	o.walk(root)
	o.endParagraph()
	return o.done.String(), nil
}

// walk goes no deeper than the parser does, which refuses more than 512 levels.
func (o *outline) walk(node *html.Node) {
	switch name := node.Data; {
	case node.Type == html.TextNode:
		o.line.WriteString(node.Data)
	case node.Type != html.ElementNode:
	case slices.Contains(unread, name):
		return
	case name == "s" || name == "del" || name == "strike":
		o.line.WriteString("~~")
		defer o.line.WriteString("~~")
	case name == "tr":
		o.startRow()
		defer o.endRow()
	case name == "td" || name == "th":
		o.line.WriteString(" | ")
	case slices.Contains(blocks, name):
		o.endParagraph()
		if len(name) == 2 && name[0] == 'h' {
			o.level = int(name[1] - '0')
		}
		defer o.endParagraph()
	}
	for child := range node.ChildNodes() {
		o.walk(child)
	}
}
