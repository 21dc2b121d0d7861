package knowledge

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func places(chunks []Chunk) (all []string) {
	for _, c := range chunks {
		all = append(all, fmt.Sprintf("%s@%d", strings.Join(c.Headings, ">"), c.Page))
	}
	return all
}

func TestChunksKeepHeadingsAndPages(t *testing.T) {
	for text, want := range map[string][]string{
		"# Leave\n## Annual\nTen days.\n```\n# code\n```\n## Sick\nA note.\n# Pay\nMonthly.":      {"Leave>Annual@0", "Leave>Sick@0", "Pay@0"},
		"\ufeff# Leave\r\n\r\nTen days.\r\n\r\nSick\r\n----\r\nA note.":                           {"Leave@0", "Leave>Sick@0"},
		"[Page 1 of 2]\n第一章 总则\n一、范围\n全体员工，\n\n[Page 2 of 2]\n含实习生。\n第二章 休假\n十天。":                 {"第一章 总则>一、范围@1", "第一章 总则>一、范围@2", "第二章 休假@2"},
		"1. Visas\nBring these:\n1. Passport\n2. Photo\nThat is all.\n1.1 Fees\nForty euros.":     {"1. Visas@0", "1. Visas>1.1 Fees@0"},
		"[Sheet 1 of 2: Hotels]\ncity,cap\nOslo,90\n\n[Sheet 2 of 2, hidden: Meals]\ncity\nParis": {"Hotels@0", "Meals (hidden)@0"},
		"[Slide 1 of 2, hidden]\n# Old\nNine.\n\n[Slide 2 of 2]\n# New\nTen.":                     {"Old>(hidden slide)@1", "New@2"},
	} {
		if got := places(Split(Document{Text: text})); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLongSectionsOverlapByAFifth(t *testing.T) {
	for _, sentence := range []string{"员工出差前应当提交申请，经主管批准。", "Staff must ask their manager before they travel. ", "字"} {
		chunks := Split(Document{Text: strings.Repeat(sentence, 20_000/len(sentence))})
		for i, c := range chunks[:len(chunks)-1] {
			share := float64(c.Start+len(c.Text)-chunks[i+1].Start) / float64(len(c.Text))
			if len(c.Text) < leastBytes-1 || len(c.Text) > mostBytes || share < 0.15 || share > 0.25 {
				t.Errorf("%q: chunk %d has %d bytes and shares %.2f", sentence, i, len(c.Text), share)
			}
		}
	}
}

func TestRowsKeepTheirHeader(t *testing.T) {
	for header, document := range map[string]Document{
		"city;cap;note":  {Name: "CAPS.CSV", Text: "Hotel caps;;\n\ncity;cap;note\n" + strings.Repeat("Oslo;90;none\n", 400)},
		"| city | cap |": {Text: "# Caps\n\n| city | cap |\n" + strings.Repeat("| Oslo | 90 |\n", 400)},
	} {
		for _, c := range Split(document) {
			if strings.Count(c.Passage(), header) != 1 || c.Lead != "" && !strings.Contains(c.Text[:6], "Oslo") {
				t.Errorf("%q: a chunk starts %.40q", header, c.Passage())
			}
		}
	}
}

func TestChunksLoseNothing(t *testing.T) {
	piece := rapid.SampledFrom([]string{"# A\n", "## B\n", "\n", "===\n", "```\n", "| a |\n", "1. One\n", "word ", "End. ", "汉字", "。", strings.Repeat("长", 700), strings.Repeat(" ", 1600)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 60).Draw(t, "pieces"), "")
		covered := 0
		for _, c := range Split(Document{Text: text}) {
			if !strings.HasPrefix(text[c.Start:], c.Text) || !utf8.ValidString(c.Text) || c.Text == "" || len(c.Text) > mostBytes {
				t.Fatalf("bad chunk %+v", c)
			}
			if c.Start > covered && strings.TrimFunc(text[covered:c.Start], unicode.IsSpace) != "" {
				t.Fatalf("lost %q", text[covered:c.Start])
			}
			covered = max(covered, c.Start+len(c.Text))
		}
		if strings.TrimSpace(text[covered:]) != "" {
			t.Fatalf("lost the end, %q", text[covered:])
		}
	})
}

func TestTerms(t *testing.T) {
	got := slices.Collect(Terms("The ＶＰＮ Policies：年假的3天"))
	if want := []string{"vpn", "polici", "年", "年假", "假", "假的", "3", "天"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANumberIsFoundHoweverItIsGrouped(t *testing.T) {
	for text, want := range map[string]string{
		"３２００":           "3200",
		"$3,200.50":      "3200 3 200 50",
		"３，２００元":         "3200 3 200 元",
		"1\u202f250'000": "1250000 1 250 000",
		"Oslo,90,120,7":  "oslo 90120 90 120 7",
		"2024,3,200":     "2024 3200 3 200",
		"3,20 3,2000 3,": "3 20 3 2000 3",
	} {
		if got := strings.Join(slices.Collect(Terms(text)), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAHeadingMayHaveANoBreakSpace(t *testing.T) {
	if chunks := Split(Document{Text: "#\u00a0Leave\nTen days."}); !slices.Equal(chunks[0].Headings, []string{"Leave"}) {
		t.Errorf("got %+v", chunks)
	}
}
