package workbook

import (
	"encoding/xml"
	"fmt"
	"html"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

const usualRowPixels = 20

// VML is not always well-formed XML, so its shapes are found by pattern.
var (
	vmlShape = regexp.MustCompile(`(?s)<v:shape\s.*?</v:shape>`)
	vmlBox   = regexp.MustCompile(`(?s)ObjectType="(?:Checkbox|Radio)".*?<x:Anchor>([^<]*)`)
	vmlLabel = regexp.MustCompile(`(?s)<v:textbox.*?</v:textbox>`)
	control  = regexp.MustCompile(`<control\s[^>]*r:id="([^"]*)"`)
	fallback = regexp.MustCompile(`(?s)<mc:Fallback[\s>].*?</mc:Fallback>`)
	shape    = regexp.MustCompile(`(?s)<xdr:txBody>.*?</xdr:txBody>`)
	chart    = regexp.MustCompile(`<a:graphicData uri="[^"]*chart`)
	tag      = regexp.MustCompile(`<[^>]*>`)
)

// box is a check box or an option button.
type box struct {
	row, column int
	text        string
}

type relation struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

// part is empty if it is missing. The library has already held the parts to their limit.
func (b reader) part(name string) string {
	content, _ := fs.ReadFile(b.parts, name)
	return string(content)
}

// relations gives each its part's name as its Target.
func (b reader) relations(name string) []relation {
	var list struct{ Relationship []relation }
	_ = xml.Unmarshal([]byte(b.part(path.Join(path.Dir(name), "_rels", path.Base(name)+".rels"))), &list)
	for i, each := range list.Relationship {
		target, isAbsolute := strings.CutPrefix(each.Target, "/")
		if !isAbsolute {
			target = path.Join(path.Dir(name), target)
		}
		list.Relationship[i].Type, list.Relationship[i].Target = path.Base(each.Type), target
	}
	return list.Relationship
}

func targetOf(relations []relation, id string) string {
	if at := slices.IndexFunc(relations, func(each relation) bool { return each.ID == id }); at >= 0 {
		return relations[at].Target
	}
	return ""
}

func wordsIn(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(strings.ReplaceAll(markup, "</a:p>", " "), ""))), " ")
}

// drawings notes what is drawn on a sheet, and returns its boxes. The library misses the ticks that LibreOffice saves.
func (b reader) drawings(sheet *Sheet) (boxes []box) {
	var name string
	for _, listed := range b.WorkBook.Sheets.Sheet {
		if listed.Name == sheet.Name {
			name = targetOf(b.relations("xl/workbook.xml"), listed.ID)
		}
	}
	relations := b.relations(name)
	for _, related := range relations {
		switch related.Type {
		case "vmlDrawing":
			boxes = append(boxes, boxesIn(b.part(related.Target), b.ticks(name, relations))...)
		case "drawing":
			drawing := fallback.ReplaceAllString(b.part(related.Target), "")
			sheet.Pictures, sheet.Charts = strings.Count(drawing, "</xdr:pic>")+strings.Count(drawing, "</pic>"), len(chart.FindAllString(drawing, -1))
			for _, body := range shape.FindAllString(drawing, -1) {
				sheet.TextBoxes = append(sheet.TextBoxes, wordsIn(body))
			}
		}
	}
	// A box's label is drawn again for newer programs.
	sheet.TextBoxes = slices.DeleteFunc(sheet.TextBoxes, func(text string) bool {
		return text == "" || slices.ContainsFunc(boxes, func(each box) bool { return strings.HasSuffix(each.text, " "+text) })
	})
	return boxes
}

// ticks are what the boxes' own parts say, in their order.
func (b reader) ticks(sheet string, relations []relation) (ticked []bool) {
	for _, found := range control.FindAllStringSubmatch(b.part(sheet), -1) {
		if part := b.part(targetOf(relations, found[1])); strings.Contains(part, `objectType="CheckBox"`) || strings.Contains(part, `objectType="Radio"`) {
			ticked = append(ticked, strings.Contains(part, `checked="Checked"`))
		}
	}
	return ticked
}

func boxesIn(vml string, ticked []bool) (boxes []box) {
	for _, drawn := range vmlShape.FindAllString(vml, -1) {
		anchor := vmlBox.FindStringSubmatch(drawn)
		if anchor == nil {
			continue
		}
		var column, top, below, bottom, further, unused int
		_, _ = fmt.Sscan(strings.ReplaceAll(anchor[1], ",", " "), &column, &unused, &top, &below, &unused, &unused, &bottom, &further)
		mark := "☐ "
		if at := len(boxes); strings.Contains(drawn, "<x:Checked>1<") || at < len(ticked) && ticked[at] {
			mark = "☑ "
		}
		// A box often starts in the row above its own, so its middle decides.
		middle := (top+bottom)*usualRowPixels + min(below, usualRowPixels-1) + min(further, usualRowPixels-1)
		boxes = append(boxes, box{middle / (2 * usualRowPixels), column, mark + wordsIn(vmlLabel.FindString(drawn))})
	}
	return boxes
}
