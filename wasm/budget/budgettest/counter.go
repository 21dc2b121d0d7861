// Package budgettest gives native tests a real token counter, offline, and text in many scripts.
package budgettest

import (
	"flag"
	"strings"

	"github.com/pkoukk/tiktoken-go-loader/assets"
	"pgregory.net/rapid"

	"outrigger/wasm/budget"
)

// Counter counts with the vocabulary that the extension ships.
var Counter = budget.NewCounter(func() ([]byte, error) { return assets.Assets.ReadFile("o200k_base.tiktoken") })

// Property tests repeat exactly, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }

var samples = []string{
	"The quick brown fox isn't here. ", "今天的天气很好，我们去公园散步吧。", "こんにちは世界", "مرحبا بالعالم ", "नमस्ते दुनिया ", "สวัสดีชาวโลก",
	"👩‍👩‍👧🎉", "func main() { x := []int{1, 2} }\n", "https://example.com/a?b=1&c=%E4%B8%AD ", "aGVsbG8+Zm9vYmFy/9x", "a", " ", "\n\n", "1234567", "<|endoftext|>",
}

// Text generates text in any script, of up to about maxBytes.
func Text(maxBytes int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		var text strings.Builder
		for range rapid.IntRange(1, 4).Draw(t, "runs") {
			run := rapid.OneOf(rapid.SampledFrom(samples), rapid.StringN(1, 12, -1)).Draw(t, "run")
			text.WriteString(strings.Repeat(run, 1+maxBytes/4*rapid.IntRange(0, 10).Draw(t, "tenths")/10/len(run)))
		}
		return text.String()
	})
}
