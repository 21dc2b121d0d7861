package workbook

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// tolerance is how far off a number may be shown before it is given exactly as well.
const tolerance = 0.01

var (
	linkFormula = regexp.MustCompile(`(?i)^=?HYPERLINK\(\s*"((?:[^"]|"")*)"\s*(?:\)$|,\s*(?:"((?:[^"]|"")*)"\s*\)$)?)`)
	// literals are the parts of a format that stand for themselves, and its colours and locale.
	literals = regexp.MustCompile(`(?i)"[^"]*"|\[(?:[^\]hms][^\]]*|magenta)\]|[\\_*!].|general`)
	signed   = regexp.MustCompile(`^\D*[-−–]|^[^\d(]*\(\D*\d.*\)|\d\s*[-−]$`)
	number   = regexp.MustCompile(`\.?\d[\d.,]*(?:[eE][-+]?\d+)?`)
	nonDigit = regexp.MustCompile(`[^\d.]`)

	ticks = map[string]*strings.Replacer{
		"wingdings":   strings.NewReplacer("ü", "✓", "û", "✗", "þ", "☑", "ý", "☒", "x", "☒", "¨", "☐", "o", "☐", "q", "☐"),
		"wingdings 2": strings.NewReplacer("P", "✓", "O", "✗", "R", "☑", "Q", "☒", "S", "☒", "T", "☒", "£", "☐", "*", "☐"),
		"webdings":    strings.NewReplacer("a", "✓", "r", "✗"),
		"marlett":     strings.NewReplacer("a", "✓", "b", "✓", "r", "✗"),
	}
)

type style struct {
	isGeneral, isDay, isTime, struck bool
	font                             string
}

func (b reader) styleAt(sheet, address string) style {
	id, _ := b.GetCellStyle(sheet, address)
	if known, ok := b.styles[id]; ok {
		return known
	}
	found := style{isGeneral: true}
	if full, err := b.GetStyle(id); err == nil {
		if found = builtIn(full.NumFmt); full.CustomNumFmt != nil {
			letters := strings.ToLower(literals.ReplaceAllString(*full.CustomNumFmt, ""))
			found = style{isGeneral: strings.EqualFold(*full.CustomNumFmt, "general"), isTime: strings.ContainsAny(letters, "hs")}
			found.isDay = strings.ContainsAny(letters, "yd") || strings.Contains(letters, "m") && !found.isTime
		}
		if full.Font != nil {
			found.font, found.struck = full.Font.Family, full.Font.Strike
		}
	}
	b.styles[id] = found
	return found
}

// builtIn covers the East Asian and Thai formats too, which a file names only by number.
func builtIn(id int) style {
	within := func(first, last int) bool { return first <= id && id <= last }
	return style{
		isGeneral: id == 0,
		isDay:     within(14, 17) || id == 22 || within(27, 31) || id == 36 || within(50, 58) || within(71, 75) || id == 78 || id == 81,
		isTime:    within(18, 21) || within(32, 35) || within(45, 47) || within(76, 80),
	}
}

func (b reader) cell(sheet, address, shown, stored string) Cell {
	formula, _ := b.GetCellFormula(sheet, address)
	if stored == "" && formula == "" {
		return Cell{}
	}
	value, err := strconv.ParseFloat(stored, 64)
	kind, _ := b.GetCellType(sheet, address)
	look := b.styleAt(sheet, address)
	cell := Cell{Text: strings.TrimSpace(shown), Struck: look.struck}
	// Some programs save nothing for a formula's result, or 0.
	uncalculated := formula != "" && (stored == "" && kind != excelize.CellTypeFormula || stored == "0" && b.calculatesOnLoad)
	switch link := linkFormula.FindStringSubmatch(formula); {
	case link != nil:
		if cell.Link = link[1]; uncalculated {
			cell.Text = cmp.Or(link[2], link[1])
		}
	case uncalculated:
		cell.Text = "=" + formula
	case strings.Contains(strings.ToUpper(formula), "HYPERLINK("):
		cell.Link = "=" + formula
	case kind == excelize.CellTypeBool:
	case err != nil || kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber:
		if cell.Text = b.withTicks(sheet, address, shown, look.font); shown == "" {
			cell.Value = stored
		}
	case look.isDay || look.isTime:
		cell.Text, cell.IsNumber = b.moment(value, look), true
	default:
		cell.Text, cell.Value = shownNumber(value, cell.Text, look)
		cell.IsNumber = true
	}
	return cell
}

// withTicks gives the ticks and boxes of symbol fonts as they look: ü in Wingdings is a tick.
func (b reader) withTicks(sheet, address, text, font string) string {
	runs, _ := b.GetCellRichText(sheet, address)
	if runsText(runs) != text {
		runs = []excelize.RichTextRun{{Text: text}}
	}
	for i, run := range runs {
		family := font
		if run.Font != nil {
			family = cmp.Or(run.Font.Family, font)
		}
		if symbols := ticks[strings.ToLower(family)]; symbols != nil {
			runs[i].Text = symbols.Replace(run.Text)
		}
	}
	return runsText(runs)
}

func (b reader) moment(days float64, look style) string {
	if at, err := excelize.ExcelDateToTime(days, b.date1904); err == nil && days >= 1 && (look.isDay || days >= 366) {
		return strings.TrimSuffix(at.Round(time.Second).Format("2006-01-02T15:04:05"), "T00:00:00")
	}
	seconds, sign := int64(math.Round(math.Abs(days)*86400)), ""
	if days < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s%02d:%02d:%02d", sign, seconds/3600, seconds/60%60, seconds%60)
}

// shownNumber returns the text with its sign, and the value if the text does not tell it.
func shownNumber(value float64, shown string, look style) (text, exact string) {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	exact = strconv.FormatFloat(rounded, 'f', -1, 64)
	hasDigits := number.MatchString(shown)
	switch {
	case look.isGeneral || value == 0 && shown == "":
		return exact, ""
	case value == 0 && (hasDigits || strings.Contains(shown, "-")):
		return shown, ""
	case value < 0 && hasDigits && !signed.MatchString(shown):
		// Colour alone marks it as negative.
		shown = "-" + shown
	}
	for _, written := range append(number.FindAllString(shown, -1), nonDigit.ReplaceAllString(shown, "")) {
		read, _ := strconv.ParseFloat(strings.ReplaceAll(written, ",", ""), 64)
		if strings.Contains(shown, "%") {
			read /= 100
		}
		if math.Abs(read/math.Abs(value)-1) <= tolerance {
			return shown, ""
		}
	}
	return shown, exact
}
