package markdown

import (
	"fmt"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"outrigger/shared/wire"
	"outrigger/wasm/cite"
)

// A citation comes out as a cite element that holds its number. Whether it is good is not said in the HTML.
var (
	kindCitation = ast.NewNodeKind("Citation")
	citingKey    = parser.NewContextKey()
)

// citing gathers the citations of one text, in the order of their elements.
type citing struct {
	unquoted bool
	found    []wire.Citation
}

type citation struct {
	ast.BaseInline
	source int
}

func (*citation) Kind() ast.NodeKind              { return kindCitation }
func (c *citation) Dump(source []byte, level int) { ast.DumpHelper(c, source, level, nil, nil) }

type citationParser struct{}

func (citationParser) Trigger() []byte { return []byte("[") }

func (citationParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	gathered, before := context.Get(citingKey).(*citing), block.PrecendingCharacter()
	line, _ := block.PeekLine()
	// A number alone is an index after a name, and a list's own at the start of a line.
	found, length := cite.Marker(line, gathered.unquoted && before != '\n' && (before > unicode.MaxASCII || !unicode.IsLetter(before)))
	if length == 0 || found.Quote == "" && length < len(line) && line[length] == '(' {
		return nil
	}
	block.Advance(length)
	gathered.found = append(gathered.found, found)
	return &citation{source: found.Source}
}

func renderCitation(w util.BufWriter, _ []byte, node ast.Node, entering bool) (status ast.WalkStatus, err error) {
	if entering {
		_, err = fmt.Fprintf(w, "<cite>[%d]</cite>", node.(*citation).source)
	}
	return ast.WalkContinue, err
}
