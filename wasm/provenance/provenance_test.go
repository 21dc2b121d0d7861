package provenance

import (
	"testing"

	"outrigger/shared/events"
)

func TestAValueIsFoundOnlyWhole(t *testing.T) {
	for _, c := range []struct {
		text, value string
		want        bool
	}{
		{"Pay Ada  Byron.", "ada byron", true}, {"$40", "40.00", true}, {"DE89 3704 0044 0532", "DE89370400440532", true}, {"给张三转50元", "张三", true},
		{"rooms 12 14", "14", true}, {"1,100", "100", false}, {"120", "1200", false}, {"12.50", "12", false}, {"a@b.co.uk", "a@b.co", false}, {"x", "", false},
	} {
		if holds(plain(c.text), plain(c.value)) != c.want {
			t.Errorf("%q in %q: want %v", c.value, c.text, c.want)
		}
	}
}

func TestAPageThatRepeatsTheModelIsNoOrigin(t *testing.T) {
	page := passage{text: "payee: eve smith", origin: events.FromPage}
	for want, journal := range map[events.Origin][][]passage{
		events.FromNowhere: {{{text: "eve smith"}, page}, {{text: "eve"}, {text: "smith"}, page}},
		events.FromPage:    {{page, {text: "eve smith"}}, {}},
		events.FromUser:    {{page, {text: "pay eve smith", origin: events.FromUser}}},
	} {
		for _, passages := range journal {
			if got := originOf("eve smith", passages).origin; got != want {
				t.Errorf("%v: got %q, want %q", passages, got, want)
			}
		}
	}
}
