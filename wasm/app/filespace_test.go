package app

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/journal"
	"outrigger/wasm/llm"
)

// The worker's store takes a file's ID as its content.
func (*worker) WriteFile(name, mediaType string, data []byte) (events.File, error) {
	return events.File{ID: string(data), Name: name, Type: mediaType, Size: len(data)}, nil
}

func (*worker) DeleteFile(string) {}

func (*worker) ReadStored(file events.File) (wire.Document, error) {
	return wire.Document{Text: file.ID}, nil
}

// DrawPage draws nothing. tests/tools/scans.spec.ts has the real one.
func (*worker) DrawPage(string, int) (wire.DrawnPage, error) {
	return wire.DrawnPage{Refused: "It is no PDF."}, nil
}

// ConvertTable only marks what it was given. tests/tools/files.spec.ts has the real readers and writers.
func (*worker) ConvertTable(id string, task wire.TableTask) (wire.Converted, error) {
	return wire.Converted{File: &events.File{ID: task.To + ":" + strings.Trim(id, `"`), Name: task.Name}}, nil
}

// offersFiles makes each read of a page add a file of that name to the chat, with the next of the texts.
func (w *world) offersFiles(name string, texts ...string) {
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		reply := wire.BrowserResult{Text: "Done.", URL: call.Tab.URL}
		if call.Tool == catalog.PageContent {
			reply.Made, texts = []events.File{{ID: texts[0], Name: name, Size: len(texts[0])}}, texts[1:]
		}
		return reply, nil
	}
}

func uploading(name string, tab int) string {
	return fmt.Sprintf(`file_upload {"ref":1,"fileName":%q,"tabId":%d}`, name, tab)
}

func reading(name string) string { return fmt.Sprintf(`read_attachment {"name":%q}`, name) }

func (w *world) lastUpload() events.File { return *w.ran[len(w.ran)-1].File }

func flowsOf(asked *events.Asked) (from []string) {
	for _, need := range asked.Needs {
		if need.Kind == events.NeedFlow {
			from = append(from, need.From)
		}
	}
	return from
}

func TestAMadeFileGoesBackToItsSiteUnaskedAndAsksElsewhere(t *testing.T) {
	w := newWorld(t)
	w.offersFiles("Orders.csv", "old rows", "new rows")
	w.script(calls("page_content {}"), calls("page_content {}"), calls(reading("orders.CSV")), calls(uploading("orders.csv", 1)), calls(uploading("Orders.csv", 2)))
	w.send("Move them to bank.example")
	if from := flowsOf(w.answer(events.Deny)); !slices.Equal(from, []string{"shop.example"}) {
		t.Errorf("the user was asked about text from %v", from)
	}
	w.expect(events.Done)
	w.told("<data>\nnew rows\n")
	if file := w.lastUpload(); w.timesRan(catalog.FileUpload) != 1 || file.ID != "new rows" || file.Name != "Orders.csv" {
		t.Errorf("%d uploads, the last of %+v", w.timesRan(catalog.FileUpload), file)
	}
	if offers(w.requests[0], catalog.ReadAttachment) || !offers(w.requests[1], catalog.ReadAttachment) {
		t.Error("read_attachment was not offered just when there was a file")
	}
}

func TestAnUnknownOrAmbiguousNameListsTheChatsFiles(t *testing.T) {
	w := newWorld(t)
	w.script(calls(reading("Ab.txt")), calls(uploading("none.txt", 1)))
	w.must(w.sendWith("Read", nil, textFile("ab.txt", "small"), textFile("AB.txt", "capital")))
	w.expect(events.Done)
	w.told(`no file named "Ab.txt"`, `no file named "none.txt"`, "<data>\nAB.txt\nab.txt\n</data>")
}

func TestAWorkspaceFileIsReadAndUploadedAsTheWorkspaces(t *testing.T) {
	w := newWorld(t)
	w.put("notes/a.txt", "my notes")
	w.script(calls(uploading("notes/a.txt", 1)), calls(reading("notes/a.txt")))
	w.send("Upload it")
	workspace := []string{catalog.BrowserFiles.Scope()}
	if from := flowsOf(w.answer(events.AllowOnce)); !slices.Equal(from, workspace) {
		t.Errorf("the user was asked about text from %v", from)
	}
	state := w.expect(events.Done)
	w.told("<data>\nmy notes\n")
	if file := w.lastUpload(); file.ID != "my notes" || file.Name != "a.txt" || !slices.Contains(state.Private, workspace[0]) || slices.Contains(state.Private, catalog.Attachments.Scope()) {
		t.Errorf("uploaded %+v, having read %v", file, state.Private)
	}
}

func TestWithTheFileToolOffNoNameLeadsToTheWorkspace(t *testing.T) {
	w := newWorld(t)
	w.put("a.txt", "my notes")
	w.must(w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{ToolsOff: []string{catalog.AgentFile}}}))
	w.do(reading("a.txt"), uploading("a.txt", 1), `summarize_text {"attachment":"a.txt"}`)
	if said := textOf(w.requests[len(w.requests)-1]); strings.Count(said, "no file named") != 3 {
		t.Errorf("the model was told:\n%s", said)
	}
}

func TestANameAsksBeforeAgentdHearsOfIt(t *testing.T) {
	for _, call := range []string{reading("a.txt"), uploading("a.txt", 1), `summarize_text {"attachment":"a.txt"}`} {
		agentd := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
			if request.URL.Path == api.Stat.Path {
				t.Errorf("%s looked for the file unasked", call)
			}
			_, _ = reply.Write([]byte("{}"))
		}))
		t.Cleanup(agentd.Close)
		w := newWorld(t, func(s *settings.Settings) {
			s.ActiveDaemon = agentd.Listener.Addr().String()
			s.Daemons = []settings.Daemon{{Address: s.ActiveDaemon, Token: "token"}}
		})
		w.script(calls(call))
		w.send("Do it")
		if asked := w.answer(events.Deny); !slices.Contains(asked.Needs, events.Need{Kind: events.NeedScope, Scope: catalog.Files.Scope()}) {
			t.Errorf("%s asked %+v", call, asked.Needs)
		}
		w.expect(events.Done)
	}
}

func TestAChatsFileIsCopiedSavedAndSummarisedUntilTheWorkspaceHasANewerOne(t *testing.T) {
	w := newWorld(t, unconfirmed)
	d := w.desktop(nil)
	w.offersFiles("a.txt", "from the shop")
	w.do("page_content {}", fileCall("write", "kept/b.txt", `,"from":"a.txt"`), fileCall("download", "a.txt", ""), fileCall("write", "b.pdf", `,"from":"a.txt"`))
	w.told("does not change a file's format")
	if files := w.contents(); len(files) != 1 || files["/workspace/kept/b.txt"] != "from the shop" || string(d.downloads["a.txt"]) != "from the shop" {
		t.Errorf("the workspace has %q, and Downloads %q", files, d.downloads)
	}
	w.do(`summarize_text {"attachment":"a.txt"}`)
	if !slices.ContainsFunc(w.requests, func(request llm.Request) bool { return strings.HasPrefix(textOf(request), "<data>\nfrom the shop") }) {
		t.Error("the file's text was not summarised")
	}
	w.do(fileCall("write", "a.txt", `,"content":"rewritten"`), fileCall("download", "a.txt", ""))
	if saved := string(d.downloads["a.txt"]); saved != "rewritten" {
		t.Errorf("saved %q", saved)
	}
}

func TestAMaskedValueInAMadeFileBelongsToItsSite(t *testing.T) {
	w := newWorld(t, masked)
	w.offersFiles("a.csv", "Call "+phone)
	w.copying(calls("page_content {}"), calls(reading("a.csv")), calls(`keyboard_input {"text":"<PHONE>","tabId":2}`), calls(`keyboard_input {"text":"<PHONE>"}`))
	w.send("See bank.example too")
	w.expect(events.Done)
	w.told("did not come from bank.example")
	w.neverTold(phone)
	if got := w.browserGot(); strings.Count(got, phone) != 1 {
		t.Errorf("the browser got:\n%s", got)
	}
}

func TestAMadeFileOutlivesARewindAndGoesWithTheLastChatThatHasIt(t *testing.T) {
	w := newWorld(t)
	w.offersFiles("a.csv", "rows")
	w.do("page_content {}")
	_, records := journal.Copy("copy", w.expect(events.Done).Events, events.Copied{})
	w.must(w.Store.Commit(records...))
	w.script(calls(reading("a.csv")))
	w.must(w.Redo(wire.Redo{Item: itemSaying(w.expect(events.Done), "Do it"), Send: w.message("Read it")}))
	w.expect(events.Done)
	w.told("<data>\nrows\n")
	w.filesGoWithTheLast(chatID, "copy")
}
