package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"outrigger/shared/gateway"
	"outrigger/shared/knowledge"
	. "outrigger/shared/testkit"
)

// embed gives each subject a direction of its own, which differs between models.
func embed(m turn) {
	subjects := [][]string{{"salar", "wage"}, {"hotel", "lodging"}, {"deploy"}, {"年假"}}
	if m.body.Get("model").Str == "second" {
		slices.Reverse(subjects)
	}
	var data []any
	for index, text := range m.body.Get("input").Array() {
		vector := make([]float64, len(subjects)+1)
		vector[len(subjects)] = 0.1
		for i, words := range subjects {
			if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(text.Str), word) }) {
				vector[i] = 1
			}
		}
		data = append(data, map[string]any{"index": index, "embedding": vector})
	}
	fmt.Fprint(m, encode(map[string]any{"data": data}))
}

func (p replica) post(path, token string, body any) string {
	return p.call("POST", "/v1"+path, token, "", encode(body))
}

// finds checks the names of the documents that a search finds.
func (p replica) finds(token, query string, want ...string) {
	p.Helper()
	got, ok := strings.CutPrefix(p.post(gateway.SearchPath, token, knowledge.Query{Text: query}), "200 ")
	if names := gjson.Get(got, "#.name").Raw; !ok || names != encode(append([]string{}, want...)) {
		p.Fatalf("%s searched for %q and got %s, want %q", gateway.UserOf(token), query, got, want)
	}
}

func TestNoGroupReadsAnothersCollection(t *testing.T) {
	r := newRig(t, embed)
	r.env = append(r.env, "GATEWAY_EMBEDDING_MODEL=first")
	hr, eng, guest := r.user("hana --groups HR"), r.user("eli --groups eng,ops"), r.user("guest")
	folder := t.TempDir()
	Put(t, filepath.Join(folder, "hr/pay/bands.md"), "# Pay\n\n## Bands\n\nThe top salary is 91,000.\n")
	Put(t, filepath.Join(folder, "hr/logo.png"), "")
	Put(t, filepath.Join(folder, "all/travel.txt"), "A hotel may cost 480 a night.")
	Put(t, filepath.Join(folder, "all/休假.md"), "# 休假\n\n员工每年享有十天年假。")
	r.run("knowledge set People --read hr")
	r.run("knowledge set Runbooks --write eng")
	r.run("knowledge set Handbook --read everyone")
	r.run("knowledge load people "+filepath.Join(folder, "hr"), "Loaded 1 of 2")
	r.run("knowledge load Handbook "+filepath.Join(folder, "all"), "Loaded 2 of 2")
	a := r.serve(1)[0]
	list := func(token string) gjson.Result {
		return gjson.Parse(strings.TrimPrefix(a.call("GET", "/v1"+gateway.ListPath, token, "", ""), "200 "))
	}
	for token, want := range map[string]string{hr: `["Handbook","People"]`, eng: `["Handbook","Runbooks"]`, guest: `["Handbook"]`} {
		if got := list(token).Get("#.name").Raw; got != want {
			t.Fatalf("%s lists %s, want %s", gateway.UserOf(token), got, want)
		}
	}
	people, bands := list(hr).Get("1.id").Str, list(hr).Get("1.documents.0.id").Str
	handbook, runbooks := list(eng).Get("0.id").Str, list(eng).Get("1.id").Str

	runbook := knowledge.Document{Name: "release.md", Text: "Deploy on Fridays."}
	r.holds(a.post(gateway.PutPath, eng, gateway.Put{Collection: runbooks, Document: runbook}), "200")
	r.holds(a.post(gateway.PutPath, eng, gateway.Put{Collection: runbooks, Document: runbook, Keep: true}), `"same":"release.md"`)
	runbook.Text = "Deploy on Tuesdays."
	r.holds(a.post(gateway.PutPath, eng, gateway.Put{Collection: runbooks, Document: runbook, Keep: true}), `"clash"`)
	a.finds(eng, "Fridays", "release.md")
	r.holds(a.post(gateway.PutPath, eng, gateway.Put{Collection: runbooks, Document: runbook}), "200")
	a.finds(eng, "Fridays")
	a.finds(eng, "tuesday", "release.md")
	a.finds(hr, "deploy on tuesday")
	a.finds(guest, "年假有几天", "休假.md")
	a.finds(guest, "lodging", "travel.txt")
	r.holds(a.post(gateway.SearchPath, hr, knowledge.Query{Text: "wages"}), "91,000", `"headings":["Pay","Bands"]`, `"name":"pay/bands.md"`)
	for _, outsider := range []string{eng, guest} {
		a.finds(outsider, "top salary")
		a.finds(outsider, "wages")
		closed := a.post(gateway.SearchPath, outsider, knowledge.Query{Text: "salary", Collections: []string{handbook, people}})
		if absent := a.post(gateway.SearchPath, outsider, knowledge.Query{Text: "salary", Collections: []string{"shared:99"}}); closed != absent {
			t.Fatalf("a closed collection gives %s, and an absent one %s", closed, absent)
		}
		r.holds(a.post(gateway.PutPath, outsider, gateway.Put{Collection: people, Document: runbook}), "404")
		r.holds(a.post(gateway.DeletePath, outsider, gateway.Delete{Collection: people, Document: bands}), "404")
	}
	r.holds(a.post(gateway.DeletePath, eng, gateway.Delete{Collection: runbooks, Document: bands}), "404")
	r.holds(a.post(gateway.DeletePath, hr, gateway.Delete{Collection: people, Document: bands}), "403", "not change it")
	r.holds(a.post(gateway.DeletePath, eng, gateway.Delete{Collection: runbooks, Document: list(eng).Get("1.documents.0.id").Str}), "200")
	a.finds(eng, "deploy")
	r.run("audit list --user hana", "search", "wages", "pay/bands.md")

	// Another model's vectors are never compared with the old ones.
	r.env = append(r.env, "GATEWAY_EMBEDDING_MODEL=second")
	b := r.serve(1)[0]
	b.finds(hr, "wages")
	b.finds(hr, "salary", "pay/bands.md")
	r.run("knowledge reindex People", "Indexed 1 again")
	b.finds(hr, "wages", "pay/bands.md")

	r.run("user set hana --groups=")
	b.finds(hr, "salary")
	r.run("knowledge drop Handbook", "travel.txt", "休假.md")
	b.finds(guest, "hotel")
}

func TestLoadingReplacesADocumentOnlyWhenAsked(t *testing.T) {
	r, readme := newRig(t, embed), filepath.Join(t.TempDir(), "README.md")
	load := "knowledge load Docs " + filepath.Dir(readme)
	r.run("knowledge set Docs")
	Put(t, readme, "Apples are red.")
	r.run(load)
	r.run(load, "there already")
	Put(t, readme, "Pears are green.")
	r.fails(load, "--replace or --keep-both")
	r.run(load+" --keep-both", "as README (2).md")
	r.run(load, "there already, as README (2).md")
	r.run("knowledge search Docs apples", "Apples are red")
	Put(t, readme, "Plums are blue.")
	r.run(load+" --replace", "Replaced README.md")
	r.run("knowledge search Docs plums", "Plums are blue")
	r.run("knowledge drop Docs", "with it: 2")
}
