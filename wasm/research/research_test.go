package research

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/cite"
)

func TestSearchAddressesAsUsersTypeThem(t *testing.T) {
	for given, want := range map[string]string{
		"https://s.test/?q={query}":       "https://s.test/?q=a%20%26%23%E6%A1%A5",
		"s.test/find/%s":                  "https://s.test/find/a%20%26%23%E6%A1%A5",
		"https://s.test/?q={searchTerms}": "https://s.test/?q=a%20%26%23%E6%A1%A5",
		"https://s.test/?q=":              "",
		"https://{query}.test/":           "",
		"javascript:{query}":              "",
	} {
		if got, _ := SearchURL(settings.ResearchOptions{Engine: settings.OwnTemplate, Template: given}, "a &#桥"); got != want {
			t.Errorf("%q gives %q", given, got)
		}
	}
	for _, given := range []string{"localhost:8080", "http://localhost:8080/", "http://localhost:8080/search?q=%s"} {
		if got, _ := SearchURL(settings.ResearchOptions{Engine: settings.Searxng, SearxngURL: given}, "a"); got != "http://localhost:8080/search?q=a&format=json" {
			t.Errorf("%q gives %q", given, got)
		}
	}
}

func TestResultsComeOutOfTheEnginesRedirects(t *testing.T) {
	for engine, links := range map[settings.SearchEngine][]string{
		"duckduckgo": {"https://duckduckgo.com/y.js?ad=1", "https://duckduckgo.com/l/?uddg=https%3A%2F%2Fa.test%2Fp&rut=1"},
		"google":     {"https://maps.google.com/maps?q=x", "https://www.google.com/url?q=https://a.test/p&sa=U"},
		"bing":       {"https://www.bing.com/ck/a?u=a1L2ltYWdlcw", "https://www.bing.com/ck/a?!&&p=1&u=a1aHR0cHM6Ly9hLnRlc3QvcA&ntb=1"},
		"brave":      {"mailto:a@a.test", "https://a.test/p", "http://www.a.test/p/?utm_source=x#top"},
	} {
		options, visit := settings.ResearchOptions{Engine: engine}, &wire.Visit{Status: 200, Links: []wire.Link{{URL: "https://menu.test/"}}}
		for _, link := range links {
			visit.Links = append(visit.Links, wire.Link{URL: link, Headed: true})
		}
		address, _ := SearchURL(options, "q")
		if got := Searched(options, catalog.Args{"url": address}, visit).Links; !slices.Equal(got, []string{"https://a.test/p"}) {
			t.Errorf("%s gives %v", engine, got)
		}
	}
}

func TestALinkThatOnlyGoogleCanOpenIsKeptToBeFollowed(t *testing.T) {
	const sealed = "https://www.google.com/goto?url=CAESWQHrOzAV"
	options := settings.ResearchOptions{Engine: "google"}
	address, _ := SearchURL(options, "q")
	visit := &wire.Visit{Status: 200, Text: "Results", Links: []wire.Link{
		{URL: sealed + "a", Headed: true}, {URL: "https://www.google.com/search?q=more", Headed: true}, {URL: sealed + "b", Headed: true},
	}}
	if got := Searched(options, catalog.Args{"url": address}, visit).Links; !slices.Equal(got, []string{sealed + "a", sealed + "b"}) {
		t.Errorf("it gives %v", got)
	}
}

func TestSearxngWithoutJSONIsReadAsAPage(t *testing.T) {
	options := settings.ResearchOptions{Engine: settings.Searxng, SearxngURL: "https://s.test"}
	address, _ := SearchURL(options, "q")
	again := Searched(options, catalog.Args{"url": address, "json": true}, &wire.Visit{Status: 403}).Again
	if again.String("url") != "https://s.test/search?q=q" || again["json"] != nil {
		t.Errorf("it tries %v", again)
	}
}

func TestAnArticleIsNoWall(t *testing.T) {
	article := strings.Repeat("Please sign in, says the CAPTCHA. ", 50)
	if why := obstacle(&wire.Visit{Status: 200, Text: article, Password: true, Captcha: true, Scripted: true}); why != "" {
		t.Errorf("it is skipped as %s", why)
	}
}

func TestExcerptsKeepEachSourcesBestPassageWithinTheRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sources []events.Source
		for range rapid.IntRange(1, 4).Draw(t, "sources") {
			filler := func() string {
				return strings.Repeat("Minutes of the 委员会 meeting.\n", rapid.IntRange(0, 150).Draw(t, "lines"))
			}
			sources = append(sources, events.Source{Text: filler() + "The toll is ten.\n" + filler()})
		}
		tokens := rapid.IntRange(2200, 6000).Draw(t, "tokens")
		cut := Excerpts(sources, []string{"What are the tolls?"}, tokens)
		if size := len(cite.List(cut)); size > tokens*bytesPerToken*21/20 || strings.Count(cite.List(cut), "The toll is ten.") != len(sources) {
			t.Fatalf("%d bytes: %s", size, cite.List(cut))
		}
	})
}
