package markdown

import (
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	for source, want := range map[string]string{
		"**a** ~~b~~":                       "<strong>a</strong> <del>b</del>",
		"| a |\n|--:|\n| x<br>y |":          `<td align="right">x<br>y</td>`,
		"中文\n换行":                            "中文换行",
		"<script>alert(1)</script>":         "&lt;script&gt;alert(1)&lt;/script&gt;",
		"a <img src=//x.example> b":         "a &lt;img src=//x.example&gt; b",
		"![chart](https://x.example/a.png)": `<a href="https://x.example/a.png">chart</a>`,
		"![](https://x.example/a.png)":      `>https://x.example/a.png</a>`,
		"![x](javascript:alert(1))":         "<p>x</p>",
		"[x](javascript:alert(1))":          `<a href="">x</a>`,
	} {
		if got := HTML(source); !strings.Contains(got, want) || strings.Contains(got, "<img") {
			t.Errorf("HTML(%q) = %q, want it to hold %q", source, got, want)
		}
	}
}

// stream feeds text in deltas, and returns the blocks that a page ends up with and the bytes that it was sent.
func stream(text string, delta int) (shown []string, sent int) {
	var s Stream
	for end := 0; end < len(text); {
		end = min(end+delta, len(text))
		if keep, blocks := s.Update(text[:end]); blocks != nil {
			shown, sent = append(shown[:keep], blocks...), sent+len(strings.Join(blocks, ""))
		}
	}
	return shown, sent
}

func TestStreamEndsAsTheWholeRenders(t *testing.T) {
	text := "# Title\n\nText.\n\n````md\n```\n\nstill code\n````\n\n- a\n\n  more of a\n\n| a |\n|---|\n| 1 |\n\nEnd\n"
	for delta := 1; delta < 20; delta++ {
		if shown, _ := stream(text, delta); strings.Join(shown, "") != HTML(text) || len(shown) != 6 {
			t.Fatalf("in deltas of %d: %q", delta, shown)
		}
	}
}

func TestStreamSendsLinearlyMuch(t *testing.T) {
	for name, parts := range map[string][2]string{"paragraphs": {"", "A sentence or two.\n\n"}, "one code block": {"```\n", "x := 1\n"}} {
		_, small := stream(parts[0]+strings.Repeat(parts[1], 2000), 50)
		_, large := stream(parts[0]+strings.Repeat(parts[1], 20_000), 50)
		if large > 12*small {
			t.Errorf("%s: ten times the text took %d bytes against %d", name, large, small)
		}
	}
}

func TestWhatIsTooCostlyToParseIsShownAsItIs(t *testing.T) {
	table := func(columns, rows int) string {
		return strings.Repeat("|a", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" + strings.Repeat("a\n", rows)
	}
	for text, asItIs := range map[string]bool{
		strings.Repeat("a", maxBytes+1): true, strings.Repeat("[a](", maxLinksInLine+1): true, table(10_000, 10_000): true,
		strings.Repeat("[a](b) ", maxLinksInLine): false, table(20, 500): false, table(20, 1) + strings.Repeat("\na\n", 10_000): false,
	} {
		if got := HTML(text); (got == "<pre>"+text+"</pre>") != asItIs {
			t.Errorf("%.20q, of %d bytes, became %.20q", text, len(text), got)
		}
	}
}
