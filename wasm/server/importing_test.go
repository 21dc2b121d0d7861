package server_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/plainjson"
	"outrigger/wasm/journal"
)

func (p *profile) handed(text string) string {
	return string(plainjson.Of(must(p.WriteFile("file.json", "", []byte(text)))))
}

// importSettings makes every change that a file offers, and returns the pushes that followed.
func (p *profile) importSettings(file string) gjson.Result {
	return p.try("importSettings", `{"file":`+file+`,"changes":`+p.call("importFile", file).Get("changes.#.id").Raw+`}`)
}

// later makes a request at a time of its own.
func (p *profile) later(method, params string) gjson.Result {
	time.Sleep(time.Second)
	return p.call(method, params)
}

func (p *profile) exported() string {
	return p.content(p.later("exportChats", `{"chats":["trip"]}`))
}

func (p *profile) line(id string) gjson.Result {
	return gjson.ParseBytes(must(p.records.Read("chat/"+id, "chat/"+id))[0])
}

func twoProfiles(t *testing.T, test func(a, b *profile)) {
	synctest.Test(t, func(t *testing.T) {
		a, b := newProfile(t), newProfile(t)
		for _, p := range []*profile{a, b} {
			p.ok(p.start("new"))
			p.importSettings(p.handed(`{"modelName":"m"}`))
		}
		a.later("send", `{"chat":"trip","id":"one","text":"When is the ferry?"}`)
		test(a, b)
	})
}

func TestImportingAgainKeepsTheNewerTitleAndEveryBookmark(t *testing.T) {
	twoProfiles(t, func(a, b *profile) {
		pin := func(p *profile, kind string, on bool) {
			item := p.chat("trip").Get("items.#(" + kind + ").id").Raw
			p.later("pin", fmt.Sprintf(`{"message":{"chat":"trip","item":%s},"on":%v}`, item, on))
		}
		a.later("shelveChat", `{"chat":"trip","shelf":"archived"}`)
		b.shows(b.later("importFile", b.handed(a.exported())), "chats", `["trip"]`, "archived", "1")
		b.shows(b.line("trip"), "shelf", `"archived"`)

		a.later("renameChat", `{"chat":"trip","title":"Second"}`)
		pin(a, "user", true)
		second := a.exported()
		a.later("renameChat", `{"chat":"trip","title":"Third"}`)
		third := a.exported()
		pin(b, "reply", true)
		b.shows(b.later("importFile", b.handed(second)), "known", "1", "renamed", "1", "bookmarks", "1")
		b.later("importFile", b.handed(third))
		b.later("importFile", b.handed(second))
		b.shows(b.line("trip"), "title", `"Third"`, "pins.#", "2")

		b.later("renameChat", `{"chat":"trip","title":"Mine"}`)
		pin(b, "user", false)
		b.later("shelveChat", `{"chat":"trip","shelf":"deleted"}`)
		b.shows(b.later("importFile", b.handed(third)), "@this", `{"known":1,"restored":1}`)
		b.shows(b.line("trip"), "title", `"Mine"`, "pins.#", "1", "shelf", `"archived"`)
	})
}

func TestAChatThatGrewOnBothSidesIsKeptTwice(t *testing.T) {
	twoProfiles(t, func(a, b *profile) {
		b.later("importFile", b.handed(a.exported()))
		a.later("send", `{"chat":"trip","id":"there","text":"And back?"}`)
		b.later("send", `{"chat":"trip","id":"here","text":"How much?"}`)
		imported := b.later("importFile", b.handed(a.exported()))
		b.shows(imported, "beside", "1")
		b.shows(b.chat("trip"), "items.#.user.text", `["When is the ferry?","How much?"]`)
		b.shows(b.chat(imported.Get("chats.0").Str), "items.#.user.text", `["When is the ferry?","And back?"]`)
		a.later("renameChat", `{"chat":"trip","title":"Return"}`)
		b.shows(b.later("importFile", b.handed(a.exported())), "@this", `{"known":1,"renamed":1}`)

		// Only an answer differs.
		b.shows(b.later("importFile", b.handed(strings.Replace(a.exported(), "Still here.", "At noon.", 1))), "beside", "1")
	})
}

func TestALargeImportIsStoredInWholeChats(t *testing.T) {
	twoProfiles(t, func(_, b *profile) {
		var sessions []string
		for i := range 150 {
			sessions = append(sessions, fmt.Sprintf(`{"title":"Chat %d","messageHistory":[%s{"content":"Last"}]}`, i, strings.Repeat(`{"content":"Hi"},`, 39)))
		}
		pushes := b.try("importFile", b.handed("["+strings.Join(sessions, ",")+"]"))
		// The import has paused after its first commit, which is how a kill would leave it.
		stored := must(journal.List(&b.records))
		if len(stored) == 0 || len(stored) == len(sessions) || !pushes.Get("#(importing.storing)").Exists() {
			t.Fatalf("%d chats are stored, after %.300s", len(stored), pushes)
		}
		if events, each := must(b.records.Read("event/", "event/\uffff")), len(must(journal.Open(&b.records, stored[0].ID)).Events); len(events) != each*len(stored) {
			t.Errorf("%d events for %d chats of %d", len(events), len(stored), each)
		}
		time.Sleep(time.Second)
		b.shows(b.pushed(), "#(response).response.result.chats.#", "150")
	})
}
