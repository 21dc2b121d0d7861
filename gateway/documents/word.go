package documents

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"outrigger/shared/knowledge"
)

const maxRepeatedBytes = 200

var headingStyle = regexp.MustCompile(`(?i)^heading ?([1-6])$`)

// wordText reads a document as if its tracked changes were accepted, and then its notes.
//
// The extension's reader, mammoth, needs JavaScript, and the Go libraries read less. Of mammoth's 17 sample files, docconv 2.0.0-pre.4
// drops the notes of 3, puts drawings' coordinates into the text of 2 and runs struck text and table cells in with the rest.
// fumiama/go-docx (May 2025) fails on 4, and drops those notes and a text box. Both read a non-breaking "5-9" as "59".
func wordText(content []byte) (string, error) {
	w := wordReader{story: newStory(nil)}
	switch err := w.readParts(content); {
	case errors.Is(err, errDeep) || errors.Is(err, errLarge):
		return "", err
	case err != nil:
		return "", fmt.Errorf("it is damaged, or is not a Word file; save it again as .docx (%w)", err)
	}
	return w.done.String(), nil
}

// story is a flow of text: the document's, or that of a text box within another.
type story struct {
	outline
	outer *story
	// boxes is the text of those in the open paragraph, which goes after it.
	boxes strings.Builder
	// above has the latest text in each column of a table, which a merged cell repeats. cell is where the open one began.
	above              map[int]string
	column, span, cell int
	rowDeleted         bool
}

func newStory(outer *story) *story { return &story{outer: outer, above: map[int]string{}} }

// wordReader follows a document's XML.
type wordReader struct {
	*story
	styleNames     map[string]string
	inText, struck bool
	// open has the names of the open elements by depth, and writtenBefore what written was when each began.
	open          [maxDepth + 1]string
	writtenBefore [maxDepth + 1]int
	written       int
	// skipped is the depth of the element that is being left out, or 0.
	skipped int
}

func (w *wordReader) readParts(content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return err
	}
	w.styleNames = styleNames(archive)
	if err := eachToken(archive, mainPart(archive), w.read); err != nil {
		return err
	}
	for _, notes := range []string{"word/footnotes.xml", "word/endnotes.xml"} {
		if err := eachToken(archive, notes, w.read); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (w *wordReader) read(token xml.Token, depth int) error {
	if w.skipped > 0 {
		if _, ends := token.(xml.EndElement); ends && depth == w.skipped {
			w.skipped = 0
		}
		return nil
	}
	switch token := token.(type) {
	case xml.StartElement:
		if depth == 1 && (token.Name.Local == "workbook" || token.Name.Local == "presentation") {
			return errors.New("it is a " + token.Name.Local)
		}
		w.inText, w.open[depth], w.writtenBefore[depth] = token.Name.Local == "t", token.Name.Local, w.written
		if w.leavesOut(token, depth) {
			w.skipped = depth
		} else {
			w.start(token)
		}
	case xml.CharData:
		if w.inText && w.struck {
			w.write("~~" + string(token) + "~~")
		} else if w.inText {
			w.write(string(token))
		}
	case xml.EndElement:
		w.inText = false
		w.end(token.Name.Local)
	}
	if w.written > knowledge.MaxDocumentBytes {
		return errLarge
	}
	return nil
}

func (w *wordReader) write(text string) {
	w.line.WriteString(text)
	w.written += len(text)
}

// leavesOut is true of what Word does not show once the changes are accepted, and of what would be misread.
func (w *wordReader) leavesOut(element xml.StartElement, depth int) bool {
	switch name := element.Name.Local; name {
	case "del", "moveFrom":
		w.rowDeleted = w.rowDeleted || w.open[depth-1] == "trPr"
		return true
	case "tc":
		return w.rowDeleted
	case "Fallback":
		// A text box is stored a second time, for older versions.
		return w.written > w.writtenBefore[depth-1]
	case "footnote", "endnote":
		return cmp.Or(attribute(element, "type"), "normal") != "normal"
	case "oMath":
		// Without its layout, ½ would read as 12.
		w.write("[Equation: not read]")
		return true
	default:
		// These hold the formatting from before a change.
		return strings.HasSuffix(name, "PrChange")
	}
}

func (w *wordReader) start(element xml.StartElement) {
	switch name, value := element.Name.Local, attribute(element, "val"); name {
	case "pStyle":
		if match := headingStyle.FindStringSubmatch(cmp.Or(w.styleNames[value], value)); match != nil {
			w.level = int(match[1][0] - '0')
		}
	case "r", "strike", "dstrike":
		w.struck = name != "r" && value != "0" && value != "false"
	case "tab", "ptab", "br", "cr":
		w.line.WriteByte(' ')
	case "noBreakHyphen":
		w.write("-")
	case "footnoteReference", "endnoteReference", "footnote", "endnote":
		kind, isReference := strings.CutSuffix(name, "Reference")
		if w.write("[" + kind + " " + attribute(element, "id") + "]"); !isReference {
			w.write(" ")
		}
	case "txbxContent":
		w.story = newStory(w.story)
	case "tr":
		if w.startRow(); w.rows == 1 {
			w.column = 0
		}
	case "tc":
		if w.write(" | "); w.rows == 1 {
			w.cell, w.span = w.line.Len(), 1
		}
	case "gridSpan":
		w.span, _ = strconv.Atoi(value)
	case "vMerge":
		if above := w.above[w.column]; value != "restart" && w.rows == 1 {
			w.write(strings.ToValidUTF8(above[:min(len(above), maxRepeatedBytes)], ""))
		}
	}
}

func (w *wordReader) end(name string) {
	switch name {
	case "p":
		if w.endParagraph(); w.rows > 0 {
			w.line.WriteString(w.boxes.String())
		} else {
			w.done.WriteString(w.boxes.String())
		}
		w.boxes.Reset()
	case "txbxContent":
		w.outer.boxes.WriteString(w.done.String())
		w.story = w.outer
	case "tc":
		if w.rows == 1 {
			w.above[w.column], w.column = w.line.String()[min(w.cell, w.line.Len()):], w.column+w.span
		}
	case "tr":
		if w.rowDeleted {
			w.rows, w.rowDeleted = w.rows-1, false
		} else {
			w.endRow()
		}
	}
}
