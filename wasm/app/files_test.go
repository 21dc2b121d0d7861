package app

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
)

func unconfirmed(s *settings.Settings) { s.ConfirmSensitive = false }

func (w *world) put(path, text string) {
	_, err := w.Workspaces.Browser.Write(context.Background(), path, text)
	w.must(err)
}

// contents returns the text of every file in the browser's workspace.
func (w *world) contents() map[string]string {
	all := map[string]string{}
	w.must(fs.WalkDir(w.files, "workspace", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(w.files, name)
		all["/"+name] = string(data)
		return err
	}))
	return all
}

// do runs a task of one call a step, and returns the Seq of its end.
func (w *world) do(lines ...string) int {
	w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) {
		if len(lines) == 0 {
			return llm.Reply{Text: "Finished."}, nil
		}
		reply := calls(lines[0])
		lines = lines[1:]
		return reply, nil
	}
	w.send("Do it")
	return len(w.expect(events.Done).Events)
}

func fileCall(action, path, more string) string {
	return fmt.Sprintf(`agent_file {"action":%q,"path":%q%s}`, action, path, more)
}

func TestUndoingARunLeavesTheFilesAsTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, unconfirmed)
		w.put("a.txt", "a")
		w.put("dir/b.txt", "b")
		before := w.contents()
		var lines []string
		// A file that is put back inside a deleted folder rightly keeps that folder from returning.
		undoes := rapid.Bool().Draw(t, "undoes")
		for step := range rapid.IntRange(1, 4).Draw(t, "steps") {
			path := rapid.SampledFrom([]string{"a.txt", "dir/b.txt", "dir/new.txt"}).Draw(t, "path")
			lines = append(lines, rapid.SampledFrom([]string{
				fileCall("write", path, fmt.Sprintf(`,"content":"ab%d"`, step)), fileCall("edit", path, `,"oldText":"b","newText":"cb"`),
				fileCall("delete", path, ""), map[bool]string{true: fileCall("undo", path, ""), false: fileCall("delete", "dir", "")}[undoes],
			}).Draw(t, "call"))
		}
		run := w.do(lines...)
		if w.settle().Changed[run] != nil {
			w.must(w.UndoFiles(wire.RunFiles{Chat: chatID, Run: run}))
		}
		if after := w.contents(); !maps.Equal(before, after) {
			t.Fatalf("after %q and an undo, the files are %v", lines, after)
		}
	})
}

func TestARestoredFileIsListedAndCanBeUndone(t *testing.T) {
	w := newWorld(t, unconfirmed)
	w.put("a.txt", "one")
	deleted, err := w.Workspaces.Browser.Delete(t.Context(), "a.txt")
	w.must(err)
	run := w.do(fmt.Sprintf(`agent_trash {"action":"restore","trashId":%q}`, deleted.TrashID))
	w.must(w.UndoFiles(wire.RunFiles{Chat: chatID, Run: run}))
	if left := w.contents(); len(left) > 0 {
		t.Errorf("the files are %v", left)
	}
}

func TestADiffShowsTheRunsOwnChange(t *testing.T) {
	w := newWorld(t)
	w.put("a.txt", "one")
	first := w.do(fileCall("write", "a.txt", `,"content":"two"`))
	second := w.do(fileCall("write", "a.txt", `,"content":"three"`))
	w.put("a.txt", "four")
	for run, want := range map[int]wire.Versions{first: {Before: "one", After: "two"}, second: {Before: "two", After: "four", ChangedSince: true}} {
		got, err := w.CompareFile(wire.RunFiles{Chat: chatID, Run: run, ID: w.settle().Changed[run][0].ID()})
		if err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestAnUndoneEditCanBeMadeAgainByAnotherTry(t *testing.T) {
	w := newWorld(t)
	w.put("a.txt", "one")
	edit := fileCall("edit", "a.txt", `,"oldText":"one","newText":"two"`)
	run := w.do(edit)
	w.must(w.UndoFiles(wire.RunFiles{Chat: chatID, Run: run}))
	w.script(llm.Reply{}, calls(edit))
	w.must(w.Redo(wire.Redo{Send: wire.Send{Chat: chatID, ID: "again"}, Item: strconv.Itoa(run - 1)}))
	w.expect(events.Done)
	if got := w.contents()["/workspace/a.txt"]; got != "two" {
		t.Errorf("the file holds %q", got)
	}
}

func TestPagesOfAFileAddUpToIt(t *testing.T) {
	w := newWorld(t, withWindow(16_000))
	text := strings.Repeat("a short line\n", 800) + strings.Repeat("long 长 ", 1500) + "\nend"
	w.put("big.txt", text)
	next := regexp.MustCompile(`startLine (\d+)(?: and cursor (\d+))?`)
	var read strings.Builder
	for more := []string{"", "1", ""}; more != nil; {
		w.do(fileCall("read", "big.txt", fmt.Sprintf(`,"startLine":%s,"cursor":%s`, more[1], cmp.Or(more[2], "0"))))
		state := w.settle()
		var result string
		for _, event := range state.Events {
			if event.Result != nil {
				result = event.Result.Text
			}
		}
		_, page, _ := strings.Cut(result, "<data>\n")
		page, hint, _ := strings.Cut(page, "\n</data>")
		read.WriteString(page)
		if more = next.FindStringSubmatch(hint); more != nil && more[2] == "" {
			read.WriteString("\n")
		}
	}
	if read.String() != text {
		t.Errorf("read %d bytes of %d", read.Len(), len(text))
	}
}

func TestAWriteWhoseReplyIsLostIsNotSentAgain(t *testing.T) {
	var writes atomic.Int32
	agentd := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
		if request.URL.Path == api.Write.Path {
			writes.Add(1)
			panic(http.ErrAbortHandler)
		}
		_, _ = reply.Write([]byte("{}"))
	}))
	defer agentd.Close()
	w := newWorld(t, func(s *settings.Settings) {
		s.ActiveDaemon = agentd.Listener.Addr().String()
		s.Daemons = []settings.Daemon{{Address: s.ActiveDaemon, Token: "token"}}
	})
	w.script(calls(fileCall("write", "a.txt", `,"content":"x"`)))
	w.send("Do it")
	w.answer(events.AllowOnce)
	w.expect(events.Done)
	w.told("Outcome unknown")
	if writes.Load() != 1 {
		t.Errorf("the write was sent %d times", writes.Load())
	}
}

type keptDownloads struct {
	Browser
	saved map[string][]byte
}

func (k keptDownloads) SaveDownload(name string, data []byte) (string, error) {
	k.saved[name] = data
	return name, nil
}

func TestADotFileIsDownloadedInAZipThatKeepsItsName(t *testing.T) {
	w, saved := newWorld(t, unconfirmed), map[string][]byte{}
	w.chrome.Browser = keptDownloads{w.chrome.Browser, saved}
	w.put(".env", "KEY=1")
	w.do(fileCall("download", ".env", ""))
	w.told("is inside this ZIP")
	archive, err := zip.NewReader(bytes.NewReader(saved["env.zip"]), int64(len(saved["env.zip"])))
	w.must(err)
	if text, err := fs.ReadFile(archive, ".env"); string(text) != "KEY=1" {
		t.Errorf("it holds %q: %v", text, err)
	}
}
