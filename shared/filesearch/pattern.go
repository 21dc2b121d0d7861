package filesearch

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/daemon"
)

// Pattern is what a search of content looks for.
type Pattern struct {
	// Syntax is the parsed expression, with its flags and classes spelled out.
	Syntax *syntax.Regexp
	regexp *regexp.Regexp
	// clue, in lower case, is in every match. Looking for it is far quicker than running the expression.
	clue, lowered []byte
}

// Compile reads the pattern of a search of content.
func Compile(query daemon.Search) (*Pattern, error) {
	source := query.Pattern
	if source == "" || len(source) > maxPattern {
		return nil, badPattern("it must have 1 to 1,000 bytes")
	}
	if !query.CaseSensitive {
		source = "(?i)" + source
	}
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, badPattern(strings.Replace(err.Error(), "(?i)", "", 1))
	}
	return &Pattern{Syntax: parsed, regexp: regexp.MustCompile(source), clue: lower(nil, []byte(clueOf(parsed)))}, nil
}

func clueOf(expression *syntax.Regexp) (longest string) {
	var clues []string
	switch expression.Op {
	case syntax.OpLiteral:
		// Only ASCII is lowered, so a letter such as é is no clue; nor is what stands for a stray byte.
		clues = strings.FieldsFunc(string(expression.Rune), func(r rune) bool {
			return r == utf8.RuneError || r > unicode.MaxASCII && unicode.SimpleFold(r) != r
		})
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range expression.Sub {
			clues = append(clues, clueOf(part))
		}
	}
	for _, clue := range clues {
		if len(clue) > len(longest) {
			longest = clue
		}
	}
	return longest
}

func lower(buffer, text []byte) []byte {
	buffer = append(buffer[:0], text...)
	for i, b := range buffer {
		if b-'A' < 26 {
			buffer[i] = b + 'a' - 'A'
		}
	}
	return buffer
}

// index returns where the first match in the line starts, or -1.
func (p *Pattern) index(line []byte) int {
	if p.lowered = lower(p.lowered, line); bytes.Contains(p.lowered, p.clue) {
		if match := p.regexp.FindIndex(line); match != nil {
			return match[0]
		}
	}
	return -1
}
