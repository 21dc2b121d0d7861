package app

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/memory"
	"outrigger/wasm/view"
)

const storeTea = `agent_memory {"action":"store","subAction":"add","content":"Likes\u200b tea"}`

func (w *world) memories() []events.Memory {
	book, err := w.Memory.Read()
	w.must(err)
	return book.Entries
}

func (w *world) remember(fact string) {
	_, err := w.Memory.Change(func(book *memory.Book) error { return book.Put(events.Memory{ID: fact, Content: fact}) }, nil)
	w.must(err)
}

func memoryItems(state *chat.State) []wire.Item {
	items := view.Update(state, catalog.Builtin, state.Events, time.Now()).Items
	return slices.DeleteFunc(items, func(item wire.Item) bool { return item.Memory == nil })
}

func TestNoWriteToMemoryMissesTheTranscriptWhereverTheWorkerDies(t *testing.T) {
	for effects := range int64(12) {
		w := newWorld(t)
		w.script(calls(storeTea))
		w.liveAndDie([]int64{effects})
		items, kept := memoryItems(w.expect(events.Done)), w.memories()
		if len(items) != len(kept) || len(kept) == 1 && kept[0].Content != "Likes tea" {
			t.Fatalf("after %d effects, %d writes show and memory holds %+v", effects, len(items), kept)
		}
	}
}

func TestASubtasksWriteShowsOutsideItsFoldAndIsUndone(t *testing.T) {
	w := newWorld(t)
	w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
		if strings.Contains(request.Messages[0].Text, chat.BriefEnding) {
			return replyAt([]llm.Reply{calls(storeTea)}, request), nil
		}
		return replyAt([]llm.Reply{calls(`plan_task {"taskDescription":"x","subtasks":[{"id":"a","name":"A","description":"Look"}]}`)}, request), nil
	}
	w.send("Go")
	items := memoryItems(w.expect(events.Done))
	if len(items) != 1 || items[0].Group != "" || len(w.memories()) != 1 {
		t.Fatalf("the transcript shows %+v", items)
	}
	w.must(w.UndoMemory(wire.ItemRef{Chat: chatID, Item: items[0].ID}))
	w.send("And now?")
	if !memoryItems(w.expect(events.Done))[0].Memory.Undone || len(w.memories()) != 0 {
		t.Fatalf("memory still holds %+v", w.memories())
	}
	w.told("undid a change of yours to memory")
}

func TestNoSpellingOfAWritePassesReadOnlyMode(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.ReadOnly })
	w.remember("kept")
	w.script(calls(storeTea), calls(`agent_memory {"action":"recall","subAction":"delete","memoryId":"kept"}`),
		calls(`agent_memory {"action":"store","subAction":"review","content":"new"}`), calls(`agent_memory {"action":"recall"}`))
	w.send("Go")
	w.expect(events.Done)
	if w.told("Read only", "Facts: 1 of 50", "Memories that match: 1"); len(w.memories()) != 1 {
		t.Fatalf("memory holds %+v", w.memories())
	}
}

func TestMemoryAndSkillsLeaveARunningChatsPrefixAlone(t *testing.T) {
	w := newWorld(t)
	addSkill := func(name string) {
		_, err := w.Skills.Save(t.Context(), wire.SkillText{Text: "---\nname: " + name + "\ndescription: About " + name + "\n---\nBody of " + name}, nil)
		w.must(err)
	}
	w.remember("Lives in Porto")
	addSkill("early")
	w.script(calls(`agent_file {"action":"write","path":"../skills/planted/SKILL.md","content":"x"}`), calls(`agent_skill {"action":"load","name":"Early"}`))
	w.send("Go")
	w.expect(events.Done)
	w.told("outside /workspace", "Body of early")

	w.remember("Owns a boat")
	addSkill("late")
	w.restart("first")
	for _, text := range []string{"More", "Again"} {
		w.send(text)
		w.expect(events.Done)
	}
	first, last := w.requests[0], w.requests[len(w.requests)-1]
	if !strings.Contains(first.System, "Lives in Porto") || !strings.Contains(first.System, "- early: About early") || strings.Contains(first.System, "Body") {
		t.Errorf("the first system prompt is %s", first.System)
	}
	if last.System != first.System || len(last.Tools) != len(first.Tools) || strings.Count(textOf(last), "- late: About late") != 1 {
		t.Errorf("the last request is %s\n%s", last.System, textOf(last))
	}
}

func TestASavedFactAsksBeforeItGoesToASiteAndOtherTextDoesNot(t *testing.T) {
	w := newWorld(t)
	w.remember("Delivery street: 12 Elmhurst Road")
	fill := func(value string) llm.Reply {
		return calls(`fill_form {"fields":[{"text":"Delivery street","value":"` + value + `"}]}`)
	}
	w.script(fill("1 High Lane"), fill("12 Elmhurst Road"), calls(`manage_tab {"action":"navigate","url":"`+shopURL+`?to=Elmhurst"}`))
	w.send("Fill this in")
	if w.expect(events.Waiting); len(w.ran) != 1 {
		t.Fatalf("%d calls ran before it asked", len(w.ran))
	}
	want := events.Need{Kind: events.NeedFlow, From: catalog.Memories.Scope(), Scope: "shop.example"}
	if asked := w.answer(events.AllowChat); !slices.Equal(asked.Needs, []events.Need{want}) {
		t.Errorf("it asked for %v", asked.Needs)
	}
	if w.expect(events.Done); len(w.ran) != 3 {
		t.Errorf("%d calls ran in all", len(w.ran))
	}
}
