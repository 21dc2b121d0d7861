package watch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
)

const address = "https://shop.test/tea"

// rig is a list with one watch, on a page that the test draws.
type rig struct {
	*List
	t interface{ Fatalf(string, ...any) }

	now           time.Time
	page          func() wire.PageReading
	loads, judged int
	told          []wire.InboxEntry
	down          error
}

func newRig(t interface{ Fatalf(string, ...any) }, condition wire.WatchCondition) *rig {
	r := &rig{t: t, now: time.Date(2026, 3, 9, 13, 0, 0, 0, time.UTC)}
	r.restart(&storetest.Memory{})
	given := wire.NewWatch{ID: "tea", Name: "Tea", URL: address, Condition: condition, Timing: wire.Timing{Repeat: wire.Minutes, Every: 30}}
	if err := r.Add(given, r.now); err != nil {
		t.Fatalf("%v", err)
	}
	return r
}

func (r *rig) restart(kept store.Store) {
	r.List = &List{Store: kept, World: r, SetAlarm: func(int64) {}, SetBusy: func(bool) {}, Changed: func() {}}
}

func (r *rig) Load(wire.PageRequest) (wire.PageReading, error) {
	r.loads++
	page := r.page()
	page.URL, page.At = address, r.now.UnixMilli()
	return page, nil
}

func (r *rig) Judge(_, text string, _ []string) (bool, events.Usage, error) {
	r.judged++
	return strings.Contains(text, "Open"), events.Usage{Requests: 1}, r.down
}

func (r *rig) Tell(entry wire.InboxEntry, _ string) error {
	r.told = append(r.told, entry)
	return nil
}

// tick returns the number of alerts that the next due check gives, in a new worker.
func (r *rig) tick() int {
	before := len(r.told)
	r.restart(r.Store)
	if err := r.Tick(func() time.Time { return r.now }); err != nil {
		r.t.Fatalf("%v", err)
	}
	r.now = r.now.Add(30 * time.Minute)
	return len(r.told) - before
}

func (r *rig) show(lines ...string) int {
	r.page = func() wire.PageReading { return wire.PageReading{Status: 200, Lines: lines} }
	return r.tick()
}

var onChange = wire.WatchCondition{Kind: wire.WhenChanged}

func TestNoiseNeverAlertsAndEachRealChangeDoesOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := newRig(t, onChange)
		adverts := []string{"Fly south", "Learn to knit", "Try our soup", "Sleep well"}[:rapid.IntRange(2, 4).Draw(t, "adverts")]
		price, slot, stock, rows := 10, 14, "In stock", []string{"Oolong"}
		r.page = func() wire.PageReading {
			return wire.PageReading{Status: 200, Lines: append([]string{
				r.now.Format("Monday, January 2, 2006 3:04 PM"), r.now.Format("2006年1月2日 15:04:05"), adverts[r.loads%len(adverts)],
				fmt.Sprintf("Price: $%d.50, set %d minutes ago", price, r.loads), fmt.Sprintf("Page: %dms", r.loads), stock,
				fmt.Sprintf("Dr Lee, 9 March %d:00 (ref %016x)", slot, r.loads*7919), fmt.Sprintf("Opened ⟦day %d|2026-01-01T00:00:00Z⟧", r.loads),
			}, rows...)}
		}
		r.tick()
		for step, change := range rapid.SliceOfN(rapid.IntRange(0, 8), 1, 30).Draw(t, "changes") {
			want := 1
			switch change {
			case 0:
				price++
			case 1:
				slot = (slot + 5) % 24
			case 2:
				stock = map[string]string{"In stock": "Sold out", "Sold out": "In stock"}[stock]
			case 3:
				rows = append(rows, fmt.Sprint("Tea ", step))
			default:
				want = 0
			}
			if got := r.tick(); got != want {
				t.Fatalf("change %d gave %d alerts: %v", change, got, r.told)
			}
		}
	})
}

func TestWhatOnlyLooksLikeNoiseIsAChange(t *testing.T) {
	for _, pair := range [][2]string{
		{"Appointment at 13:00", "Appointment at 13:30"},
		{"Talk at 16:00", "Talk at 16:30"},
		{"Ships in 3 days", "Ships in 5 days"},
		{"Delivery on 9 March", "Delivery on 10 March"},
		{"Parcel 1Z999AA10123456784", "Parcel 1Z999AA10123456799"},
		{"Due ⟦in 2 days|2026-03-11T00:00:00Z⟧", "Due ⟦in 3 days|2026-03-12T00:00:00Z⟧"},
		{"Tea\nIn stock\nJam\nSold out", "Tea\nSold out\nJam\nIn stock"},
	} {
		r := newRig(t, onChange)
		if r.show(strings.Split(pair[0], "\n")...); r.show(strings.Split(pair[1], "\n")...) != 1 {
			t.Errorf("%q was missed", pair)
		}
	}
}

func TestANewRowIsAllThatAnAlertShowsOfAList(t *testing.T) {
	r := newRig(t, onChange)
	list := func(titles ...string) []string {
		lines := []string{strings.Repeat("I", len(titles)) + " open"}
		for _, title := range titles {
			lines = append(lines, "☐", title, "opened", "by", "maya")
		}
		return append(lines, "Page of "+titles[0])
	}
	r.show(list("Crash", "Typo", "Slow")...)
	r.show(list("Squeak", "Crash", "Typo", "Slow")...)
	values := r.told[0].Values
	if values[0].Value != "III open\nPage of Crash" || values[1].Value != "IIII open\nSqueak\nopened\nby\nmaya\n☐\nPage of Squeak" {
		t.Errorf("the alert shows %q, then %q", values[0].Value, values[1].Value)
	}
}

func TestAFigureThatMovesWithEachLoadIsNotLearntAway(t *testing.T) {
	r := newRig(t, onChange)
	r.page = func() wire.PageReading { return wire.PageReading{Lines: []string{fmt.Sprint("Bid: ", r.loads)}} }
	if got := []int{r.tick(), r.tick(), r.tick()}; !slices.Equal(got, []int{0, 1, 1}) {
		t.Error(got)
	}
}

func TestAnObstacleIsToldOnceAndKeepsTheBaseline(t *testing.T) {
	for code, page := range map[string]wire.PageReading{
		"watch_sign_in": {Status: 404, SignInLink: true, Lines: []string{"Not found"}},
		"watch_captcha": {Status: 200, Lines: []string{"Verify you are human"}},
		"watch_http":    {Status: 503, Lines: []string{"Price 0"}},
		"watch_network": {Error: "refused"},
		"watch_missing": {Status: 200, Missing: true},
		"watch_broken":  {Status: 200, Lines: []string{"Something went wrong"}},
		"watch_large":   {Status: 200, Lines: make([]string, MaxLines+1)},
	} {
		r := newRig(t, onChange)
		r.show("Price 10")
		r.page = func() wire.PageReading { return page }
		got := []int{r.tick(), r.tick()}
		all, _ := r.All(wire.None{})
		got = append(got, r.show("Price 10"), r.show("Price 12"))
		if !slices.Equal(got, []int{1, 0, 0, 1}) || all.List[0].Problem.Code != code || r.told[0].Kind != wire.EntryFailed || r.told[1].Values[0].Value != "Price 10" {
			t.Errorf("%s: %v %v", code, got, r.told)
		}
	}
}

func TestAModelIsAskedOnlyAfterAChangeAndAgainIfItFailed(t *testing.T) {
	r := newRig(t, wire.WatchCondition{Kind: wire.WhenJudged, Text: "It is open"})
	got := []int{r.show("Shut"), r.show("Shut"), r.show("Closed")}
	r.down = errors.New("down")
	got = append(got, r.show("Open"))
	r.down = nil
	got = append(got, r.show("Open"), r.show("Open"), r.show("Open late"))
	if !slices.Equal(got, []int{0, 0, 0, 1, 1, 0, 0}) || r.judged != 5 || r.told[1].Kind != wire.EntryAlert {
		t.Errorf("alerts %v, requests %d", got, r.judged)
	}
}

func TestSimpleConditions(t *testing.T) {
	for text, value := range map[string]float64{"$1,234.50": 1234.5, "1.234,50 €": 1234.5, "1 299 kr": 1299, "12,5": 12.5, "1,299": 1299, "Low: −3": -3, "￥８０": 80} {
		above, _ := holds(wire.WatchCondition{Kind: wire.WhenAbove, Number: value - 0.01}, text)
		below, _ := holds(wire.WatchCondition{Kind: wire.WhenBelow, Number: value + 0.01}, text)
		if !above || !below {
			t.Errorf("%q is not %v", text, value)
		}
	}
	if _, err := holds(wire.WatchCondition{Kind: wire.WhenBelow, Number: 5}, "3 left at $20"); !errors.Is(err, errNumbers) {
		t.Errorf("it chose among numbers: %v", err)
	}
	r := newRig(t, wire.WatchCondition{Kind: wire.WhenContains, Text: "available"})
	got := []int{r.show("Unavailable"), r.show("Available"), r.show("Available now"), r.show("Gone"), r.show("Available")}
	if !slices.Equal(got, []int{0, 1, 0, 0, 1}) || r.judged > 0 {
		t.Error(got)
	}
}

func TestTheHistoryIsBoundedAndGoesWithItsWatch(t *testing.T) {
	r, ref := newRig(t, onChange), wire.WatchRef{ID: "tea"}
	for price := range maxHistory + 5 {
		r.show("Tea", fmt.Sprint(price))
	}
	if history, _ := r.History(ref); len(history.Entries) != maxHistory || !slices.Equal(history.Entries[0].Diff, []string{" Tea", "-53", "+54"}) {
		t.Errorf("%d entries, the last %v", len(history.Entries), history.Entries[0])
	}
	err := r.Delete(ref)
	if history, _ := r.History(ref); err != nil || len(history.Entries) > 0 || r.show("Jam") > 0 {
		t.Errorf("it stayed: %v", err)
	}
}
