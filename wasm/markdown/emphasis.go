package markdown

import (
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// marksParser has goldmark read a run of * or ~, and corrects whether it may open or close.
// CommonMark's rules are for prose with spaces between its words, and take no account of figures.
type marksParser struct{ parser.InlineParser }

func (p marksParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	node := p.InlineParser.Parse(parent, block, context)
	if run, ok := node.(*parser.Delimiter); ok && run.Char != '_' {
		after := ' '
		if run.Length < len(line) {
			after = util.ToRune(line, run.Length)
		}
		correct(run, before, after)
	}
	return node
}

func correct(run *parser.Delimiter, before, after rune) {
	single := run.Length == 1
	switch {
	case single && run.Char == '~': // 5~7, ~20
		run.CanOpen, run.CanClose = false, false
	case single && unicode.IsDigit(after) && (unicode.IsLetter(before) || unicode.IsDigit(before) || before == ')'): // 3*4, 10cm*20cm
		run.CanOpen, run.CanClose = false, false
	case unicode.IsDigit(before) && unicode.IsDigit(after): // 2**10, but ~~100~~80
		run.CanOpen = false
	case isCJKPunctuation(before) || isCJKPunctuation(after) || !single && (isCJK(before) || isCJK(after)):
		run.CanOpen, run.CanClose = !util.IsSpaceRune(after), !util.IsSpaceRune(before)
	case !single && before == ':': // **Note:**text
		run.CanClose = true
	}
}

func isCJK(r rune) bool {
	isFullWidth := '\uff00' <= r && r <= '\uffef'
	return isFullWidth || util.IsEastAsianWideRune(r) || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func isCJKPunctuation(r rune) bool { return isCJK(r) && unicode.IsPunct(r) }
