package server_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hack-pad/hackpadfs"
	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/wasm/policy"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
)

// These tests hold every build to what each release stored. scripts/samples says how the samples were made.

const (
	said     = "items.#.user.text"
	answered = "items.#(reply.final==true)#.reply.text"
	steps    = "items.#(step)#.step.[tool,outcome]"
)

func TestEveryKindOfEventAndOfKeyHasASample(t *testing.T) {
	records := map[string][]byte{}
	for _, s := range samples() {
		for key, value := range s.rows("outrigger", "records") {
			records[key] = value
			if storetest.IsOf(key, "event/") {
				for field := range gjson.ParseBytes(value).Map() {
					records["field "+field] = value
				}
			}
		}
	}
	kinds := slices.Clone(storetest.Kinds)
	for field := range reflect.TypeFor[events.Event]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		kinds = append(kinds, "field "+name)
	}
	for _, kind := range kinds {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(records)), func(key string) bool { return storetest.IsOf(key, kind) }) {
			t.Errorf("testdata/stored has no sample of %q: have scripts/samples make one, then run `npm run samples`", kind)
		}
	}
}

// sealedAway matches the blanks that settings hold in place of their secrets.
var sealedAway = regexp.MustCompile(`,"(apiKey|token)":""`)

func TestNothingThatWasStoredIsDroppedOnReading(t *testing.T) {
	eachSample(t, func(p *profile, s sample) {
		p.ok(p.start("later"))
		records := s.rows("outrigger", "records")
		first := p.pushed()
		p.keeps("settings", gjson.Parse(sealedAway.ReplaceAllString(string(records["settings"]), "")), first.Get("#(settings).settings"))
		p.keeps("grants", gjson.GetBytes(records["grants"], "list"), first.Get("#(grants).grants.list"))
		p.keeps("schedules", gjson.GetBytes(records["schedules"], "list"), p.call("listSchedules", "{}").Get("list"))
		p.keeps("memory", gjson.ParseBytes(s.rows("outrigger-files", "contents")["memory/memory.json"]), gjson.Parse(p.content(p.call("exportMemory", "{}"))))
		chats := gjson.Parse(p.content(p.call("exportChats", `{"chats":`+first.Get("#(chats).chats.list.#.id").Raw+`}`)))
		audit := p.call("listAudit", `{"from":0,"to":9000000000000}`)
		for key, value := range records {
			switch parts, stored := strings.Split(key, "/"), gjson.ParseBytes(value); parts[0] {
			case "event":
				p.keeps(key, stored, chats.Get(fmt.Sprintf("chats.#(id==%q).events.%d", parts[1], stored.Get("seq").Int()-1)))
			case "audit":
				p.keeps(key, stored, audit.Get(fmt.Sprintf("entries.#(at==%q)", parts[1])))
				if sent := stored.Get("sent"); sent.Exists() {
					if body := p.content(p.call("readSent", `{"sent":`+sent.Raw+`}`)); len(body) != int(stored.Get("bytes").Int()) {
						p.Errorf("the body of %s comes back as %d bytes", key, len(body))
					}
				}
			}
		}
		locks := policy.Read(s.read("policy.json"), policy.Manifest{HostPermissions: []string{"<all_urls>"}})
		p.keeps("policy", gjson.ParseBytes(s.read("policy.json")), gjson.ParseBytes(store.JSON("", locks.Policy).Value))
	})
}

func (p *profile) showsOrderAndBatch() {
	p.Helper()
	p.shows(p.chat("order"),
		said, `["Order what is on my list. My phone is 138 1234 5678."]`, answered, `["The **teapot** is ordered. 茶壶已下单。"]`,
		"items.#(user).user.attachments.#.name", `["list.txt"]`,
		`items.#(step.outcome==ok)#.step|#(tool!="view_page")#.tool`, `["read_attachment","interact_element","agent_memory","agent_file","preview_ui","manage_tab","search_knowledge"]`,
		"items.#(memory).memory.undone", "true", "items.#(changes).changes.#.[kind,undone]", `[["created",true]]`)
	p.shows(p.call("batchResults", `{"chat":"batch","count":9}`),
		"file", `"members.csv"`, "rows.#.[number,values,outcome]", `[[2,["Ada","1"],"ok"],[3,["李雷","2"],"ok"]]`)
}

func TestStoredChatsReadAsTheyDidAndGoOn(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		p.ok(p.start("later"))
		list := p.pushed().Get("#(chats).chats.list")
		p.shows(list, "#(id==order).[title,pins.#]", `["Teapot order",1]`, "#(id==fork).[shelf,status]", `["archived","stopped"]`)
		p.showsOrderAndBatch()
		p.shows(p.chat("plan"), "items.@reverse.#(reply).reply.text", `"It costs 12 euros."`, "options.assistant", `"buyer"`,
			"items.#(subtask).subtask.[name.en,outcome]", `["Find the price","ok"]`, "items.#(review).review.score", "9")
		p.shows(p.chat("compacted"), said, `["What was agreed?"]`, answered, `["They agreed on nothing."]`)
		p.shows(p.chat("research"), "items.#(reply.final==true).reply.sources.#.title", `["Bridge"]`)
		p.shows(p.chat("scheduled"), "items.#(pass).pass.[name,outcome]", `["Enrol","ok"]`)
		p.shows(p.chat("relayed"), said, `["Write a haiku."]`, "items.#.reply.text", `["Steam on the window."]`)
		p.shows(p.chat(list.Get(`#(title=="A long talk").id`).Str), "earlier", "true", "items.@reverse.#(reply).reply.text", `"Line 54"`)
		p.shows(p.try("search", `{"id":1,"query":"茶壶"}`), "#(found).found.hits.#.message.chat", `["order"]`)
		for _, query := range []string{"the teapot is ordered", "list.txt", "Teapot order"} {
			p.shows(p.try("search", `{"id":1,"chat":"order","onlyChat":true,"query":"`+query+`"}`), "#(found).found.hits.#.message.chat", `["order"]`)
		}
		p.shows(p.call("getUsage", "{}"), "chats.#(chat==order).usage.output", "70")

		p.call("send", `{"chat":"order","id":"next","text":"And now?"}`)
		if p.shows(p.chat("order"), "status", `"done"`); !strings.Contains(p.told, "One teapot") || !strings.Contains(p.told, "茶壶已下单") {
			p.Errorf("the model was not given the earlier turn:\n%s", p.told)
		}
	})
}

func TestALongChatIsDrawnAnewFromWhatTheFirstReleaseStored(t *testing.T) {
	eachSample(t, func(p *profile, s sample) {
		if filepath.Base(string(s)) != "0.1.0" {
			return
		}
		var id string
		for key, value := range s.rows("outrigger", "records") {
			if chat, isTail := strings.CutPrefix(key, "tail/"); isTail {
				id = chat
				p.ok(p.records.Commit(store.Record{Key: key, Value: bytes.ReplaceAll(value, []byte("Line 54"), []byte("As it was drawn"))}))
			}
		}
		p.ok(p.start("later"))
		p.shows(p.chat(id), "items.@reverse.#(reply).reply.text", `"Line 54"`)
	})
}

func TestAStoredChangeThatWasUnderWayIsNotMadeAgain(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		p.ok(p.start("later"))
		for _, id := range []string{"interrupted", "awaiting"} {
			p.shows(p.chat(id), "[status,resumable]", `["interrupted",true]`)
			p.call("resume", `{"chat":"`+id+`","id":"resume"}`)
		}
		p.shows(p.chat("interrupted"), steps, `[["interact_element","unknown"]]`, answered, `["Still here."]`)
		p.shows(p.chat("awaiting"), said, `["Download the map."]`, answered, `["Still here."]`)
		if len(p.ran) > 0 {
			p.Errorf("%v ran", p.ran)
		}
	})
}

func TestAStoredApprovalIsAskedAgainInTheSameBrowserSession(t *testing.T) {
	eachSample(t, func(p *profile, _ sample) {
		stored := must(store.List[events.Event](&p.records, "event/awaiting/"))
		p.ok(p.start(stored[slices.IndexFunc(stored, func(event events.Event) bool { return event.Started != nil })].Started.Session))
		waiting := p.chat("awaiting")
		p.shows(waiting, "status", `"waiting"`)
		p.call("answer", `{"chat":"awaiting","answer":"once","approval":`+waiting.Get("items.@reverse.#(approval).id").Raw+`}`)
		if !slices.Equal(p.ran, []string{"download_file"}) {
			p.Errorf("%v ran", p.ran)
		}
	})
}

func (p *profile) showsMemorySkillAndWorkflow() {
	p.Helper()
	p.shows(p.call("listMemory", "{}"), "entries.#.[content,importance]", `[["Ada drinks oolong, 乌龙茶.",8]]`)
	skill := p.call("listSkills", "{}").Get("skills.#(name==tea-order)")
	if text := p.call("readSkill", `{"id":`+skill.Get("id").Raw+`}`).Get("text").Str; !strings.Contains(text, "Always choose oolong.") {
		p.Errorf("the skill says %q", text)
	}
	p.shows(p.call("listWorkflows", "{}"), "list.#.[name,steps,parameters.#.name,problem]", `[["Enrol",3,["full_name","code"]]]`)
}

func TestWhatWasStoredBesideChatsCanBeUsed(t *testing.T) {
	eachSample(t, func(p *profile, s sample) {
		p.ok(p.start("later"))
		p.showsMemorySkillAndWorkflow()
		if s.rows("outrigger", "records")["secrets"] != nil {
			p.shows(p.call("listSignIns", "{}"), "list.#.[name,user,hasCode]", `[["shop","ada",true]]`)
		}
		p.shows(p.call("listSchedules", "{}"), "list.#(id==weekly).[terms.name,timing.clock,paused,last.chat]", `["Enrol","09:00",true,"scheduled"]`)
		p.shows(p.call("listKnowledge", "{}"), "collections.#.[name,documents.#.name]", `[["Handbook",["travel.md"]]]`)
		// The second is found by its vector alone.
		for query, heading := range map[string]string{"出租车": "出租车", "lodging": "Hotels"} {
			if found := p.call("searchKnowledge", `{"text":"`+query+`","limit":3}`); !strings.Contains(found.Get("hits").Raw, heading) {
				p.Errorf("%s finds %s", query, found)
			}
		}

		for name, entry := range s.rows("outrigger-files", "contents") {
			if strings.HasPrefix(name, "trash/") && gjson.GetBytes(entry, "name").Str == "old.txt" {
				p.call("restoreFile", `{"request":{"trashId":`+gjson.GetBytes(entry, "id").Raw+`}}`)
			}
		}
		for _, name := range []string{"plan.txt", "old.txt"} {
			if text := p.content(p.call("readFile", `{"path":"`+name+`"}`)); text != "The text of "+name {
				p.Errorf("%s holds %q", name, text)
			}
		}
	})
}

func TestNoKeyStaysInTheClearAndEachComesBack(t *testing.T) {
	eachSample(t, func(p *profile, s sample) {
		p.ok(p.start("later"))
		p.ok(p.start("later"))
		now, records := p.pushed().Get("#(settings).settings"), bytes.Join(must(p.records.Read("", "\uffff")), nil)
		for _, path := range []string{"providers.0.apiKey", "providers.1.apiKey", "daemons.0.token"} {
			// Only 0.1.0 exported its secrets.
			secret := cmp.Or(gjson.GetBytes(s.read("exports/settings.json"), "settings."+path).Str, now.Get(path).Str)
			if secret == "" || now.Get(path).Str != secret || bytes.Contains(records, []byte(secret)) {
				p.Errorf("%s was %q, is %s, and is in the clear: %v", path, secret, now.Get(path), bytes.Contains(records, []byte(secret)))
			}
		}
	})
}

func TestExportsImportIntoANewProfile(t *testing.T) {
	eachSample(t, func(old *profile, s sample) {
		p := newProfile(old.T)
		p.ok(p.start("new"))
		now := p.importSettings(p.given(s, "settings.json")).Get("#(settings).settings")
		pairing := regexp.MustCompile(`("(token|activeDaemon)": )"[^"]*"`)
		p.keeps("settings", gjson.GetBytes(pairing.ReplaceAll(s.read("exports/settings.json"), []byte(`$1""`)), "settings"), now)
		p.call("importFile", p.given(s, "chats.json"))
		p.call("importMemory", `{"file":`+p.given(s, "memory.json")+`}`)
		p.call("importSkill", `{"file":`+p.given(s, "skill.zip")+`}`)
		p.call("saveWorkflow", string(store.JSON("", map[string]string{"text": string(s.read("exports/workflow.yaml"))}).Value))
		p.showsOrderAndBatch()
		p.showsMemorySkillAndWorkflow()

		// Nothing imports the audit trail, but others' programs read it.
		old.ok(old.start("later"))
		lines := func(text string) gjson.Result { return gjson.Get(text, "..@this") }
		p.keeps("audit", lines(string(s.read("exports/audit.jsonl"))), lines(old.content(old.call("exportAudit", "{}"))))
	})
}

var versionField = regexp.MustCompile(`("(version|format)": ?|format: )\d+`)

// newer returns the bytes with every version in them raised.
func newer(stored []byte) []byte { return versionField.ReplaceAll(stored, []byte("${1}99")) }

func (p *profile) refusesAsNewer(method, params string) {
	p.Helper()
	if got := p.try(method, params).Get("#(response).response"); !strings.Contains(strings.ToLower(got.Raw), "newer") {
		p.Errorf("%s gives %.200s", method, got)
	}
}

func TestARecordFromANewerBuildIsRefusedAndKept(t *testing.T) {
	for kind, request := range map[string][2]string{
		"settings": {}, "grants": {}, "masking": {},
		"event/order/":          {"send", `{"chat":"order","id":"next","text":"Hello"}`},
		"schedules":             {"deleteSchedule", `{"id":"once"}`},
		"text/":                 {"search", `{"id":1,"query":"teapot"}`},
		"audit/":                {"listAudit", `{"from":0,"to":9000000000000}`},
		"knowledge/collection/": {"deleteCollection", `{"collection":"handbook"}`},
	} {
		t.Run(kind, func(t *testing.T) {
			eachSample(t, func(p *profile, s sample) {
				for key, value := range s.rows("outrigger", "records") {
					if kind == "text/" {
						value[0] = 99
					}
					if storetest.IsOf(key, kind) {
						p.ok(p.records.Commit(store.Record{Key: key, Value: newer(value)}))
					}
				}
				before := must(p.records.Read(kind, kind+"\uffff"))
				if err := p.start("later"); request[0] != "" {
					p.refusesAsNewer(request[0], request[1])
				} else if !errors.Is(err, store.ErrNewer) {
					p.Errorf("the core starts with %v", err)
				}
				if !slices.EqualFunc(before, must(p.records.Read(kind, kind+"\uffff")), bytes.Equal) {
					p.Error("the records were changed")
				}
			})
		})
	}
}

func TestAFileFromANewerBuildIsRefused(t *testing.T) {
	eachSample(t, func(p *profile, s sample) {
		memory := newer(must(hackpadfs.ReadFile(p.files, "memory/memory.json")))
		p.ok(hackpadfs.WriteFullFile(p.files, "memory/memory.json", memory, 0o644))
		p.ok(p.start("later"))
		p.refusesAsNewer("deleteMemory", `{"id":"tea"}`)
		p.refusesAsNewer("saveWorkflow", string(store.JSON("", map[string]string{"text": string(newer(s.read("exports/workflow.yaml")))}).Value))
		// The wrapper may be of today's version while its content is not.
		for _, name := range []string{"chats.json", "settings.json"} {
			wrapper, content, _ := bytes.Cut(s.read("exports/"+name), []byte("exportedAt"))
			for _, data := range [][]byte{slices.Concat(newer(wrapper), []byte("exportedAt"), content), slices.Concat(wrapper, []byte("exportedAt"), newer(content))} {
				p.refusesAsNewer("importFile", string(store.JSON("", must(p.WriteFile(name, "", data))).Value))
			}
		}
		if problem := policy.Read(newer(s.read("policy.json")), policy.Manifest{}).Problem; problem == nil || !strings.Contains(problem.Error(), "newer") {
			p.Errorf("a newer policy gives %v", problem)
		}

		p.ok(hackpadfs.WriteFullFile(p.files, "format", []byte("99"), 0o644))
		p.ok(p.start("later"))
		p.refusesAsNewer("trashFile", `{"request":{"path":"plan.txt"}}`)
	})
}
