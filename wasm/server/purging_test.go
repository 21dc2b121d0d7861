package server_test

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

// traceKeeper plays the browser's side of a purge.
type traceKeeper struct {
	typed   wire.Typed
	removed []wire.Traces
	broken  bool
}

func (k *traceKeeper) Typed() (wire.Typed, error) { return k.typed, nil }

func (k *traceKeeper) RemoveTraces(traces wire.Traces) error {
	if k.broken {
		return errors.New("the worker was stopped")
	}
	k.removed = append(k.removed, traces)
	return nil
}

// holding returns the keys of the records that have the text in their key or value.
func (p *profile) holding(text string) (keys []string) {
	for key, value := range p.records.All() {
		if strings.Contains(key, text) || bytes.Contains(value, []byte(text)) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (p *profile) bin(id string) { p.call("shelveChat", `{"chat":"`+id+`","shelf":"deleted"}`) }

func (p *profile) purge(id string) {
	p.bin(id)
	p.call("purgeChats", `{"chats":["`+id+`"]}`)
}

// naming returns the records that belong to a chat or point at it, other than its usage figures and a workflow's sent keys.
func (p *profile) naming(id string) []string {
	keys := slices.Concat(p.holding("/"+id+"/"), p.holding(`"chat":"`+id+`"`))
	for key := range p.records.All() {
		if strings.HasSuffix(key, "/"+id) {
			keys = append(keys, key)
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return strings.HasPrefix(key, "usage/") || strings.HasPrefix(key, "once/") })
}

func TestAPurgedChatLeavesNoRecordAndTouchesNoOther(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		p.ok(p.start("later"))
		for _, listed := range p.pushed().Get("#(chats).chats.list.#.id").Array() {
			id := listed.Str
			marker := "marker-of-" + id
			p.try("send", `{"chat":"`+id+`","id":"marked","text":"`+marker+`"}`)
			p.call("renameChat", `{"chat":"`+id+`","title":"`+marker+`"}`)
			p.ok(p.server.Inbox.Post(wire.InboxEntry{ID: id, Chat: id, Values: []wire.EntryValue{{Value: marker}}}))
			p.engine.Guard.Trail.Note(time.Now(), wire.AuditEntry{Chat: id, URL: marker})
			p.bin(id)
			// This one still waits for a commit.
			p.engine.Guard.Trail.Note(time.Now(), wire.AuditEntry{Chat: id, URL: marker})
			others := p.records.All()
			if found := p.holding(marker); len(found) < 4 {
				p.Fatalf("%s is only in %v", marker, found)
			}
			for _, key := range p.naming(id) {
				delete(others, key)
			}

			p.call("purgeChats", `{"chats":["`+id+`"]}`)
			p.call("listAudit", `{"from":0,"to":1}`)
			if left := append(p.holding(marker), p.naming(id)...); len(left) > 0 {
				p.Errorf("%s has left %v", id, left)
			}
			now := p.records.All()
			for key, value := range others {
				if !bytes.Equal(now[key], value) {
					p.Errorf("purging %s changed %s", id, key)
				}
			}
		}
		p.shows(p.call("listSchedules", "{}"), "list.#(id==weekly).[terms.name,last.chat]", `["Enrol",""]`)
	})
}

func TestTheBrowserIsToldWhatOnlyThePurgedChatHad(t *testing.T) {
	eachSample(t, func(p *profile, s sample) {
		p.ok(p.start("later"))
		ordered := "Order what is on my list. My phone is 138 1234 5678."
		p.browser.typed = wire.Typed{
			Searches: []string{"THANK-YOU card", "茶壶 & nothing", "narwhal"},
			Inputs:   []string{ordered, "What was agreed?", "Never sent"},
		}
		answer := p.chat("order").Get("items.#(reply.final==true).id").Raw
		p.call("forkChat", `{"chat":"copy","from":{"chat":"order","item":`+answer+`}}`)
		p.purge("order")
		p.purge("copy")
		first, last := p.browser.removed[0], p.browser.removed[1]
		if len(first.Files)+len(first.Prototypes) > 0 || !slices.Equal(first.Typed.Inputs, []string{"Never sent"}) {
			p.Errorf("the copy loses %+v", first)
		}
		prototypes := slices.Collect(maps.Keys(s.rows("outrigger-prototypes", "prototypes")))
		if len(last.Files) != 2 || !slices.Equal(last.Prototypes, prototypes) || !slices.Equal(last.Typed.Inputs, []string{ordered, "Never sent"}) {
			p.Errorf("with the copy go %+v", last)
		}
		if !slices.Equal(first.Typed.Searches, p.browser.typed.Searches[:2]) || !slices.Contains(first.Titles, "Teapot order") || !slices.Contains(first.Titles, ordered) {
			p.Errorf("with the chat go %+v", first)
		}
	})
}

func TestTheNextWorkerFinishesAPurge(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		p.ok(p.start("later"))
		p.bin("order")
		p.browser.broken = true
		p.shows(p.try("purgeChats", `{"chats":["order"]}`), "#(response).response.problem.code", `"storage"`, "#(chats).chats.purged", `["order"]`)

		p.browser.broken = false
		p.ok(p.start("later"))
		p.shows(p.pushed(), "#(chats).chats.list.#(id==order)", "")
		p.shows(p.try("shelveChat", `{"chat":"order","shelf":"listed"}`), "#(response).response.problem.code", `"no_chat"`)
		p.ok(p.server.EmptyBin(time.Now()))
		if left := p.naming("order"); len(left) > 0 || len(p.browser.removed[0].Files) != 2 {
			p.Errorf("%v is left, and the browser removed %+v", left, p.browser.removed)
		}
	})
}

func TestADamagedChatCanBePurged(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		p.ok(p.records.Commit(store.Record{Key: "event/order/0000000002", Value: []byte("{half")}))
		p.ok(p.start("later"))
		p.call("clearStored", `{"kind":"chats"}`)
		for key := range p.records.All() {
			if kind, _, _ := strings.Cut(key, "/"); slices.Contains([]string{"event", "chat", "text", "tail"}, kind) {
				p.Errorf("%s is left", key)
			}
		}
	})
}

func TestAPolicyKeepsTheTrailButNotWhatWasSent(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		p.ok(p.start("later"))
		p.server.Lock(settings.Locks{Policy: &settings.Policy{}})
		entries := func() gjson.Result { return p.call("listAudit", `{"from":0,"to":9000000000000}`) }
		before := entries()
		p.purge("order")
		p.shows(p.try("clearStored", `{"kind":"trail"}`), "#(response).response.problem.code", `"locked"`)
		if bodies := must(p.records.Read("sent/order/", "sent/order/\uffff")); entries().Raw != before.Raw || len(bodies) > 0 {
			p.Errorf("%d bodies are left, and %s of %s entries", len(bodies), entries().Get("total"), before.Get("total"))
		}
	})
}

func TestOnlyRestoringBringsADeletedChatBack(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		p.ok(p.start("later"))
		p.shows(p.try("purgeChats", `{"chats":["order"]}`), "#(response).response.problem.code", `"not_deleted"`)
		p.bin("order")
		next := `{"chat":"order","id":"next","text":"And now?"}`
		p.shows(p.try("send", next), "#(response).response.problem.code", `"chat_deleted"`, "#(chats)", "")
		p.call("shelveChat", `{"chat":"order","shelf":"listed"}`)
		p.call("send", next)
	})
}

func TestTheVersionThatAnEditReplacedOpensAsACopy(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		p.ok(p.start("later"))
		earlier := `{"chat":"earlier","from":{"chat":"compacted","item":""}}`
		p.shows(p.try("forkChat", earlier), "#(response).response.problem.code", `"no_earlier"`)
		p.call("redo", `{"item":`+p.chat("compacted").Get("items.#(user).id").Raw+`,"send":{"chat":"compacted","id":"again","text":"Who came?"}}`)
		p.call("forkChat", earlier)
		p.shows(p.chat("compacted"), said, `["Who came?"]`)
		p.shows(p.chat("earlier"), said, `["What was agreed?"]`, answered, `["They agreed on nothing."]`)
	})
}
