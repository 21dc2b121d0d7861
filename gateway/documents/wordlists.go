package documents

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A file holds only the rules of its lists, and whoever reads it counts. extension/documents/flow/lists.ts does the same.

const listLevels, maxPatternBytes = 9, 100

var levelCount = regexp.MustCompile(`%[1-9]`)

type wordList struct {
	// Lists of one series go on from each other.
	series *element
	levels [listLevels]*element
	// restarts say where the series starts again at this list's first item of each level.
	restarts [listLevels]*element
}

type wordLists map[string]*wordList

func listsIn(root *element, styles wordStyles) wordLists {
	definitions, definitionOf := map[string]*element{}, map[string]*element{}
	for _, definition := range root.all("abstractNum") {
		definitions[definition.attribute("abstractNumId")] = definition
	}
	for _, instance := range root.all("num") {
		definitionOf[instance.attribute("numId")] = definitions[instance.value("abstractNumId")]
	}
	lists := wordLists{}
	for _, instance := range root.all("num") {
		id := instance.attribute("numId")
		// A definition may only name a list style, which leads to the real one.
		linked := firstAt(styles.lineage(definitionOf[id].value("numStyleLink")), "pPr", "numPr", "numId")
		list := &wordList{series: cmp.Or(definitionOf[linked.value()], definitionOf[id])}
		for _, each := range append(list.series.all("lvl"), instance.all("lvlOverride")...) {
			depth, err := strconv.Atoi(each.attribute("ilvl"))
			switch {
			case err != nil || depth < 0 || depth >= listLevels:
			case each.Name.Local == "lvl":
				list.levels[depth] = each
			default:
				list.levels[depth], list.restarts[depth] = cmp.Or(each.at("lvl"), list.levels[depth]), each.at("startOverride")
			}
		}
		lists[id] = list
	}
	delete(lists, "0")
	delete(lists, "")
	return lists
}

// placeOf gives a paragraph's list, or nil, and its level there.
func (l wordLists) placeOf(settings *element, styles []*element) (*wordList, int) {
	list := l[cmp.Or(settings.at("numPr", "numId"), firstAt(styles, "pPr", "numPr", "numId")).value()]
	if depth, ok := settings.number("numPr", "ilvl"); ok || list == nil {
		return list, depth
	}
	for _, style := range styles {
		if tied := slices.IndexFunc(list.levels[:], func(level *element) bool { return level.value("pStyle") == style.attribute("styleId") }); tied >= 0 {
			return list, tied
		}
		if depth, ok := style.number("pPr", "numPr", "ilvl"); ok {
			return list, depth
		}
	}
	return list, 0
}

func (l *wordList) start(depth int) int {
	start, _ := cmp.Or(l.restarts[depth], l.levels[depth].at("start")).number()
	return start
}

type seriesLevel struct {
	series *element
	depth  int
}

type listCounter struct {
	counts    map[seriesLevel]int
	restarted map[*element]bool
}

func newListCounter() listCounter {
	return listCounter{counts: map[seriesLevel]int{}, restarted: map[*element]bool{}}
}

// next counts an item, and gives its number as Word shows it. Of bullets, only a tick or a box says anything.
func (c listCounter) next(list *wordList, depth int) string {
	if list == nil || depth < 0 || depth >= listLevels || list.levels[depth] == nil {
		return ""
	}
	c.count(list, depth)
	level := list.levels[depth]
	pattern := level.value("lvlText")
	if level.at("rPr", "vanish").on() || len(pattern) > maxPatternBytes {
		return ""
	}
	if level.value("numFmt") == "bullet" {
		if sign := inFont(pattern, level.at("rPr", "rFonts").attribute("ascii")); slices.Contains([]string{"☐", "☑", "☒", "✓", "✗"}, sign) {
			return sign
		}
		return ""
	}
	return levelCount.ReplaceAllStringFunc(pattern, func(place string) string {
		at := int(place[1] - '1')
		// A custom format is named by its first numbers, as in "α, β, γ, ...".
		custom := cmp.Or(list.levels[at].at("AlternateContent", "Choice", "numFmt"), list.levels[at].at("numFmt"))
		first, _, _ := strings.Cut(custom.attribute("format"), ",")
		format := cmp.Or(first, custom.attribute("val"))
		if level.at("isLgl").on() && format != "decimalZero" {
			format = "decimal"
		}
		count, counted := c.counts[seriesLevel{list.series, at}]
		if !counted {
			count = list.start(at)
		}
		return numeral(count, format)
	})
}

func (c listCounter) count(list *wordList, depth int) {
	if restart := list.restarts[depth]; restart != nil && !c.restarted[restart] {
		c.restarted[restart] = true
		delete(c.counts, seriesLevel{list.series, depth})
	}
	for at, level := range list.levels {
		key := seriesLevel{list.series, at}
		_, counted := c.counts[key]
		restartsAfter, limited := level.number("lvlRestart")
		switch {
		case at <= depth && !counted:
			// A level that was skipped counts as used: after an opening "1.1" comes "2".
			c.counts[key] = list.start(at)
		case at == depth:
			c.counts[key]++
		case at > depth && (!limited || depth < restartsAfter):
			delete(c.counts, key)
		}
	}
}
