package markdown

import (
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	for source, want := range map[string]string{
		"**a** ~~b~~":                       "<strong>a</strong> <del>b</del>",
		"| a |\n|--:|\n| x<br>y |":          `<td align="right">x<br>y</td>`,
		"中文\n换行":                            "中文<br>\n换行",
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

func TestFiguresMarksAndLinesSayWhatWasWritten(t *testing.T) {
	row := func(cells string) string { return "| a | b |\n|---|---|\n" + cells + "\n" }
	for source, want := range map[string]string{
		"5~7天，运费20~30元":                         "5~7天，运费20~30元",
		"~5 kg or ~7 kg, 9:00~18:00":            "~5 kg or ~7 kg, 9:00~18:00",
		"~~100~~80元，~~（旧）~~新":                   "<del>100</del>80元，<del>（旧）</del>新",
		"3*4 and 5*6, 2**10 or 2**20":           "3*4 and 5*6, 2**10 or 2**20",
		"10cm*20cm*5cm，单价*(1+税率)*数量":            "10cm*20cm*5cm，单价*(1+税率)*数量",
		"**注意：**周末":                             "<strong>注意：</strong>周末",
		"这是**“重点”**内容，**46%**的人":                "这是<strong>“重点”</strong>内容，<strong>46%</strong>的人",
		"**価格（税込）**500円、*注：*a":                  "<strong>価格（税込）</strong>500円、<em>注：</em>a",
		"**용어(term)**를":                         "<strong>용어(term)</strong>를",
		"用**`npm`**装，**甲**、**乙**":               "用<strong><code>npm</code></strong>装，<strong>甲</strong>、<strong>乙</strong>",
		"**Note:**text, *a* _b_ c_d_e":          "<strong>Note:</strong>text, <em>a</em> <em>b</em> c_d_e",
		"Ann Lee\n12 High St":                   "Ann Lee<br>\n12 High St",
		"a<br>\nb":                              "<p>a<br>\nb",
		row("| `a|b` | `x || y` |"):             "<td><code>a|b</code></td>\n<td><code>x || y</code></td>",
		row("| $|x|$ | $5 |"):                   "math\">|x|</code></td>\n<td>$5</td>",
		row(`| \(P(A | B)\) | 2 |`):             "P(A | B)</code></td>\n<td>2</td>",
		row(`| $a\|b$ | $\|v\|$ |`):             ">a|b</code></td>\n<td><code class=\"language-math\">\\|v\\|</code>",
		row("| `a\\|b|c` | 2 |"):                "<td><code>a|b|c</code></td>\n<td>2</td>",
		row("| a ($) | b ($) `|` |"):            "<td>a ($)</td>\n<td>b ($) <code>|</code></td>",
		row("| ` | ` |"):                        "<td>`</td>\n<td>`</td>",
		row("| [A | B](http://c.test) | 2 |"):   ">A | B</a></td>\n<td>2</td>",
		row("| 1 | yes|no |"):                   "<td>1</td>\n<td>yes|no</td>",
		"> | $|x|$ | b |\n> |-|-|\n> | 1 | 2 |": "|x|</code></th>\n<th>b</th>",
	} {
		streamed, _ := stream(source, 3)
		if got := HTML(source); !strings.Contains(got, want) || strings.Join(streamed, "") != got {
			t.Errorf("%q gives %q and streams as %q, want %q", source, got, streamed, want)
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

func TestAHugeStreamShowsEachWordOnceAndSendsLittleMore(t *testing.T) {
	for name, text := range map[string]string{
		"paragraphs":     strings.Repeat("A tide or two.\n\n", 80_000),
		"one code block": "```\n" + strings.Repeat("tide := 1\n", 150_000),
		"one line":       strings.Repeat("潮", 500_000),
		"a long block":   "```\n" + strings.Repeat("tide := 1\n", 20_000) + "```\n\nEnd\n",
	} {
		for _, delta := range []int{20_001, len(text)} {
			shown, sent := stream(text, delta)
			all := strings.Join(shown, "")
			if count := func(in string) int { return strings.Count(in, "tide") + strings.Count(in, "潮") }; count(all) != count(text) {
				t.Errorf("%s in deltas of %d: %d words of %d", name, delta, count(all), count(text))
			}
			if sent > 3*len(text) || len(text) <= maxBytes && all != HTML(text) {
				t.Errorf("%s in deltas of %d: sent %d bytes for %d, and ended as %.40q", name, delta, sent, len(text), all)
			}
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
