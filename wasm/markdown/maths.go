package markdown

import (
	"bytes"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A formula is kept from Markdown's rules and comes out as code, which a page may typeset.
var (
	kindFormula      = ast.NewNodeKind("Formula")
	kindFormulaBlock = ast.NewNodeKind("FormulaBlock")
)

type delimiters struct {
	open, close string
	display     bool
}

var allDelimiters = []delimiters{{"$$", "$$", true}, {`\[`, `\]`, true}, {`\(`, `\)`, false}, {"$", "$", false}}

func opening(line []byte) (delimiters, bool) {
	for _, d := range allDelimiters {
		if bytes.HasPrefix(line, []byte(d.open)) {
			return d, true
		}
	}
	return delimiters{}, false
}

// next finds the first delimiter in line, or -1. A search ends at a second opener too, which keeps parsing linear.
func (d delimiters) next(line []byte) (at int, closes bool) {
	for i := 0; i < len(line); i++ {
		switch {
		case bytes.HasPrefix(line[i:], []byte(d.close)):
			return i, true
		case bytes.HasPrefix(line[i:], []byte(d.open)):
			return i, false
		case line[i] == '\\':
			i++
		}
	}
	return -1, false
}

// encloses tells a formula from prices, shell variables and escaped brackets.
func (d delimiters) encloses(before rune, tex, after []byte) bool {
	if util.IsBlank(tex) || bytes.ContainsRune(tex, '`') {
		return false
	}
	hasSigns := bytes.ContainsAny(tex, `\^_=+<>{`)
	padsStart, padsEnd := util.IsSpace(tex[0]), util.IsSpace(tex[len(tex)-1])
	switch d.open {
	case `\[`, "$$":
		return hasSigns || padsStart == padsEnd && (padsStart || d.open == "$$") && !bytes.HasPrefix(after, []byte("$"))
	case "$":
		opensNext := len(after) > 0 && (util.IsNumeric(after[0]) || after[0] == '{' || 'A' <= after[0] && after[0] <= 'Z')
		isProse := !hasSigns && (padsStart || bytes.ContainsFunc(tex, func(r rune) bool { return unicode.Is(unicode.Han, r) }))
		return padsStart == padsEnd && !opensNext && !isProse && !unicode.IsDigit(before)
	}
	return true
}

type formula struct {
	ast.BaseInline
	tex     []byte
	display bool
}

func (*formula) Kind() ast.NodeKind              { return kindFormula }
func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte(`$\`) }

// Parse leaves it to goldmark to put the reader back when there is no formula.
func (formulaParser) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	d, ok := opening(line)
	if !ok {
		return nil
	}
	before := reader.PrecendingCharacter()
	reader.Advance(len(d.open))
	var tex []byte
	for line, _ = reader.PeekLine(); line != nil; line, _ = reader.PeekLine() {
		at, closes := d.next(line)
		if at < 0 && d.open != "$" {
			tex = append(tex, line...)
			reader.AdvanceLine()
			continue
		}
		if !closes {
			break
		}
		if tex = append(tex, line[:at]...); !d.encloses(before, tex, line[at+len(d.close):]) {
			break
		}
		reader.Advance(at + len(d.close))
		if parent.Kind() == extast.KindTableCell {
			tex = inCell(tex)
		}
		return &formula{tex: tex, display: d.display}
	}
	return nil
}

// formulaBlock spans lines, any of which might otherwise pass for a list item or a heading's underline.
type formulaBlock struct {
	ast.BaseBlock
	delimiters delimiters
}

func (*formulaBlock) Kind() ast.NodeKind              { return kindFormulaBlock }
func (*formulaBlock) IsRaw() bool                     { return true }
func (f *formulaBlock) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

type formulaBlockParser struct{}

func (formulaBlockParser) Trigger() []byte                             { return []byte(`$\`) }
func (formulaBlockParser) Close(ast.Node, text.Reader, parser.Context) {}
func (formulaBlockParser) CanInterruptParagraph() bool                 { return true }
func (formulaBlockParser) CanAcceptIndentedLine() bool                 { return false }

func (formulaBlockParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	indent := max(context.BlockOffset(), 0)
	d, _ := opening(line[indent:])
	if !d.display {
		return nil, parser.NoChildren
	}
	first := text.NewSegment(segment.Start-segment.Padding+indent+len(d.open), segment.Stop)
	if !d.closesOnLaterLine(reader.Source()[first.Start:]) {
		return nil, parser.NoChildren
	}
	block := &formulaBlock{delimiters: d}
	block.Lines().Append(first)
	reader.AdvanceToEOL()
	return block, parser.NoChildren
}

// closesOnLaterLine looks no further than a blank line, which TeX forbids in a formula and where a Stream cuts.
func (d delimiters) closesOnLaterLine(rest []byte) bool {
	later := false
	for line := range bytes.Lines(rest) {
		if at, closes := d.next(line); at >= 0 || later && util.IsBlank(line) {
			return closes && later
		}
		later = true
	}
	return false
}

func (formulaBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	d := node.(*formulaBlock).delimiters
	at, _ := d.next(line)
	if at < 0 {
		node.Lines().Append(segment)
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	node.Lines().Append(segment.WithStop(segment.Start - segment.Padding + at))
	reader.Advance(at + len(d.close))
	return parser.Close
}

func renderFormula(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	code := func(class string, tex []byte) string {
		return `<code class="` + class + `">` + string(util.EscapeHTML(bytes.TrimSpace(tex))) + "</code>"
	}
	var markup string
	switch inline, _ := node.(*formula); {
	case inline == nil:
		markup = "<p>" + code("language-math-display", node.Lines().Value(source)) + "</p>\n"
	case inline.display:
		markup = code("language-math-display", inline.tex)
	default:
		markup = code("language-math", inline.tex)
	}
	_, err := w.WriteString(markup)
	return ast.WalkContinue, err
}
