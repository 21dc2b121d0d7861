package markdown

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// FuzzMarkdown holds that no text, whole or streamed, becomes markup that loads or runs something.
func FuzzMarkdown(f *testing.F) {
	f.Add("# A\n\n[b](javascript:c) ![d](https://e.example/f) <img src=g onerror=h>\n\n```\"i\n<script>\n```\n", uint8(3))
	f.Add("$a<b$ \\(c\\) [1: \"<d>\"] [2]\n\n$$\ne\n$$\n\\[f\\]\n| g |\n|---|\n| $h|i$ |\n- [x] <https://j.example>", uint8(7))
	f.Add("a\n\xbb\xbb\n`", uint8(25))
	f.Fuzz(func(t *testing.T, text string, delta uint8) {
		whole, _ := Cited(text, true)
		shown, _ := stream(text, int(delta)+1+len(text)/8)
		tokens := html.NewTokenizer(strings.NewReader(whole + strings.Join(shown, "")))
		for tokens.Next() != html.ErrorToken {
			token := tokens.Token()
			if token.Type != html.TextToken && slices.Contains([]string{"script", "img", "iframe", "style", "link", "svg", "object", "form"}, token.Data) {
				t.Errorf("it holds %s", token)
			}
			for _, attribute := range token.Attr {
				if strings.HasPrefix(attribute.Key, "on") || attribute.Key == "src" || attribute.Key == "href" && strings.HasPrefix(strings.ToLower(attribute.Val), "javascript:") {
					t.Errorf("it holds %s", token)
				}
			}
		}
	})
}
