package documents

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const circled = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"

var (
	signsOf = map[string]string{
		"decimalEnclosedCircle":        circled,
		"decimalEnclosedCircleChinese": circled,
		"decimalEnclosedParen":         "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
		"ideographTraditional":         "甲乙丙丁戊己庚辛壬癸",
		"ideographZodiac":              "子丑寅卯辰巳午未申酉戌亥",
	}
	zeros = regexp.MustCompile(`零+`)
)

// numeral writes a list's count in a format of Word's. One that is not known here gets ordinary digits and a mark.
func numeral(count int, format string) string {
	switch signs := []rune(signsOf[format]); {
	case format == "none" || format == "bullet":
		return ""
	case format == "decimalZero":
		return fmt.Sprintf("%02d", count)
	case count < 1 || count > 9999:
		return strconv.Itoa(count)
	case count <= len(signs):
		return string(signs[count-1])
	}
	switch format {
	case "ordinal":
		if last := count % 10; count/10%10 != 1 && last >= 1 && last <= 3 {
			return strconv.Itoa(count) + []string{"st", "nd", "rd"}[last-1]
		}
		return strconv.Itoa(count) + "th"
	case "lowerRoman":
		return strings.ToLower(roman(count))
	case "upperRoman":
		return roman(count)
	case "lowerLetter":
		return strings.ToLower(numeral(count, "upperLetter"))
	case "upperLetter":
		return strings.Repeat(string(rune('A'+(count-1)%26)), (count+25)/26)
	case "chineseCounting", "chineseCountingThousand", "taiwaneseCounting", "taiwaneseCountingThousand", "japaneseCounting":
		text := withUnits(count, "零一二三四五六七八九", "十百千")
		if count >= 10 && count < 20 {
			return strings.TrimPrefix(text, "一")
		}
		return text
	case "chineseLegalSimplified":
		return withUnits(count, "零壹贰叁肆伍陆柒捌玖", "拾佰仟")
	case "α":
		return greek(count)
	case "Α":
		return strings.ToUpper(greek(count))
	case "", "decimal", "decimalHalfWidth", "decimalFullWidth":
		return strconv.Itoa(count)
	}
	if signsOf[format] != "" {
		return strconv.Itoa(count)
	}
	return strconv.Itoa(count) + "[shown otherwise; not read]"
}

// greek counts in numerals, not through the alphabet: 6 is στ, and 11 is ια.
func greek(count int) (text string) {
	if count > 999 {
		return strconv.Itoa(count)
	}
	for _, signs := range []string{" α β γ δ ε στ ζ η θ", " ι κ λ μ ν ξ ο π ϟ", " ρ σ τ υ φ χ ψ ω ϡ"} {
		text, count = strings.Split(signs, " ")[count%10]+text, count/10
	}
	return text
}

func roman(count int) string {
	var text strings.Builder
	parts := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text.WriteString(strings.Repeat(parts[i], count/value))
		count %= value
	}
	return text.String()
}

// withUnits writes 105 as 一百零五. The digits start at zero, and the units at ten.
func withUnits(count int, digits, units string) string {
	var text []rune
	decimal := strconv.Itoa(count)
	for i, digit := range decimal {
		text = append(text, []rune(digits)[digit-'0'])
		if place := len(decimal) - i - 2; place >= 0 && digit != '0' {
			text = append(text, []rune(units)[place])
		}
	}
	return strings.TrimSuffix(zeros.ReplaceAllString(string(text), "零"), "零")
}
