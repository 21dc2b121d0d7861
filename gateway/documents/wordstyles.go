package documents

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const maxAncestors = 32

var headingStyle = regexp.MustCompile(`(?i)^heading ?([1-6])$`)

// wordStyles go by ID. That of "" is the one for a paragraph that names none.
type wordStyles map[string]*element

func stylesIn(root *element) wordStyles {
	styles := wordStyles{}
	for _, style := range root.all("style") {
		styles[style.attribute("styleId")] = style
		if style.attribute("type") == "paragraph" && slices.Contains([]string{"1", "true", "on"}, style.attribute("default")) {
			styles[""] = style
		}
	}
	return styles
}

// lineage is a style, then those that it is based on.
func (s wordStyles) lineage(id string) (found []*element) {
	for id != "" && s[id] != nil && len(found) < maxAncestors {
		found, id = append(found, s[id]), s[id].value("basedOn")
	}
	return found
}

func (s wordStyles) ofParagraph(settings *element) []*element {
	return s.lineage(cmp.Or(settings.value("pStyle"), s[""].attribute("styleId")))
}

// headingLevel goes by a style's name, as its ID differs with Word's language.
func (s wordStyles) headingLevel(settings *element) int {
	id := settings.value("pStyle")
	if match := headingStyle.FindStringSubmatch(cmp.Or(s[id].value("name"), id)); match != nil {
		return int(match[1][0] - '0')
	}
	if level, ok := cmp.Or(settings.at("outlineLvl"), firstAt(s.ofParagraph(settings), "pPr", "outlineLvl")).number(); ok && level >= 0 && level < 6 {
		return level + 1
	}
	return 0
}

// look is what a run's formatting changes about its meaning.
type look struct {
	hidden, struck, raised bool
	font                   string
}

func (s wordStyles) lookOf(run, paragraph *element) look {
	own, outer := s.lineage(run.value("rStyle")), s.ofParagraph(paragraph)
	inherited := func(name string) *element {
		return cmp.Or(run.at(name), firstAt(own, "rPr", name), firstAt(outer, "rPr", name))
	}
	// Where both kinds of style set such a switch, they cancel out.
	toggled := func(name string) bool {
		if direct := run.at(name); direct != nil {
			return direct.on()
		}
		return firstAt(own, "rPr", name).on() != firstAt(outer, "rPr", name).on()
	}
	return look{
		hidden: toggled("vanish"),
		struck: toggled("strike") || inherited("dstrike").on(),
		raised: inherited("vertAlign").value() == "superscript",
		font:   inherited("rFonts").attribute("ascii"),
	}
}

// symbolFonts has the ticks, boxes and signs of fonts that draw them where the text has a letter.
var symbolFonts = map[string]map[rune]rune{
	"wingdings":   {0x6f: '☐', 0x70: '☐', 0x71: '☐', 0x72: '☐', 0xa8: '☐', 0x78: '☒', 0xfb: '✗', 0xfc: '✓', 0xfd: '☒', 0xfe: '☑'},
	"wingdings 2": {0x4f: '✗', 0x50: '✓', 0x51: '☒', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0xa3: '☐'},
	"webdings":    {0x61: '✓', 0x63: '☐', 0x72: '✗'},
	"symbol": {
		0x2d: '−', 0x44: 'Δ', 0x57: 'Ω', 0x61: 'α', 0x62: 'β', 0x6d: 'μ', 0x70: 'π', 0xa3: '≤', 0xb0: '°', 0xb1: '±',
		0xb3: '≥', 0xb4: '×', 0xb8: '÷', 0xb9: '≠', 0xbb: '≈', 0xd6: '√',
	},
}

// inFont takes such a font's characters as they are or moved up by 0xF000. One that it does not know becomes U+FFFD.
func inFont(text, font string) string {
	font = strings.ToLower(font)
	signs := symbolFonts[font]
	if signs == nil {
		return text
	}
	return strings.Map(func(r rune) rune {
		code := r &^ 0xf000
		switch {
		case r > 0xff && r>>8 != 0xf0:
			return r
		case code <= ' ' || font == "symbol" && code < '@' && signs[code] == 0:
			return code
		default:
			return cmp.Or(signs[code], '\ufffd')
		}
	}, text)
}

// formFieldText is what an old checkbox or dropdown shows, or "" for another field.
func formFieldText(data *element) string {
	if box := data.at("checkBox"); box != nil {
		return checkbox(cmp.Or(box.at("checked"), box.at("default")).on())
	}
	list := data.at("ddList")
	chosen, _ := cmp.Or(list.at("result"), list.at("default")).number()
	if entries := list.all("listEntry"); chosen >= 0 && chosen < len(entries) {
		return "[Chosen: " + entries[chosen].value() + "]"
	}
	return ""
}

func checkbox(ticked bool) string {
	if ticked {
		return "☒"
	}
	return "☐"
}
