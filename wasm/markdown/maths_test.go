package markdown

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var formulaMarkup = regexp.MustCompile(`(?s)<code class="language-math(-display)?">(.*?)</code>`)

// formulas lists the TeX in a text, with "D:" before what is displayed on its own line.
func formulas(source string) (found []string) {
	for _, match := range formulaMarkup.FindAllStringSubmatch(HTML(source), -1) {
		found = append(found, strings.Replace(match[1], "-display", "D:", 1)+html.UnescapeString(match[2]))
	}
	return found
}

func TestFormulasKeepTheirTeX(t *testing.T) {
	for source, want := range map[string][]string{
		`$a_1 * b_2$ and $c*d*e<f$`:                       {"a_1 * b_2", "c*d*e<f"},
		`设$x$为\(\{1\}\)，第 $n$th, $ \pi $`:                 {"x", `\{1\}`, "n", `\pi`},
		`So $$E=mc^2$$ and \[ x \] and $\$5$`:             {"D:E=mc^2", "D:x", `\$5`},
		"Then\n$$\na\n=\n- b \\\\\n# c\n$$\nso $y$":       {"D:a\n=\n- b \\\\\n# c", "y"},
		"1. Step\n   \\[\n   a \\\\[2pt]\n   + b\n   \\]": {"D:a \\\\[2pt]\n+ b"},
		"> $$\\sum\n> x$$ with $z$":                       {"D:\\sum\nx", "z"},
		"It is $$\nx^2\n$$":                               {"D:x^2"},
		"| a |\n|---|\n| $x_1$ |":                         {"x_1"},
		"It costs $5, and $x$ more":                       {"x"},
	} {
		if got := formulas(source); !slices.Equal(got, want) {
			t.Errorf("%q holds %q, want %q", source, got, want)
		}
	}
}

func TestPricesAndCodeAreNoFormulas(t *testing.T) {
	for _, source := range []string{
		"$5 and $6", "$5-$6", "US$5/US$6", "**$5** or **$6**", "5$ or 6$", "$ 5 and $ 6", "从$5涨到$ 6", "5$和6$", "$5\n6$",
		"$HOME/$USER", "$A:${B}", "`$a$`", "$5 for `a$`", "```\n$$\nx\n$$\n```", `\$a\$`, `see \[1\]`, "$$\n\ntext\n\n$$", "Price: $$ or $$$",
	} {
		if got := formulas(source); got != nil {
			t.Errorf("%q holds %q", source, got)
		}
	}
}

func TestDelimitersLoseNoText(t *testing.T) {
	piece := rapid.SampledFrom([]string{"$", "$$", `\[`, `\]`, `\(`, `\)`, `\`, "\n", "\n\n", " ", "\t", "> ", "- ", "Z", "^", "<"})
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(piece, 0, 30).Draw(t, "pieces"), "")
		if got := HTML(source); strings.Count(got, "Z") != strings.Count(source, "Z") || strings.Contains(got, "<Z") {
			t.Fatalf("HTML(%q) = %q", source, got)
		}
	})
}
