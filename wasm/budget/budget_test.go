package budget_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
	"pgregory.net/rapid"

	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/budget/budgettest"
)

var counter = budgettest.Counter

func TestCountsKnownTexts(t *testing.T) {
	for text, want := range map[string]int{"": 0, "hello world": 2, "你好，世界": 3, strings.Repeat("one two three. ", 1000): 4001} {
		if got := counter.Count(text); got != want {
			t.Errorf("Count(%.20q) = %d, want %d", text, got, want)
		}
	}
}

// tiktokens returns the library that the counter must agree with, on the shipped vocabulary.
func tiktokens(t *testing.T) *tiktoken.Tiktoken {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	encoder, err := tiktoken.GetEncoding(tiktoken.MODEL_O200K_BASE)
	if err != nil {
		t.Fatal(err)
	}
	return encoder
}

func TestCountOfShortTextIsExact(t *testing.T) {
	whole := tiktokens(t)
	edges := rapid.SampledFrom([]string{
		" ", "  ", "\t", "\n", "\r\n", "\v", "\u0085", "\u00a0", "\u2028", "\u3000", "/", "!", "'", "'s", "'LL", "'Re", "ſ", "word", "Word", "WORD",
		"ǅ", "ʰ", "\u0301", "12", "٣", "Ⅷ", "中文", "🎉", "\xff",
	})
	bits := rapid.SliceOfN(rapid.OneOf(edges, edges, rapid.StringN(1, 3, -1)), 0, 60)
	for seed := range 5000 {
		text := strings.Join(bits.Example(seed), "")
		if got, want := counter.Count(text), min(len(whole.EncodeOrdinary(text)), len(text)); got != want {
			t.Fatalf("counted %d in %q, want %d", got, text, want)
		}
	}
}

func TestCountIsBetweenTheTruthAndTheBytes(t *testing.T) {
	whole := tiktokens(t)
	rapid.Check(t, func(t *rapid.T) {
		text := budgettest.Text(5000).Draw(t, "text")
		got, truth := counter.Count(text), len(whole.EncodeOrdinary(text))
		if got < truth || got > len(text) || got > truth+5*(len(text)/512) {
			t.Fatalf("counted %d, the truth is %d and there are %d bytes", got, truth, len(text))
		}
	})
}

func TestShortTextNeverLoadsTheVocabulary(t *testing.T) {
	lazy := budget.NewCounter(func() ([]byte, error) {
		t.Error("the vocabulary was read")
		return nil, errors.ErrUnsupported
	})
	if got := lazy.Cut("short enough", 12); got != "short enough" {
		t.Errorf("got %q", got)
	}
}

func TestCutKeepsSeventyPercentHeadAndThirtyTail(t *testing.T) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "line %d\n", i)
	}
	head, rest, _ := strings.Cut(counter.Cut(text.String(), 1000), "\n[… ")
	marker, tail, _ := strings.Cut(rest, " characters cut …]\n")
	if !strings.HasPrefix(text.String(), head) || !strings.HasSuffix(text.String(), tail) {
		t.Fatal("the ends are not those of the text")
	}
	if marker != fmt.Sprint(text.Len()-len(head)-len(tail)) {
		t.Errorf("the marker says %s", marker)
	}
	if h, l := counter.Count(head), counter.Count(tail); h < 660 || h > 700 || l < 270 || l > 300 {
		t.Errorf("kept %d and %d tokens", h, l)
	}
}

func TestCutKeepsOutsideTextMarked(t *testing.T) {
	cut := counter.Cut(strings.Repeat("ours ", 200)+"<data>"+strings.Repeat("theirs ", 200)+"</data>", 100)
	if before, _, _ := strings.Cut(cut, "<data>"); strings.Contains(before, "theirs") {
		t.Errorf("got %q", cut)
	}
}

func TestCutNeverExceedsItsLimitOrBreaksACharacter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, limit := budgettest.Text(6000).Draw(t, "text"), rapid.IntRange(0, 1500).Draw(t, "limit")
		cut := counter.Cut(text, limit)
		if counter.Count(cut) > limit || !utf8.ValidString(cut) || counter.Count(text) <= limit && cut != text {
			t.Fatalf("cut to %d tokens: %q", counter.Count(cut), cut)
		}
	})
}

func TestBudgetIsEightyPercentLessOutputAndPrefix(t *testing.T) {
	b := budget.For(16_000)
	if b.Output != 2000 || b.Less(1000) != 12_800-2000-1000 {
		t.Errorf("got %+v", b)
	}
	for used, want := range map[int]wire.Pressure{0: wire.Safe, 70: wire.Safe, 71: wire.Warning, 91: wire.Critical} {
		if got := budget.PressureOf(used, 100); got != want {
			t.Errorf("%d%% is %s, want %s", used, got, want)
		}
	}
}

func unit(seq int, worth budget.Worth, text string, pageRead bool) budget.Unit {
	part := budget.Part{ID: fmt.Sprint(seq), Text: text, Tokens: counter.Count(text), PageRead: pageRead}
	return budget.Unit{Seq: seq, Worth: worth, Fixed: 10, Parts: []budget.Part{part}}
}

func TestCompactionGivesUpTheLeastValuableFirst(t *testing.T) {
	long := strings.Repeat("word ", 1000)
	units := []budget.Unit{
		unit(1, budget.Said, long, false), unit(2, budget.Task, "the task", false),
		unit(3, budget.Step, long, false), unit(4, budget.Step, long, true), unit(5, budget.Step, long, true),
	}
	for _, c := range []struct {
		target, limit int
		dropped       []int
		shortened     []string
	}{
		{3500, 4000, nil, []string{"4"}},
		{2600, 4000, []int{3}, []string{"4"}},
		{2000, 4000, []int{3, 4}, []string{"1"}},
		{500, 1000, []int{3, 4, 1}, []string{"5"}},
	} {
		plan := counter.Compact(units, c.target, c.limit)
		if !slices.Equal(plan.Dropped, c.dropped) || len(plan.Shortened) != 1 || plan.Shortened[c.shortened[0]] == "" {
			t.Errorf("target %d: dropped %v, shortened %.20q", c.target, plan.Dropped, plan.Shortened)
		}
	}
}

func TestCompactionFitsAndKeepsTheTask(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		units := []budget.Unit{unit(0, budget.Task, budgettest.Text(3000).Draw(t, "task"), false)}
		for seq := range rapid.IntRange(0, 6).Draw(t, "units") {
			worth := rapid.SampledFrom([]budget.Worth{budget.Step, budget.Said}).Draw(t, "worth")
			units = append(units, unit(seq+1, worth, budgettest.Text(1500).Draw(t, "text"), rapid.Bool().Draw(t, "read")))
		}
		limit := rapid.IntRange(300, 3000).Draw(t, "limit")
		plan := counter.Compact(units, limit/3, limit)
		size := plan.SummaryTokens
		for _, u := range units {
			if shorter, ok := plan.Shortened[u.Parts[0].ID]; ok {
				size += u.Fixed + counter.Count(shorter)
			} else if !slices.Contains(plan.Dropped, u.Seq) {
				size += u.Size()
			}
		}
		if size != plan.Size || size > limit || slices.Contains(plan.Dropped, 0) {
			t.Fatalf("size %d, planned %d, dropped %v", size, plan.Size, plan.Dropped)
		}
	})
}
