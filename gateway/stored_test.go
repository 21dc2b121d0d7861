package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"outrigger/shared/gateway"
	"outrigger/shared/knowledge"
	. "outrigger/shared/testkit"
)

func TestAStoredDatabaseOpensWhole(t *testing.T) {
	for _, version := range Must(os.ReadDir("../testdata/stored")) {
		t.Run(version.Name(), func(t *testing.T) {
			read := func(name string) string {
				return string(Must(os.ReadFile(filepath.Join("../testdata/stored", version.Name(), "gateway", name))))
			}
			r := newRig(t, func(m turn) {
				if m.body.Get("input").Exists() {
					fmt.Fprint(m, `{"data":[{"index":0,"embedding":[1,0,0.1]}]}`)
					return
				}
				m.say("Project Heron again.")
				m.end()
			})
			r.sql(read("database.sql"))
			r.env = append(r.env, "GATEWAY_EMBEDDING_MODEL=scripted-embedder", "TZ=UTC")

			r.run("user list", "ada", "sales")
			r.run("review show 2", "What is new?", "It is called Project Heron.")
			records := r.audit()
			for line := range strings.Lines(read("audit.jsonl")) {
				for field, stored := range gjson.Parse(line).Map() {
					now := records[gjson.Get(line, "request").Str].Get(field)
					if isTime := !stored.Time().IsZero(); isTime && !now.Time().Equal(stored.Time()) || !isTime && now.Raw != stored.Raw {
						t.Errorf("%s was exported as %s, and is now %s", field, stored, now)
					}
				}
			}

			token, p := read("token"), r.serve(1, "--keep-answers", "876000h")[0]
			r.holds(textOf(p.fetch(token, "leave-request")), "You have 12 days left.")
			// The first is found by its words, and the second by its vector alone.
			p.holds(p.post(gateway.SearchPath, token, knowledge.Query{Text: "出租车"}), "出租车费用凭票报销")
			p.holds(p.post(gateway.SearchPath, token, knowledge.Query{Text: "lodging"}), "480 yuan")
			r.holds(p.ask(token, "another-request", "Once more?"), gateway.CodeBlocked)

			r.sql(`INSERT INTO migrations (version, name) VALUES (999, 'later')`)
			r.fails("user list", "run a newer gateway")
		})
	}
}
