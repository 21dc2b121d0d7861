package gate

import (
	"errors"
	"slices"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
)

func scope(site string) events.Need { return events.Need{Kind: events.NeedScope, Scope: site} }

func TestJudge(t *testing.T) {
	read, change := catalog.Rule{Effect: catalog.Reads}, catalog.Rule{Effect: catalog.Changes}
	typing := catalog.Rule{Effect: catalog.Changes, Sends: true}
	closing := catalog.Rule{Effect: catalog.Sensitive, OrdinaryOnOwnTab: true}
	on := func(site string, rule catalog.Rule) Request {
		return Request{Rule: rule, Scopes: []string{site}, Destination: site}
	}
	flow := events.Need{Kind: events.NeedFlow, From: "mail", Scope: "shop"}
	sensitive := events.Need{Kind: events.NeedSensitive, Scope: "shop"}
	command := catalog.Builtin.Find(catalog.AgentExec).Rule
	risky := events.Need{Kind: events.NeedRisky, Scope: "shop"}
	paying := on("shop", change)
	paying.Consequence, paying.Likeness = events.Paying, "a"
	consequence := func(kind events.Consequence, site, likeness string) []events.Need {
		return []events.Need{{Kind: events.NeedConsequence, Scope: site, Consequence: kind, Likeness: likeness}}
	}
	pay := consequence(events.Paying, "shop", "a")
	for name, c := range map[string]struct {
		adjust  func(*Gate, *Request)
		request Request
		want    []events.Need
	}{
		"a change in scope":          {nil, on("shop", typing), nil},
		"a read outside":             {nil, on("bank", read), []events.Need{scope("bank")}},
		"an always grant":            {nil, on("mail", read), nil},
		"allowed for this call":      {func(g *Gate, _ *Request) { g.Call = []events.Need{scope("bank")} }, on("bank", read), nil},
		"a resource":                 {nil, on("@cookies", read), []events.Need{scope("@cookies")}},
		"ask mode, a read":           {func(g *Gate, _ *Request) { g.Mode = settings.Ask }, on("shop", read), nil},
		"ask mode, a change":         {func(g *Gate, _ *Request) { g.Mode = settings.Ask }, on("shop", change), []events.Need{{Kind: events.NeedChange, Scope: "shop"}}},
		"sensitive":                  {nil, on("shop", closing), []events.Need{sensitive}},
		"sensitive is never kept":    {func(g *Gate, _ *Request) { g.Always[sensitive] = true }, on("shop", closing), []events.Need{sensitive}},
		"sensitive, switched off":    {func(g *Gate, _ *Request) { g.ConfirmSensitive = false }, on("shop", closing), nil},
		"closing an own tab":         {func(_ *Gate, r *Request) { r.OwnTab = true }, on("shop", closing), nil},
		"typing after private":       {func(g *Gate, _ *Request) { g.Private = []string{"mail"} }, on("shop", typing), []events.Need{flow}},
		"clicking after private":     {func(g *Gate, _ *Request) { g.Private = []string{"mail"} }, on("shop", change), nil},
		"typing where it's from":     {func(g *Gate, _ *Request) { g.Private = []string{"mail"} }, on("mail", typing), nil},
		"typing in another's frame":  {func(g *Gate, r *Request) { g.Private, r.Frames = []string{"mail"}, []string{"shop"} }, on("mail", typing), []events.Need{flow}},
		"a granted flow":             {func(g *Gate, _ *Request) { g.Private, g.Chat[flow] = []string{"mail"}, true }, on("shop", typing), nil},
		"risky always asks":          {func(g *Gate, r *Request) { g.ConfirmSensitive, g.Always[risky], r.Risky = false, true, true }, on("shop", command), []events.Need{risky}},
		"a command after private":    {func(g *Gate, _ *Request) { g.ConfirmSensitive, g.Private = false, []string{"@files", "mail"} }, on("shop", command), []events.Need{flow}},
		"paying":                     {nil, paying, pay},
		"paying, switched off":       {func(g *Gate, _ *Request) { g.ConfirmConsequential = false }, paying, nil},
		"paying is never kept":       {func(g *Gate, _ *Request) { g.Chat[pay[0]], g.Always[pay[0]] = true, true }, paying, pay},
		"a like payment":             {func(g *Gate, _ *Request) { g.Alike = pay }, paying, nil},
		"an unlike payment":          {func(g *Gate, _ *Request) { g.Alike = consequence(events.Paying, "shop", "b") }, paying, pay},
		"the like, elsewhere":        {func(g *Gate, _ *Request) { g.Alike = consequence(events.Paying, "mail", "a") }, paying, pay},
		"an order's own payment":     {func(g *Gate, _ *Request) { g.Call = consequence(events.Ordering, "shop", "b") }, paying, nil},
		"a model's word covers none": {func(g *Gate, _ *Request) { g.Call = consequence(events.Irreversible, "shop", "a") }, paying, pay},
		"confirming a payment":       {func(_ *Gate, r *Request) { r.Confirms, r.Follows = true, events.Paying }, paying, nil},
		"confirming another deed":    {func(_ *Gate, r *Request) { r.Confirms, r.Follows = true, events.Deleting }, paying, pay},
		"a possible repeat":          {func(_ *Gate, r *Request) { r.Repeats = true }, on("shop", change), []events.Need{{Kind: events.NeedRepeat, Scope: "shop"}}},
	} {
		g := Gate{Mode: settings.Auto, ConfirmSensitive: true, ConfirmConsequential: true, Chat: map[events.Need]bool{scope("shop"): true}, Always: map[events.Need]bool{scope("mail"): true}}
		if c.adjust != nil {
			c.adjust(&g, &c.request)
		}
		if got, err := g.Judge(c.request); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
	}
}

func TestReadOnlyRefusesEveryChangeInTheCatalog(t *testing.T) {
	for _, tool := range catalog.Builtin {
		for _, c := range append([]catalog.Case{{Rule: tool.Rule}}, tool.Cases...) {
			_, err := Gate{Mode: settings.ReadOnly}.Judge(Request{Rule: c.Rule, OwnTab: true})
			if errors.Is(err, ErrReadOnly) == (c.Rule.Effect == catalog.Reads) {
				t.Errorf("%s %v: got %v", tool.Name, c.Values, err)
			}
		}
	}
}

func TestScopeOf(t *testing.T) {
	for address, want := range map[string]string{
		"https://WWW.Example.com:443/a%zz": "example.com", "http://example.com:8080?x=a@b": "example.com:8080",
		"https://good.example@evil.example/": "evil.example", "https://mail.example.com": "mail.example.com",
		"blob:https://example.com/1": "example.com", "file:///tmp/a": "@files", "chrome://settings": "", "about:blank": "", "http://[::1]:81/": "[::1]:81",
	} {
		if got := ScopeOf(address); got != want {
			t.Errorf("ScopeOf(%q) = %q, want %q", address, got, want)
		}
	}
}

func TestAddress(t *testing.T) {
	for given, want := range map[string]string{
		"example.com/a b": "https://example.com/a%20b", "localhost:3000": "http://localhost:3000", "HTTP://Bücher.example/": "http://xn--bcher-kva.example/",
		"http://[::1]:81/": "http://[::1]:81/", "http://good.example。evil.example": "http://good.example.evil.example",
		`http://good.example\@evil.example/`: "", "http://good.example@evil.example/": "", "http://evil.example／.good.example": "",
		"javascript:alert(1)": "", "data:text/html,x": "", "file:///tmp/a": "", "chrome://settings": "", "/path": "", "": "", "http:evil.example": "",
	} {
		if got, err := Address(given); got != want || (err != nil) != (want == "") {
			t.Errorf("Address(%q) = %q, %v; want %q", given, got, err, want)
		}
	}
}

func TestSpells(t *testing.T) {
	const text = "Compare shop.example/a?b=1, (https://b.example/Oar_(boat)) and 看看https://c.example/x。"
	for address, want := range map[string]bool{
		"https://shop.example/a?b=1": true, "https://c.example/x": true,
		"https://shop.example/a?b=12": false, "https://shop.example/a": false, "https://c.example/x#y": false, "https://b.example/Oar": false,
	} {
		if Spells(text, address) != want {
			t.Errorf("Spells(%q) is not %v", address, want)
		}
	}
}

func TestReasonsJoinTheFlowsToOneSite(t *testing.T) {
	flow := func(from, to string) events.Need { return events.Need{Kind: events.NeedFlow, From: from, Scope: to} }
	got := Reasons([]events.Need{scope("shop"), flow("mail", "shop"), flow("@tabs", "shop"), flow("mail", "ads")})
	if len(got) != 3 || got[1].En != "This chat has read mail, your tabs' titles, and would now send text to shop." {
		t.Errorf("got %v", got)
	}
}

func TestNamed(t *testing.T) {
	for text, want := range map[string][]string{
		"Compare www.Shop.example with https://b.example/x?next=evil.example.":  {"shop.example", "b.example"},
		"打开http://127.0.0.1:8080/页面，再看看news.example。":                           {"127.0.0.1:8080", "news.example"},
		"Go to http://wiki. Then mail bob@evil.example about 3.14 and setup.py": {"wiki"},
	} {
		if got := Named(text); !slices.Equal(got, want) {
			t.Errorf("Named(%q) = %v, want %v", text, got, want)
		}
	}
}
