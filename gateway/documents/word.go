package documents

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"outrigger/shared/knowledge"
)

const maxRepeatedBytes = 200

// wordText reads a document as if its tracked changes were accepted, and then its notes, headers and footers.
//
// The extension's reader needs JavaScript, and the Go libraries read less. Of mammoth's 17 sample files, docconv 2.0.0-pre.4
// drops the notes of 3, puts drawings' coordinates into the text of 2 and runs struck text and table cells in with the rest.
// fumiama/go-docx (May 2025) fails on 4, and drops those notes and a text box. Both read a non-breaking "5-9" as "59".
func wordText(content []byte) (string, error) {
	w := wordReader{story: newStory(nil, newListCounter()), boxCounter: newListCounter(), hiddenNotes: map[string]bool{}}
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
	counter            listCounter
	// paragraph has the open one's settings, and look is that of its open run.
	paragraph *element
	numbered  bool
	look      look
	// inForm is true within a checkbox or dropdown, whose saved result is not read.
	inForm bool
}

func newStory(outer *story, counter listCounter) *story {
	return &story{outer: outer, counter: counter, above: map[int]string{}}
}

// wordReader follows a document's XML.
type wordReader struct {
	*story
	styles      wordStyles
	lists       wordLists
	boxCounter  listCounter
	sections    []*element
	hiddenNotes map[string]bool
	settings    treeBuilder
	inText      bool
	// prompts is true, by depth, of a content control that was not filled in.
	prompts [maxDepth + 1]bool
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
	styles, stylesErr := partTree(archive, "word/styles.xml")
	numbering, numberingErr := partTree(archive, "word/numbering.xml")
	w.styles = stylesIn(styles)
	w.lists = listsIn(numbering, w.styles)
	main := mainPart(archive)
	if err := cmp.Or(stylesErr, numberingErr, eachToken(archive, main, w.read)); err != nil {
		return err
	}
	for _, notes := range []string{"word/footnotes.xml", "word/endnotes.xml"} {
		w.counter = newListCounter()
		if err := eachTokenIfAny(archive, notes, w.read); err != nil {
			return err
		}
	}
	return w.readMargins(archive, main)
}

func (w *wordReader) readMargins(archive *zip.Reader, main string) error {
	body, seen := w.story, map[string]bool{"": true}
	for _, kind := range []string{"Header", "Footer"} {
		for _, name := range marginParts(archive, main, strings.ToLower(kind), w.sections) {
			w.story = newStory(nil, newListCounter())
			if err := eachTokenIfAny(archive, name, w.read); err != nil {
				return err
			}
			if text := strings.TrimSpace(w.done.String()); !seen[text] {
				seen[text] = true
				fmt.Fprintf(&body.done, "\n[%s] %s\n", kind, text)
			}
		}
	}
	w.story = body
	return nil
}

func (w *wordReader) read(token xml.Token, depth int) error {
	if w.skipped > 0 {
		if _, ends := token.(xml.EndElement); ends && depth == w.skipped {
			w.skipped = 0
		}
		return nil
	}
	if start, ok := token.(xml.StartElement); len(w.settings.open) > 0 || ok && slices.Contains(settingsElements, start.Name.Local) {
		err := w.settings.add(token, depth)
		if len(w.settings.open) == 0 {
			w.apply(w.settings.root, depth)
			w.settings = treeBuilder{}
		}
		return err
	}
	switch token := token.(type) {
	case xml.StartElement:
		w.prompts[depth] = false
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
		if w.inText {
			w.writeRun(inFont(string(token), w.look.font))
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
		return cmp.Or(attribute(element, "type"), "normal") != "normal" || w.hiddenNotes[name+attribute(element, "id")]
	case "drawing", "pict":
		return w.look.hidden
	case "sdtContent":
		// Its prompt would pass for an answer.
		return depth > 2 && w.prompts[depth-1] && w.open[depth-2] == "p"
	case "oMath":
		// Without its layout, ½ would read as 12.
		w.look = w.styles.lookOf(nil, w.paragraph)
		w.writeRun("[Equation: not read]")
		return true
	default:
		// These hold the formatting from before a change.
		return strings.HasSuffix(name, "PrChange")
	}
}

func (w *wordReader) start(element xml.StartElement) {
	switch name, value := element.Name.Local, attribute(element, "val"); name {
	case "p":
		w.paragraph, w.numbered, w.inForm, w.look = nil, false, false, look{}
	case "r":
		w.look = w.styles.lookOf(nil, w.paragraph)
	case "fldChar":
		w.inForm = w.inForm && attribute(element, "fldCharType") != "end"
	case "sym":
		if code, err := strconv.ParseUint(attribute(element, "char"), 16, 16); err == nil {
			w.writeRun(inFont(string(rune(code)), attribute(element, "font")))
		}
	case "tab", "ptab", "br", "cr":
		w.line.WriteByte(' ')
	case "noBreakHyphen":
		w.writeRun("-")
	case "footnoteReference", "endnoteReference", "footnote", "endnote":
		w.writeNoteMark(name, attribute(element, "id"))
	case "txbxContent":
		w.story = newStory(w.story, w.boxCounter)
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
		w.numberEmpty()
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
