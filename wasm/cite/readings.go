package cite

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/events"
	"outrigger/shared/lazy"
)

var (
	// Each has the text that it shows as its only group. Struck text keeps its marks, as it is not what the source says.
	inlineMarkup = sync.OnceValue(func() (all []*regexp.Regexp) {
		for _, source := range []string{
			`\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\((?:[^()\n]|\([^()\n]*\))*\)`, `\[([^\[\]\n]+)\]\[[^\[\]\n]*\]`, "`([^`\n]+)`",
			`\*\*\*([^\s*](?:[^*]*[^\s*])?)\*\*\*`, `\*\*([^\s*](?:(?:[^*]|\*[^*])*?[^\s*])?)\*\*`, `\b__([^\s_](?:[^_]*[^\s_])?)__\b`,
			`\B\*([^\s*](?:[^*\n]*[^\s*])?)\*\B`, `\b_([^\s_](?:[^_\n]*[^\s_])?)_\b`, `\\([[:punct:]])`,
		} {
			all = append(all, regexp.MustCompile(source))
		}
		return all
	})
	tableRow     = lazy.Regexp(`(?m)^\| .* \|$`)
	cellBars     = lazy.Regexp(`(?: +\|)+ +`)
	sheetName    = lazy.Regexp(`(?i)\.(csv|xls[xmb]?|ods)$`)
	sheetHeading = lazy.Regexp(`(?m)^\[Sheet \d+ of \d+`)
)

// readings are the ways in which a source can be quoted: as it is written, or as a reader sees it.
type readings struct {
	written *folded
	// seen has the offset in the source of each of its bytes.
	seen func() (*folded, []int)
}

func readingsOf(source events.Source) *readings {
	return &readings{fold(source.Text), sync.OnceValues(func() (*folded, []int) {
		if sheetName().MatchString(source.Title) || sheetHeading().MatchString(source.Text) {
			return without(cells(source.Text))
		}
		return without(source.Text, markup(source.Text))
	})}
}

func (r *readings) locate(quote string) (start, end int, found bool) {
	if start, end, found = r.written.locate(quote); found {
		return start, end, true
	}
	seen, offsets := r.seen()
	if start, end, found = seen.locate(quote); !found {
		plain, _ := without(quote, markup(quote))
		if start, end, found = seen.find(plain.text); !found {
			return 0, 0, false
		}
	}
	return offsets[start], offsets[end-1] + 1, true
}

func without(text string, hidden []bool) (*folded, []int) {
	kept, offsets := make([]byte, 0, len(text)), make([]int, 0, len(text))
	for at := range len(text) {
		if !hidden[at] {
			kept, offsets = append(kept, text[at]), append(offsets, at)
		}
	}
	return fold(string(kept)), offsets
}

// markup marks the bytes of Markdown's inline marks and of the bars between cells, except those that keep two numbers apart.
func markup(text string) []bool {
	hidden := make([]bool, len(text))
	joinsDigits := func(from, to int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[to:])
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	}
	for _, pattern := range inlineMarkup() {
		for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
			if joinsDigits(at[0], at[2]) || joinsDigits(at[3], at[1]) {
				continue
			}
			for i := at[0]; i < at[1]; i++ {
				hidden[i] = hidden[i] || i < at[2] || i >= at[3]
			}
		}
	}
	for _, row := range tableRow().FindAllStringIndex(text, -1) {
		for _, bars := range cellBars().FindAllStringIndex(text[row[0]:row[1]], -1) {
			if from, to := row[0]+bars[0], row[0]+bars[1]; !joinsDigits(from, to) && !strings.HasPrefix(text[to:], "-") {
				for i := from; i < to; i++ {
					hidden[i] = hidden[i] || text[i] == '|'
				}
			}
		}
	}
	return hidden
}

// cells turns each comma between two cells into a bar, which no number holds, and marks the second of each doubled quote.
// Where another separator is in use, a comma may be a decimal one.
func cells(text string) (string, []bool) {
	out, hidden := []byte(text), make([]bool, len(text))
	header, _, _ := strings.Cut(text, "\n")
	if strings.ContainsAny(header, ";\t") {
		return text, hidden
	}
	quoted := false
	for at, b := range out {
		if b == '"' {
			hidden[at], quoted = !quoted && at > 0 && text[at-1] == '"', !quoted
		} else if b == ',' && !quoted {
			out[at] = '|'
		}
	}
	return string(out), hidden
}
