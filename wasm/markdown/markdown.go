// Package markdown renders model output. Raw HTML comes out as text and an image as
// a link, so that showing an answer never runs or fetches anything.
package markdown

import (
	"bytes"
	"html"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"outrigger/shared/wire"
	"outrigger/wasm/markdown/lateinit"
)

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.Linkify, extension.TaskList, extension.CJK,
		),
		goldmark.WithParserOptions(
			parser.WithBlockParsers(util.Prioritized(formulaBlockParser{}, 750)),
			parser.WithInlineParsers(
				util.Prioritized(formulaParser{}, 150), util.Prioritized(citationParser{}, 160),
				util.Prioritized(marksParser{parser.NewEmphasisParser()}, 450), util.Prioritized(marksParser{extension.NewStrikethroughParser()}, 450),
			),
			parser.WithParagraphTransformers(util.Prioritized(cellKeeper{extension.NewTableParagraphTransformer()}, 150)),
		),
		goldmark.WithRendererOptions(goldhtml.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(inert{}, 100))),
	)
})

// Prepare does now what a first answer would otherwise wait for.
func Prepare() { HTML("A *first* answer.") }

// HTML renders Markdown. A text that is too costly to parse is shown as it is.
func HTML(source string) string {
	rendered, _ := Cited(source, false)
	return rendered
}

// Cited renders Markdown, and returns its citations, unchecked. With unquoted set, a number alone in brackets is one.
func Cited(source string, unquoted bool) (string, []wire.Citation) {
	lateinit.Run()
	// goldmark panics on a line that holds only the end of a character.
	source = strings.ToValidUTF8(source, "\ufffd")
	var out bytes.Buffer
	context, gathered := parser.NewContext(), &citing{unquoted: unquoted}
	context.Set(citingKey, gathered)
	if tooCostly(source) || converter().Convert([]byte(source), &out, parser.WithContext(context)) != nil {
		return asItIs(source), nil
	}
	return out.String(), gathered.found
}

// asItIs is the only pre element with no code in it, by which a page knows it.
func asItIs(source string) string { return "<pre>" + html.EscapeString(source) + "</pre>" }

// inert renders formulas, and replaces the renderers of the nodes that could load or run something.
type inert struct{}

func (inert) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindImage, renderImage)
	r.Register(ast.KindRawHTML, renderInlineHTML)
	r.Register(ast.KindHTMLBlock, renderHTMLBlock)
	r.Register(kindCitation, renderCitation)
	r.Register(kindFormula, renderFormula)
	r.Register(kindFormulaBlock, renderFormula)
}

func renderImage(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	address := util.URLEscape(node.(*ast.Image).Destination, true)
	if node.Parent().Kind() == ast.KindLink || goldhtml.IsDangerousURL(address) || bytes.HasPrefix(address, []byte("data:")) {
		return ast.WalkContinue, nil
	}
	escaped, markup := string(util.EscapeHTML(address)), "</a>"
	if entering {
		markup = `<a href="` + escaped + `">`
	} else if !node.HasChildren() {
		markup = escaped + markup
	}
	_, err := w.WriteString(markup)
	return ast.WalkContinue, err
}

func renderInlineHTML(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	raw := string(node.(*ast.RawHTML).Segments.Value(source))
	// A table cell has no other way to break a line.
	if raw != "<br>" && raw != "<br/>" && raw != "<br />" {
		raw = html.EscapeString(raw)
	} else if next, ok := node.NextSibling().(*ast.Text); ok && next.Segment.IsEmpty() && (next.SoftLineBreak() || next.HardLineBreak()) {
		raw = "" // the line ends here anyway
	}
	_, err := w.WriteString(raw)
	return ast.WalkContinue, err
}

func renderHTMLBlock(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	block := node.(*ast.HTMLBlock)
	raw := string(block.Lines().Value(source))
	if block.HasClosure() {
		raw += string(block.ClosureLine.Value(source))
	}
	_, err := w.WriteString("<p>" + strings.ReplaceAll(html.EscapeString(strings.TrimSpace(raw)), "\n", "<br>\n") + "</p>\n")
	return ast.WalkContinue, err
}
