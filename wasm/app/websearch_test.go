package app

import (
	"context"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
)

const searchTides = `search_web {"query":"tides & times"}`

// newSearching is a world whose engine answers with found.
func newSearching(t failer, found wire.Visit, adjust ...func(*settings.Settings)) *world {
	w := newWorld(t, adjust...)
	onTabs := w.tool
	w.tool = func(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		if call.Tool == catalog.SearchWeb {
			return visit(found), nil
		}
		return onTabs(ctx, call)
	}
	return w
}

var tideResults = wire.Visit{Status: 200, Text: "Results", Links: []wire.Link{{URL: "https://a.test/tides", Title: "Tides", Snippet: "High water is at noon."}}}

func TestASearchAsksOnlyOnceTheChatHasReadSomethingPrivate(t *testing.T) {
	w := newSearching(t, tideResults)
	w.script(calls(searchTides), calls(searchTides), calls("page_content"), calls(searchTides))
	w.send("Search the web for tides")
	if needs := w.answer(events.Deny).Needs; !slices.Equal(needs, []events.Need{{Kind: events.NeedFlow, From: "shop.example", Scope: "html.duckduckgo.com"}}) {
		t.Errorf("it asked for %v", needs)
	}
	w.expect(events.Done)
	w.told("Source 1: Tides | https://a.test/tides\nHigh water is at noon.")
	if address := gjson.GetBytes(w.ran[0].Args, "url").Str; w.timesRan(catalog.SearchWeb) != 2 || address != "https://html.duckduckgo.com/html/?q=tides%20%26%20times" {
		t.Errorf("%d searches, the first at %s", w.timesRan(catalog.SearchWeb), address)
	}
}

func TestASearchThatCannotBeMadeSaysWhy(t *testing.T) {
	engine := func(engine settings.SearchEngine) func(*settings.Settings) {
		return func(s *settings.Settings) { s.Research.Engine = engine }
	}
	for said, each := range map[string]struct {
		call   string
		found  wire.Visit
		engine settings.SearchEngine
		ran    int
	}{
		"asks for a CAPTCHA":        {searchTides, wire.Visit{Status: 200, Captcha: true}, "bing", 1},
		"with an error (HTTP 503)":  {searchTides, wire.Visit{Status: 503}, "bing", 1},
		"bing.com did not answer":   {searchTides, wire.Visit{}, "bing", 1},
		"showed no results":         {searchTides, wire.Visit{Status: 200, Text: "Nothing found"}, "bing", 1},
		"is switched off":           {searchTides, tideResults, settings.NoSearch, 0},
		"has no usable address":     {searchTides, tideResults, settings.Searxng, 0},
		"1 to 400 characters":       {`search_web {"query":" "}`, tideResults, "bing", 0},
		"give only query. The sear": {`search_web {"query":"a","url":"https://mail.google.com/"}`, tideResults, "google", 0},
	} {
		w := newSearching(t, each.found, engine(each.engine))
		w.script(calls(each.call))
		w.send("Go")
		w.expect(events.Done)
		if w.told(said); w.timesRan(catalog.SearchWeb) != each.ran {
			t.Errorf("%s: it ran %d times", said, w.timesRan(catalog.SearchWeb))
		}
	}
}

func TestARequestToSearchIsOfferedTheToolAndLeavesThePageBehind(t *testing.T) {
	for _, text := range []string{
		"Search the web for kayak rentals in Bergen", "Look up the population of Lagos", "What's the latest news on the port strike?",
		"Can you check online whether the ferry runs on Sunday?", "Google how to descale a kettle", "Search the web for the price of a Switch 2",
		"Search online for reviews of the Pixel 9",
		"上网搜一下卑尔根的皮划艇租赁", "帮我在网上查查拉各斯的人口", "港口罢工有什么最新新闻？", "百度一下怎么除水垢", "联网搜索这周的金价",
	} {
		w := newSearching(t, tideResults)
		w.script(calls(searchTides))
		message := w.message(text)
		message.Look = ""
		w.must(w.Send(message))
		status := w.settle().Status()
		if offered := slices.ContainsFunc(w.requests[0].Tools, func(tool llm.Tool) bool { return tool.Name == catalog.SearchWeb }); !offered || status != events.Done {
			t.Errorf("%q: offered %v, and the chat is %s", text, offered, status)
		}
	}
}
