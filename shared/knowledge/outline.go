package knowledge

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"outrigger/shared/lazy"
)

const (
	hashLevels      = 6
	maxHeadingBytes = 200
	// maxNumberedBytes is shorter than a full line of a page, which may start with a number by chance.
	maxNumberedBytes = 72
	maxHeaderBytes   = 600
	// headerRows is how far down a sheet its header may be, under a title.
	headerRows = 10
)

var (
	pageMark     = lazy.Regexp(`^\[(?:Page|Slide) (\d{1,6}) of \d+(, hidden)?\]$`)
	sheetMark    = lazy.Regexp(`^\[Sheet \d+ of \d+(, hidden)?: (.*)\]$`)
	hashHeading  = lazy.Regexp(`^(#{1,6})[\t\p{Zs}]+(.+?)(?:[ \t]+#+)?$`)
	separatedExt = lazy.Regexp(`(?i)\.(csv|tsv|xls)$`)
	// numberings are the ways in which plain text numbers its headings, from the highest level down.
	numberings = []func() *regexp.Regexp{
		lazy.Regexp(`^(第[一二三四五六七八九十百零\d]+(章|部分|篇)|(?i:chapter|part|appendix) [\dA-Z]+\b)`),
		lazy.Regexp(`^(第[一二三四五六七八九十百零\d]+节|[一二三四五六七八九十]+、|(?i:section) \d+\b)`),
		lazy.Regexp(`^(第[一二三四五六七八九十百零\d]+条|[（(][一二三四五六七八九十]+[）)]|(?i:article) \d+\b)`),
		lazy.Regexp(`^\d{1,2}(\.? +\p{Lu}|[.、] *\p{Han})`),
		lazy.Regexp(`^\d{1,2}\.\d{1,2}\.? +[\p{Lu}\p{Han}]`),
		lazy.Regexp(`^\d{1,2}(\.\d{1,2}){2}\.? +[\p{Lu}\p{Han}]`),
	}
)

// section is a stretch of a document under one heading, on one page.
type section struct {
	start, end int
	headings   []string
	page       int
	// continues is true when only the end of a page parts it from the section before.
	continues bool
	tables    []table
}

// table is a run of rows under a header.
type table struct {
	start, end int
	header     string
}

func (s section) headerAt(at int) string {
	i := sort.Search(len(s.tables), func(i int) bool { return s.tables[i].end > at })
	if i == len(s.tables) || at < s.tables[i].start || len(s.tables[i].header) > maxHeaderBytes {
		return ""
	}
	return s.tables[i].header
}

// line is one that is not blank, trimmed. A heading has a level and a title.
type line struct {
	text       string
	start, end int
	level      int
	title      string
}

func outline(document Document) []section {
	lines := linesOf(document.Text)
	separated := separatedExt().MatchString(document.Name) || len(lines) > 0 && sheetMark().MatchString(lines[0].text)
	// A document with a title alone may still number its sections.
	if !separated && markHashHeadings(lines) <= 1 {
		markNumberedHeadings(lines)
	}
	var (
		sections []section
		open     section
		path     []line
		hasBody  bool
		hidden   bool
	)
	begin := func(end, start int) {
		open.end = end
		sections = append(sections, open)
		if hidden {
			sections[len(sections)-1].headings = append(slices.Clone(open.headings), "(hidden slide)")
		}
		open, hasBody = section{start: start, headings: open.headings, page: open.page}, false
	}
	for i, l := range lines {
		if page := markOf(pageMark(), l); page != nil {
			// A hidden slide's words must not lead into the next passage, which has no such mark.
			continues := hasBody && !hidden
			begin(l.start, l.end)
			hidden = page[2] != ""
			open.page, _ = strconv.Atoi(page[1])
			open.continues = continues
		} else if sheet := markOf(sheetMark(), l); sheet != nil {
			begin(l.start, l.end)
			open.headings = []string{sheet[2]}
			if sheet[1] != "" {
				open.headings[0] += " (hidden)"
			}
		} else if l.level > 0 {
			// A heading with nothing under it but a lower one stays with that one.
			if hasBody || len(path) > 0 && path[len(path)-1].level >= l.level {
				begin(l.start, l.start)
			}
			path = append(slices.DeleteFunc(path, func(above line) bool { return above.level >= l.level }), l)
			open.headings, open.continues = nil, false
			for _, heading := range path {
				open.headings = append(open.headings, heading.title)
			}
		} else {
			switch {
			case separated && !hasBody:
				header := headerAmong(lines[i:min(len(lines), i+headerRows)])
				open.tables = []table{{header.end, len(document.Text), header.text}}
			case separated || l.text[0] != '|':
			case len(open.tables) > 0 && open.tables[len(open.tables)-1].end == l.start:
				open.tables[len(open.tables)-1].end = l.end
			default:
				open.tables = append(open.tables, table{l.end, l.end, l.text})
			}
			hasBody = true
		}
	}
	begin(len(document.Text), 0)
	return sections
}

func markOf(mark *regexp.Regexp, l line) []string {
	if l.text[0] != '[' {
		return nil
	}
	return mark.FindStringSubmatch(l.text)
}

func linesOf(text string) []line {
	var lines []line
	start := 0
	for whole := range strings.Lines(text) {
		if content := strings.TrimSpace(strings.TrimPrefix(whole, "\ufeff")); content != "" {
			lines = append(lines, line{text: content, start: start, end: start + len(whole)})
		}
		start += len(whole)
	}
	return lines
}

// headerAmong picks the first row with the most filled cells, which passes over a title.
func headerAmong(rows []line) line {
	header, most := rows[0], 0
	for _, row := range rows {
		if markOf(sheetMark(), row) != nil {
			break
		}
		filled := len(strings.FieldsFunc(row.text, func(r rune) bool { return r == ',' || r == ';' || r == '\t' }))
		if filled > most*3/2 {
			header, most = row, filled
		}
	}
	return header
}

// markHashHeadings marks Markdown's headings, and counts them.
func markHashHeadings(lines []line) (found int) {
	fence := ""
	for i, l := range lines {
		switch {
		case fence != "":
			if strings.HasPrefix(l.text, fence) {
				fence = ""
			}
		case strings.HasPrefix(l.text, "```"), strings.HasPrefix(l.text, "~~~"):
			fence = l.text[:3]
		case l.text[0] == '#' && len(l.text) <= maxHeadingBytes:
			if match := hashHeading().FindStringSubmatch(l.text); match != nil {
				lines[i].level, lines[i].title, found = len(match[1]), strings.Trim(match[2], "*_"), found+1
			}
		case i > 0 && underlines(l, lines[i-1]) && (i == 1 || lines[i-2].end < lines[i-1].start):
			lines[i-1].level, lines[i-1].title, found = 1+strings.IndexByte("=-", l.text[0]), lines[i-1].text, found+1
		}
	}
	return found
}

func underlines(l, above line) bool {
	return len(l.text) >= 3 && (strings.Trim(l.text, "=") == "" || strings.Trim(l.text, "-") == "") &&
		above.end == l.start && above.level == 0 && len(above.text) <= maxHeadingBytes && markOf(pageMark(), above) == nil
}

// markNumberedHeadings marks short numbered lines, but not the items of a list, which follow each other directly.
func markNumberedHeadings(lines []line) {
	levels := make([]int, len(lines)+2)
	for i, l := range lines {
		if l.level == 0 && len(l.text) <= maxNumberedBytes {
			levels[i+1] = 1 + slices.IndexFunc(numberings, func(n func() *regexp.Regexp) bool { return n().MatchString(strings.Trim(l.text, "*")) })
		}
	}
	for i, l := range lines {
		last, _ := utf8.DecodeLastRuneInString(l.text)
		if level := levels[i+1]; level > 0 && levels[i] != level && levels[i+2] != level && !strings.ContainsRune(".,;。，；", last) {
			lines[i].level, lines[i].title = hashLevels+level, strings.Trim(l.text, "*")
		}
	}
}
