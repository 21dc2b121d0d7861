package documents

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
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
		return "", err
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

const maxRepeatedBytes = 200

var headingStyle = regexp.MustCompile(`(?i)^heading ?([1-6])$`)

func wordText(content []byte) (string, error) {
	names, id := map[string]string{}, ""
	w := wordReader{styleNames: names, above: map[int]string{}}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err == nil {
		// A style's ID differs with Word's language, and its name does not. Not every file has styles.
		_ = eachToken(archive, "word/styles.xml", func(token xml.Token) {
			if start, ok := token.(xml.StartElement); ok && start.Name.Local == "style" {
				id = attribute(start, "styleId")
			} else if ok && start.Name.Local == "name" {
				names[id] = attribute(start, "val")
			}
		})
		err = eachToken(archive, "word/document.xml", w.read)
	}
	if err != nil {
		return "", fmt.Errorf("it is damaged, too large or has a password; save it again as a plain .docx (%w)", err)
	}
	return w.done.String(), nil
}

// wordReader follows a document's XML.
type wordReader struct {
	outline
	styleNames     map[string]string
	inText, struck bool
	// above has the latest text in each column of a table, which a merged cell repeats. cell is where the open one began.
	above              map[int]string
	column, span, cell int
}

func (w *wordReader) read(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		w.inText = token.Name.Local == "t"
		w.open(token.Name.Local, attribute(token, "val"))
	case xml.CharData:
		if w.inText && w.struck {
			w.line.WriteString("~~" + string(token) + "~~")
		} else if w.inText {
			w.line.Write(token)
		}
	case xml.EndElement:
		switch w.inText = false; token.Name.Local {
		case "p":
			w.endParagraph()
		case "tc":
			if w.rows == 1 {
				w.above[w.column], w.column = w.line.String()[min(w.cell, w.line.Len()):], w.column+w.span
			}
		case "tr":
			w.endRow()
		}
	}
}

func (w *wordReader) open(name, value string) {
	switch name {
	case "pStyle":
		if match := headingStyle.FindStringSubmatch(cmp.Or(w.styleNames[value], value)); match != nil {
			w.level = int(match[1][0] - '0')
		}
	case "r", "strike", "dstrike":
		w.struck = name != "r" && value != "0" && value != "false"
	case "tab", "br":
		w.line.WriteByte(' ')
	case "tr":
		if w.startRow(); w.rows == 1 {
			w.column = 0
		}
	case "tc":
		if w.line.WriteString(" | "); w.rows == 1 {
			w.cell, w.span = w.line.Len(), 1
		}
	case "gridSpan":
		w.span, _ = strconv.Atoi(value)
	case "vMerge":
		if above := w.above[w.column]; value != "restart" && w.rows == 1 {
			w.line.WriteString(strings.ToValidUTF8(above[:min(len(above), maxRepeatedBytes)], ""))
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func eachToken(archive *zip.Reader, name string, visit func(xml.Token)) error {
	file, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	decoder := xml.NewDecoder(io.LimitReader(file, maxUnzippedBytes))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		visit(token)
	}
}
