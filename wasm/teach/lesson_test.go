package teach

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/signin"
)

const site = "https://shop.example"

type seen = wire.Observation

// shown numbers the observations, and puts them in one tab of one page unless they say otherwise.
func shown(all ...seen) wire.Showing {
	for i := range all {
		each := &all[i]
		each.At += float64(100 * (i + 1))
		if each.Tab = max(each.Tab, 1); each.ID == "" {
			each.ID = strconv.Itoa(i)
		}
		if each.Page == "" {
			each.Page = site + "/"
		}
		if each.Frame == "" {
			each.Frame = site
		}
	}
	return wire.Showing{State: wire.Stopped, Observations: all}
}

func click(name string, press wire.ShownPress) seen {
	return seen{Target: &events.Landmark{Role: "button", Name: name}, Press: &press}
}

func fill(name string, fill wire.ShownFill) seen {
	fill.Element = name
	return seen{ID: name + fill.Value, Target: &events.Landmark{Role: "textbox", Name: name}, Field: &events.Field{Kind: events.TextField, Before: fill.Value}, Fill: &fill}
}

func typed(name, value string) seen { return fill(name, wire.ShownFill{Value: value, Typed: true}) }

func password(value string) seen {
	return fill("Password", wire.ShownFill{Value: value, Typed: true, Masked: true})
}

func post(path string) seen {
	return seen{Request: &wire.ShownRequest{Sent: wire.HeldRequest{ID: path, Method: "POST", URL: site + path, Kind: wire.ByScript}, Status: 200}}
}

func text(words string) seen {
	return seen{Sight: &wire.ShownSight{Lines: []wire.ShownLine{{Change: "new", Name: words, Text: strconv.Quote(words)}}}}
}

func arrival(path string, how wire.ShownArrival) seen { return seen{Page: site + path, Arrival: &how} }

func listed(showing wire.Showing, locks settings.Locks) string {
	var lines []string
	for _, each := range Read(showing, locks).View(nil, nil).Steps {
		lines = append(lines, strings.TrimSpace(each.Label.En+" "+each.Value))
	}
	return strings.Join(lines, "; ")
}

func TestOnlyWhatAWorkflowMustRepeatBecomesAStep(t *testing.T) {
	plain, none := wire.ShownPress{Plain: true}, wire.ShownPress{}
	late := text("An advert")
	late.At = 60_000
	for name, c := range map[string]struct {
		shown wire.Showing
		want  string
	}{
		"a click that changes nothing": {shown(click("Idle", none), click("Save", none), post("/save")), "Click “Save”"},
		"analytics":                    {shown(click("Idle", none), post("/analytics")), ""},
		"a clock":                      {shown(click("Words", plain), text("12:01")), ""},
		"a change long after":          {shown(click("Idle", none), late), ""},
		"a field filled twice":         {shown(typed("Name", "Al"), typed("Town", "Ely"), typed("Name", "Ada")), "Fill in “Town” Ely; Fill in “Name” Ada"},
		"a field sent twice": {
			shown(typed("Name", "Al"), click("Add", none), post("/add"), typed("Name", "Ada")), "Fill in “Name” Al; Click “Add”; Fill in “Name” Ada",
		},
		"a calendar": {
			shown(fill("Due", wire.ShownFill{Value: "14"}), click("Due", wire.ShownPress{Of: "Due14", OnField: true}), click("14", wire.ShownPress{Of: "Due14"}), text("x")),
			"Fill in “Due” 14",
		},
		"a dropdown that is a menu": {
			shown(click("More", wire.ShownPress{Of: "m", OnField: true}), text("Close"), click("Close", wire.ShownPress{Of: "m"}), post("/close")),
			"Click “More”; Click “Close”",
		},
		"a button that resets the field beside it": {
			shown(fill("Count", wire.ShownFill{Value: "1", Beside: true}), click("Buy", wire.ShownPress{Of: "Count1"}), post("/buy")), "Click “Buy”",
		},
		"a click elsewhere that saves a field": {
			shown(typed("Name", "Ada"), seen{Press: &wire.ShownPress{Plain: true, Blank: true}}, post("/save")), "Fill in “Name” Ada; Press Tab",
		},
		"a copy that is used, and one that is not": {
			shown(seen{Copy: &wire.ShownCopy{Text: "Total"}}, seen{Copy: &wire.ShownCopy{Text: "$1,204.50"}}, typed("Sum", "1204.50")),
			"Copy from the page $1,204.50; Fill in “Sum” 1204.50",
		},
		"Back": {
			shown(click("Next", none), arrival("/next", wire.ShownArrival{}), arrival("/", wire.ShownArrival{History: true})), "Click “Next”; Go back",
		},
		"the page's own Back button": {shown(click("Return", none), arrival("/list", wire.ShownArrival{History: true})), "Click “Return”"},
		"a look at another tab": {
			shown(typed("Name", "Ada"), seen{Tab: 2, Page: "https://news.example/", Arrival: &wire.ShownArrival{Typed: "https://news.example/"}}), "Fill in “Name” Ada",
		},
	} {
		// Reports come from several processes, in any order.
		all := c.shown.Observations
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		if got := listed(c.shown, settings.Locks{}); got != c.want {
			t.Errorf("%s: the steps are %q, not %q", name, got, c.want)
		}
	}
}

func TestNothingIsKeptFromAClosedSite(t *testing.T) {
	framed := typed("Salary", "9000")
	framed.Frame = "https://payroll.example"
	locks := settings.Locks{Sites: settings.SiteFilter{Never: []string{`^payroll\.example$`}}}
	if got := listed(shown(typed("Name", "Ada"), framed), locks); got != "Fill in “Name” Ada" {
		t.Errorf("the steps are %q", got)
	}
}

func TestNoSecretReachesTheDraft(t *testing.T) {
	secrets := []string{"row&lock-77", "row%26lock-77", "493817", "4242 4242 4242 4242"}
	lesson := Read(shown(
		typed("User", "ada"), password(secrets[0]), click("Sign in", wire.ShownPress{}), arrival("/in?password="+secrets[1], wire.ShownArrival{}),
		text("Welcome with "+secrets[0]), typed("Verification code", secrets[2]), typed("Number", secrets[3]),
		click("Pay", wire.ShownPress{}), post("/pay"), text("Paid by "+secrets[3]),
	), settings.Locks{})
	ada := signin.SignIn{ID: "1", Name: "shop", Site: site, User: "Ada", Password: secrets[0], TOTP: &signin.TOTP{}}
	elsewhere, another := ada, ada
	elsewhere.Site, another.User = "https://other.example", "bo"
	for name, c := range map[string]struct {
		saved    signin.SignIn
		standIns int
	}{"saved": {ada, 3}, "saved for another site": {elsewhere, 0}, "saved for another user": {another, 0}} {
		saved := signin.List{c.saved}
		draft, err := lesson.Draft(saved, nil, catalog.Builtin)
		if err != nil || slices.ContainsFunc(append(secrets, "withheld"), func(secret string) bool { return strings.Contains(draft.Text, secret) }) {
			t.Errorf("%s: %v\n%s", name, err, draft.Text)
		}
		if strings.Count(draft.Text, "{{signin.shop.") != c.standIns || strings.Count(draft.Text, "secret: true") != 3-c.standIns*2/3 {
			t.Errorf("%s: the stand-ins or the secret parameters are wrong:\n%s", name, draft.Text)
		}
		if offers := lesson.Offers(saved); (len(offers) == 1 && offers[0].Info.User == "ada" && offers[0].Password == secrets[0]) != (c.standIns == 0) {
			t.Errorf("%s: it offers %v", name, offers)
		}
	}
}
