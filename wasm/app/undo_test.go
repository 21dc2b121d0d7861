package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"
	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
)

// beside runs a task of one call a step. A step that is a function is what the user does meanwhile.
func (w *world) beside(steps ...any) int {
	w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) {
		for len(steps) > 0 {
			step := steps[0]
			steps = steps[1:]
			switch step := step.(type) {
			case string:
				return calls(step), nil
			case func() string:
				return calls(step()), nil
			case func():
				step()
			}
		}
		return llm.Reply{Text: "Finished."}, nil
	}
	w.send("Do it")
	return len(w.expect(events.Done).Events)
}

// save writes as another program does, which puts nothing in the trash.
func (w *world) save(name, text string) {
	w.must(hackpadfs.WriteFullFile(w.files, "workspace/"+name, []byte(text), 0o644))
}

func (w *world) text(name string) string { return w.contents()["/workspace/"+name] }

func editCall(path, oldText, newText string) string {
	return fileCall("edit", path, fmt.Sprintf(`,"oldText":%q,"newText":%q`, oldText, newText))
}

func writeCall(path, text string) string {
	return fileCall("write", path, fmt.Sprintf(`,"content":%q`, text))
}

func TestUndoKeepsWhatTheUserSavedMeanwhile(t *testing.T) {
	var w *world
	adds := func(line string) func() { return func() { w.save("a.txt", w.text("a.txt")+line) } }
	saves := func(text string) func() { return func() { w.save("a.txt", text) } }
	for name, each := range map[string]struct {
		before, want string
		undone       bool
		steps        []any
	}{
		"between two edits":  {"a\nb\n", "a\nb\nmine\n", true, []any{editCall("a.txt", "b", "B"), adds("mine\n"), editCall("a.txt", "a", "A")}},
		"after a write":      {"a\nb", "a\nb\nmine", true, []any{writeCall("a.txt", "a\nB"), adds("\nmine")}},
		"before a deletion":  {"a\n", "a\nmine\n", true, []any{editCall("a.txt", "a", "A"), adds("mine\n"), fileCall("delete", "a.txt", "")}},
		"with a mark, CRLF":  {"\ufeffa\r\nb\r\n", "\ufeffa\r\nb\r\nmine\r\n", true, []any{editCall("a.txt", "a\nb", "A\nB"), adds("mine\r\n")}},
		"undone by hand":     {"a\n", "a\n", true, []any{editCall("a.txt", "a", "A"), saves("a\n")}},
		"in the same line":   {"a\nb\n", "A, mine\nB\n", false, []any{editCall("a.txt", "a", "A"), saves("A, mine\nb\n"), editCall("a.txt", "b", "B")}},
		"in a new file":      {"", "new\nmine\n", false, []any{writeCall("a.txt", "new\n"), adds("mine\n")}},
		"in one that went":   {"", "new\nmine\n", false, []any{writeCall("a.txt", "new\n"), adds("mine\n"), fileCall("delete", "a.txt", "")}},
		"in a binary file":   {"\x00a", "two", false, []any{writeCall("a.txt", "one"), saves("\x00mine"), writeCall("a.txt", "two")}},
		"nothing, in binary": {"\x00a", "\x00a", true, []any{writeCall("a.txt", "\x00one"), writeCall("a.txt", "two")}},
	} {
		t.Run(name, func(t *testing.T) {
			if w = newWorld(t, unconfirmed); each.before != "" {
				w.put("a.txt", each.before)
			}
			run := w.beside(each.steps...)
			w.must(w.UndoFiles(wire.RunFiles{Chat: chatID, Run: run}))
			file := w.settle().Changed[run][0]
			if got := w.text("a.txt"); got != each.want || file.Undone() != each.undone {
				t.Fatalf("the file holds %q, and undone is %v: %v", got, file.Undone(), file.Reverted.Problem)
			}
			if !each.undone && !strings.Contains(file.Reverted.Problem.Error(), "a.txt") {
				t.Errorf("the reason does not name the file: %v", file.Reverted.Problem)
			}
		})
	}
}

func TestAnEditOfMaskedValuesIsTakenOutToo(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Masking = true })
	w.put("a.txt", "ann@example.com\n")
	run := w.beside(fileCall("read", "a.txt", ""), func() string {
		_, read, _ := strings.Cut(w.requests[1].Messages[len(w.requests[1].Messages)-1].Text, "<data>\n")
		placeholder, _, _ := strings.Cut(read, "\n")
		return writeCall("a.txt", "Mail "+placeholder+"\n")
	}, func() { w.save("a.txt", "Mail ann@example.com\nmine\n") })
	w.must(w.UndoFiles(wire.RunFiles{Chat: chatID, Run: run}))
	if got := w.text("a.txt"); got != "ann@example.com\nmine\n" || strings.Contains(textOf(w.requests[1]), "ann@") {
		t.Errorf("the file holds %q, after %s", got, textOf(w.requests[1]))
	}
}

// failingDisk writes a file whole or not at all, as the browser's does, and fails after so many changes: once, or for good.
type failingDisk struct {
	*mem.FS
	changes int
	once    bool
}

func (d *failingDisk) change(do func() error) error {
	if d.changes--; d.changes == -1 || d.changes < 0 && !d.once {
		return errors.New("QuotaExceededError")
	}
	return do()
}

func (d *failingDisk) WriteFile(name string, data []byte, mode hackpadfs.FileMode) error {
	return d.change(func() error { return hackpadfs.WriteFullFile(d.FS, name, data, mode) })
}

func (d *failingDisk) Rename(from, to string) error {
	return d.change(func() error { return d.FS.Rename(from, to) })
}

func (d *failingDisk) Remove(name string) error {
	return d.change(func() error { return d.FS.Remove(name) })
}

// Each line is unique and names its writer, so it shows whose work an undo took.
func TestUndoTakesOutOnlyTheAgentsWorkHoweverOftenItFails(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := []string{"a.txt", "dir/b.txt", "dir/c.txt"}
		plan := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) scriptedStep {
			return scriptedStep{
				rapid.SampledFrom([]string{"edit", "edit", "edit", "write", "delete", "delete folder", "user adds", "user adds", "user rewords", "user moves", "user deletes"}).Draw(t, "kind"),
				rapid.SampledFrom(names).Draw(t, "name"), rapid.SampledFrom(names).Draw(t, "other"), rapid.IntRange(0, 5).Draw(t, "line"),
			}
		}), 1, 7).Draw(t, "steps")
		play := func() (*world, *failingDisk, wire.RunFiles) {
			w := newWorld(t, unconfirmed)
			disk := &failingDisk{w.files.(*mem.FS), 1 << 30, false}
			w.files = disk
			for _, name := range names[:2] {
				w.put(name, fmt.Sprintf("user %[1]s 1.\nuser %[1]s 2.\nuser %[1]s 3.\n", name))
			}
			var steps []any
			for number, step := range plan {
				steps = append(steps, step.in(w, number))
			}
			return w, disk, wire.RunFiles{Chat: chatID, Run: w.beside(steps...)}
		}

		calm, _, ref := play()
		if calm.settle().Changed[ref.Run] == nil {
			return
		}
		left := calm.contents()
		calm.must(calm.UndoFiles(ref))
		undone := calm.contents()
		all := strings.Join(slices.Collect(maps.Values(undone)), "")
		for name, text := range left {
			for line := range strings.Lines(text) {
				if strings.HasPrefix(line, "user") && !strings.Contains(all, line) {
					t.Fatalf("%s lost %q: %q became %q", name, line, left, undone)
				}
			}
		}
		moved := slices.ContainsFunc(plan, func(step scriptedStep) bool { return step.kind == "user moves" })
		files := calm.settle().Changed[ref.Run]
		if !moved && !slices.ContainsFunc(files, func(file *chat.ChangedFile) bool { return !file.Undone() }) && strings.Contains(all, "agent") {
			t.Fatalf("all is undone, yet the files are %q", undone)
		}
		for _, file := range files {
			alone := !slices.ContainsFunc(files, func(other *chat.ChangedFile) bool { return other != file && (other.IsDir || other.File == file.File) })
			if path := file.File.Path; !file.Undone() && (file.Reverted.Problem == nil || alone && undone[path] != left[path]) {
				t.Fatalf("%s is not undone (%v), and went from %q to %q", path, file.Reverted.Problem, left[path], undone[path])
			}
		}

		w, disk, ref := play()
		for range rapid.IntRange(1, 3).Draw(t, "failures") {
			w.restartFor("first", rapid.Int64Range(0, 6).Draw(t, "commits"))
			disk.changes, disk.once = rapid.IntRange(0, 8).Draw(t, "changes"), rapid.Bool().Draw(t, "once")
			_ = w.UndoFiles(ref)
		}
		disk.changes = 1 << 30
		w.restart("first")
		w.must(w.UndoFiles(ref))
		if got := w.contents(); !maps.Equal(got, undone) {
			t.Fatalf("after failures the files are %q, and with none %q", got, undone)
		}
		for at, file := range w.settle().Changed[ref.Run] {
			if file.Undone() != files[at].Undone() {
				t.Fatalf("after failures, undone is %v for %s: %v", file.Undone(), file.File.Path, file.Reverted.Problem)
			}
		}
	})
}

type scriptedStep struct {
	kind, name, other string
	line              int
}

func (s scriptedStep) in(w *world, number int) any {
	lines := func() []string { return slices.Collect(strings.Lines(w.text(s.name))) }
	if !strings.HasPrefix(s.kind, "user") {
		return func() string {
			fresh, old := fmt.Sprintf("agent %d.\n", number), lines()
			switch {
			case len(old) == 0 || s.kind == "write":
				return writeCall(s.name, strings.Join(slices.Insert(old, s.line%(len(old)+1), fresh), ""))
			case s.kind == "edit":
				return editCall(s.name, old[s.line%len(old)], fresh)
			case s.kind == "delete folder" && s.name != "a.txt":
				return fileCall("delete", "dir", "")
			default:
				return fileCall("delete", s.name, "")
			}
		}
	}
	return func() {
		fresh, old := fmt.Sprintf("user %d.\n", number), lines()
		w.must(hackpadfs.MkdirAll(w.files, "workspace/dir", 0o755))
		_, vacancy := fs.Stat(w.files, "workspace/"+s.other)
		switch {
		case len(old) == 0 || s.kind == "user adds":
			w.save(s.name, strings.Join(slices.Insert(old, s.line%(len(old)+1), fresh), ""))
		case s.kind == "user rewords":
			old[s.line%len(old)] = fresh
			w.save(s.name, strings.Join(old, ""))
		case s.kind == "user deletes":
			w.must(hackpadfs.Remove(w.files, "workspace/"+s.name))
		case vacancy != nil:
			w.must(hackpadfs.Rename(w.files, "workspace/"+s.name, "workspace/"+s.other))
		}
	}
}
