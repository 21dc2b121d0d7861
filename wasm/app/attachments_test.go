package app

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/consult"
	"outrigger/wasm/llm"
	"outrigger/wasm/profile"
	"outrigger/wasm/tools/attachments"
)

// ReadPart takes a file's ID as its content.
func (*worker) ReadPart(id string, from, to int) ([]byte, error) {
	return []byte(id[from:min(to, len(id))]), nil
}

func textFile(name, text string) events.File {
	return events.File{ID: strconv.Itoa(len(text)), Name: name, TextID: text, TextSize: len(text)}
}

func (w *world) sendWith(text string, tabs []int, files ...events.File) error {
	message := w.message(text)
	message.Tabs, message.Attachments = tabs, files
	return w.Send(message)
}

func offers(request llm.Request, name string) bool {
	return slices.ContainsFunc(request.Tools, func(tool llm.Tool) bool { return tool.Name == name })
}

func TestFollowingTheHintsReadsAFileExactlyOnce(t *testing.T) {
	hint, data := regexp.MustCompile(`For more, call (.*)\.$`), regexp.MustCompile(`(?s)<data>\n(.*)\n</data>`)
	rapid.Check(t, func(t *rapid.T) {
		unit := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"word ", "中文", "😀", "\n", "12,", "        "}), 1, 30).Draw(t, "unit"), "")
		text := strings.Repeat(unit, 1+rapid.IntRange(0, 9000).Draw(t, "bytes")/len(unit))
		w := newWorld(t, withWindow(8192))
		w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
			if next := hint.FindStringSubmatch(request.Messages[len(request.Messages)-1].Text); next != nil {
				return calls(next[1]), nil
			}
			return llm.Reply{Text: "Finished."}, nil
		}
		w.must(w.sendWith("Read it", nil, textFile("a.txt", text)))
		var read strings.Builder
		for _, event := range w.expect(events.Done).Events {
			if event.Result != nil {
				read.WriteString(data.FindStringSubmatch(event.Result.Text)[1])
			}
		}
		if read.String() != text || !offers(w.requests[0], catalog.ReadAttachment) {
			t.Fatalf("read %d bytes of %d, with tools %v", read.Len(), len(text), w.requests[0].Tools)
		}
	})
}

func TestFilesOfOneNameStayApartAndNeedNoTool(t *testing.T) {
	w := newWorld(t)
	w.script()
	w.must(w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{ToolsOff: []string{"read"}}}))
	w.must(w.sendWith("", nil, textFile("a.txt", "first"), textFile("a.txt", "second"), events.File{Name: "a.zip"}))
	w.expect(events.Done)
	w.told("<data>\nfirst\n", "<data>\nsecond\n", `"a.zip", 0 bytes; it cannot be read`)
	if offers(w.requests[0], catalog.ReadAttachment) {
		t.Error("a tool that is switched off was offered")
	}
}

func TestAttachedTabsJoinTheScopeAndShareTheBudget(t *testing.T) {
	w := newWorld(t, withWindow(16_000))
	w.script()
	if err := w.sendWith("Compare", []int{9}); !errors.Is(err, attachments.ErrTabGone) {
		t.Fatalf("a closed tab gave %v", err)
	}
	w.must(w.sendWith("Take a screenshot", []int{1, 2}))
	w.expect(events.Done)
	w.must(w.Redo(wire.Redo{Send: w.message("Take a screenshot now"), Item: "2"}))
	w.expect(events.Done)
	w.told("screenshot now", "text of Shop", "text of Bank")
	endpoint, _ := w.Config.Settings().Endpoint(w.Config.Settings().Model)
	if shared := w.ran[0].MaxTokens + w.ran[1].MaxTokens; shared > profile.BudgetOf(endpoint).Result() || !offers(w.requests[0], "capture_page") {
		t.Errorf("the tabs got %d tokens, and the model %v", shared, w.requests[0].Tools)
	}
}

func TestImagesAreSentAndCountedOrElseDescribed(t *testing.T) {
	for _, sees := range []bool{true, false} {
		w := newWorld(t, func(s *settings.Settings) {
			s.Providers[0].Models[0].Vision, s.VisionModel = &sees, settings.ModelRef{Provider: "p", Name: "vision"}
		})
		w.script(llm.Reply{Text: "A red kite."})
		w.must(w.sendWith("What is it?", nil, events.File{ID: "a", Name: "a.png", PictureID: "one"}, events.File{ID: "b", Name: "b.png", PictureID: "two"}))
		state := w.expect(events.Done)
		images := w.requests[len(w.requests)-1].Messages[0].Images
		if !sees {
			w.told("A red kite.")
		}
		if sees != (len(images) == 2) || sees && state.Main().Last.Size < 2*consult.ImageTokens {
			t.Errorf("sees=%v: %d images in a request of %d tokens", sees, len(images), state.Main().Last.Size)
		}
	}
}
