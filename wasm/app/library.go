package app

import (
	"fmt"
	"slices"
	"strconv"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/drivers/research"
	"outrigger/wasm/session"
)

const maxTitleRunes = 200

var (
	problemNoEarlier = i18n.Fail("no_earlier", "Nothing has been replaced in this chat.", "此对话中没有被替换过的内容。")
	problemNoMessage = i18n.Fail("no_message", "That message is no longer in the chat.", "该消息已不在对话中。")
	problemNoTitle   = i18n.Fail("no_title", "Type a title first.", "请先输入标题。")
	problemNotLatest = i18n.Fail("not_latest", "Only the latest answer can be made again. Edit your message, or fork from it.", "只能重新生成最新的回答。可以编辑你的消息，或从该处分支。")

	noticeChangesStand = i18n.T("What the replaced steps changed stays changed: %s.", "被替换的步骤所做的更改依然有效：%s。")
)

// file records how the user has filed a chat that exists.
func (e *Engine) file(id string, event func(*session.Chat) (events.Event, error)) error {
	return e.With(id, func(s *session.Chat) error {
		if !s.State().Exists() {
			return session.ErrGone
		}
		filed, err := event(s)
		if err != nil {
			return err
		}
		return s.Commit(filed)
	})
}

// Rename gives a chat a title.
func (e *Engine) Rename(rename wire.Rename) error {
	title := chat.Clip(rename.Title, maxTitleRunes)
	if title == "" {
		return problemNoTitle
	}
	return e.file(rename.Chat, func(*session.Chat) (events.Event, error) {
		return events.Event{Titled: &events.Titled{Title: title}}, nil
	})
}

// Shelve archives, deletes or restores a chat. Deleting stops its run.
func (e *Engine) Shelve(shelve wire.Shelve) error {
	if !slices.Contains(shelve.Shelf.Values(), string(shelve.Shelf)) {
		return fmt.Errorf("there is no shelf %q", shelve.Shelf)
	}
	if shelve.Shelf == events.Deleted {
		if err := e.Stop(shelve.Chat); err != nil {
			return err
		}
	}
	return e.file(shelve.Chat, func(*session.Chat) (events.Event, error) {
		return events.Event{Shelved: &events.Shelved{Shelf: shelve.Shelf}}, nil
	})
}

// Pin adds or removes a bookmark.
func (e *Engine) Pin(pin wire.Pin) error {
	return e.file(pin.Message.Chat, func(s *session.Chat) (events.Event, error) {
		seq, err := messageSeq(s, pin.Message.Item)
		return events.Event{Pinned: &events.Pinned{Seq: seq, On: pin.On, Top: pin.On && pin.Top}}, err
	})
}

// messageSeq returns the event of an item that is a message in the transcript.
func messageSeq(s *session.Chat, item string) (int, error) {
	state := s.State()
	seq, _ := strconv.Atoi(item)
	if seq < 1 || seq > len(state.Events) || state.Rewound(seq) || state.Events[seq-1].Message == nil && state.Said(seq) == "" {
		return 0, problemNoMessage
	}
	return seq, nil
}

// EventsThrough returns a chat's title, and its events up to a message together with the calls that the message made.
// With no message, they are the events before the latest edit or regeneration.
func (e *Engine) EventsThrough(ref wire.ItemRef) (title string, through []events.Event, err error) {
	err = e.With(ref.Chat, func(s *session.Chat) error {
		if ref.Item == "" {
			for at, event := range slices.Backward(s.State().Events) {
				if event.Rewound != nil {
					title, through = s.State().Title, s.State().Events[:at:at]
					return nil
				}
			}
			return problemNoEarlier
		}
		end, err := messageSeq(s, ref.Item)
		if err != nil {
			return err
		}
		isReply := s.State().Events[end-1].Reply != nil
		for ; isReply && end < len(s.State().Events); end++ {
			if next := s.State().Events[end]; next.Message != nil || next.Rewound != nil || next.Thread == "" && (next.Reply != nil || next.Note != nil) {
				break
			}
		}
		title, through = s.State().Title, s.State().Events[:end:end]
		return nil
	})
	return title, through, err
}

// Redo replaces a message of the user's, or has the latest answer made again.
func (e *Engine) Redo(redo wire.Redo) error {
	return e.accept(redo.Send, func(s *session.Chat, tab *events.Tab) error {
		state := s.State()
		if seq, _ := strconv.Atoi(redo.Item); state.Rewound(seq) && isEmpty(redo.Send) {
			return nil // a repeat of this request
		}
		seq, err := messageSeq(s, redo.Item)
		if err != nil {
			return err
		}
		if state.Run.Active {
			return session.ErrRunning
		}
		opening := []events.Event{{Rewound: &events.Rewound{From: seq, UntilAnswered: state.Events[seq-1].Reply != nil}}}
		if changes := chat.Changes(state.CallsSince(seq, state.Main())); len(changes) > 0 {
			list := chat.Labels(chat.Latest(changes, chat.ListedChanges))
			text := "[An earlier try, no longer shown, made these changes. They stand: redo none unless the user asks for it.]\n" + chat.AsData(list.En)
			opening = append(opening, events.Event{Note: &events.Note{Text: text, Shown: new(noticeChangesStand.With(list))}})
		}
		if original := state.Events[seq-1].Message; original != nil {
			message, err := e.recompose(s, original, redo.Send, tab)
			if err != nil {
				return err
			}
			if original.Research {
				return research.Start(s, e.Main(s), message, opening...)
			}
			opening, tab = append(opening, events.Event{Message: message}), message.Tab
		} else if rounds := state.Main().Rounds; rounds[len(rounds)-1].Seq != seq || state.Main().Asking == nil {
			return problemNotLatest
		} else if again := research.ReportAgain(s, seq); again != nil {
			return s.Start(append(opening, again...)...)
		}
		return s.Start(append(opening, e.startedFrom(s, tab))...)
	})
}
