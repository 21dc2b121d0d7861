package markdown

import (
	"slices"
	"strings"
	"testing"

	"outrigger/shared/wire"
)

func TestEachCitationIsOneElement(t *testing.T) {
	html, found := Cited("It costs $5 [1: \"costs *$5* <b>\"][2：“十五天”], or more [3].\n\n"+
		"`[4: \"code\"]`, list[5], [6](https://a.test) and <cite>[7]</cite>\n\n[8] A list", true)
	want := []wire.Citation{{Source: 1, Quote: "costs *$5* <b>"}, {Source: 2, Quote: "十五天"}, {Source: 3}, {Source: 7}}
	if !slices.Equal(found, want) || strings.Count(html, "<cite>") != len(want) {
		t.Errorf("found %v in %s", found, html)
	}
	if html, found := Cited("See [3].", false); found != nil {
		t.Errorf("with no sources, %s", html)
	}
}
