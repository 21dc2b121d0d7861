package agent

import (
	"fmt"
	"slices"
	"strconv"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

const maxTitleRunes = 200

var (
	problemNoChat    = problem("no_chat", "This chat no longer exists.", "此对话已不存在。")
	problemNoMessage = problem("no_message", "That message is no longer in the chat.", "该消息已不在对话中。")
	problemNoTitle   = problem("no_title", "Type a title first.", "请先输入标题。")
	problemRunning   = problem("running", "This chat is still running. Stop it first.", "此对话仍在运行，请先停止。")
	problemNotLatest = problem("not_latest", "Only the latest answer can be made again. Edit your message, or fork from it.", "只能重新生成最新的回答。可以编辑你的消息，或从该处分支。")

	noticeChangesStand = i18n.T("What the replaced steps changed stays changed: %s.", "被替换的步骤所做的更改依然有效：%s。")
)

// file records how the user has filed a chat that exists.
func (e *Engine) file(id string, event func(*session) (events.Event, error)) error {
	return e.with(id, func(s *session) error {
		if !s.Exists() {
			return problemNoChat
		}
		filed, err := event(s)
		if err != nil {
			return err
		}
		return s.commit(filed)
	})
}

// Rename gives a chat a title.
func (e *Engine) Rename(rename wire.Rename) error {
	title := chat.Clip(rename.Title, maxTitleRunes)
	if title == "" {
		return problemNoTitle
	}
	return e.file(rename.Chat, func(*session) (events.Event, error) { return events.Event{Titled: &events.Titled{Title: title}}, nil })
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
	return e.file(shelve.Chat, func(*session) (events.Event, error) {
		return events.Event{Shelved: &events.Shelved{Shelf: shelve.Shelf}}, nil
	})
}

// Pin adds or removes a bookmark.
func (e *Engine) Pin(pin wire.Pin) error {
	return e.file(pin.Message.Chat, func(s *session) (events.Event, error) {
		seq, err := s.messageSeq(pin.Message.Item)
		return events.Event{Pinned: &events.Pinned{Seq: seq, On: pin.On}}, err
	})
}

// messageSeq returns the event of an item that is a message in the transcript.
func (s *session) messageSeq(item string) (int, error) {
	seq, _ := strconv.Atoi(item)
	if seq < 1 || seq > len(s.Events) || s.Rewound(seq) || s.Events[seq-1].Message == nil && s.Said(seq) == "" {
		return 0, problemNoMessage
	}
	return seq, nil
}

// EventsThrough returns a chat's title, and its events up to a message together with the calls that the message made.
func (e *Engine) EventsThrough(ref wire.ItemRef) (title string, through []events.Event, err error) {
	err = e.with(ref.Chat, func(s *session) error {
		end, err := s.messageSeq(ref.Item)
		if err != nil {
			return err
		}
		isReply := s.Events[end-1].Reply != nil
		for ; isReply && end < len(s.Events); end++ {
			if next := s.Events[end]; next.Message != nil || next.Rewound != nil || next.Thread == "" && (next.Reply != nil || next.Note != nil) {
				break
			}
		}
		title, through = s.Title, s.Events[:end:end]
		return nil
	})
	return title, through, err
}

// Purge removes a deleted chat for good, and returns the files that only it used.
func (e *Engine) Purge(id string) (orphans []string, err error) {
	err = e.with(id, func(s *session) (err error) {
		if s.Exists() && s.Shelf != events.Deleted || s.cancel != nil {
			return fmt.Errorf("only a deleted chat can be purged")
		}
		if err := e.Guard.Trail.Forget(id); err != nil {
			return err
		}
		s.ledger = ledger{}
		orphans, err = s.Purge()
		return err
	})
	return orphans, err
}

// Redo replaces a message of the user's, or has the latest answer made again.
func (e *Engine) Redo(redo wire.Redo) error {
	return e.accept(redo.Send, func(s *session, tab *events.Tab) error {
		if seq, _ := strconv.Atoi(redo.Item); s.Rewound(seq) && isEmpty(redo.Send) {
			return nil // a repeat of this request
		}
		seq, err := s.messageSeq(redo.Item)
		if err != nil {
			return err
		}
		if s.Run.Active {
			return problemRunning
		}
		opening := []events.Event{{Rewound: &events.Rewound{From: seq}}}
		if changes := chat.Changes(s.CallsSince(seq, s.Main())); len(changes) > 0 {
			list := chat.Labels(latest(changes, listedChanges))
			text := "[An earlier try, no longer shown, made these changes. They stand: redo none unless the user asks for it.]\n" + chat.AsData(list.En)
			opening = append(opening, events.Event{Note: &events.Note{Text: text, Shown: new(noticeChangesStand.With(list))}})
		}
		if original := s.Events[seq-1].Message; original != nil {
			message, err := s.recompose(original, redo.Send, tab)
			if err != nil {
				return err
			}
			if original.Research {
				return s.startResearch(message, opening...)
			}
			opening = append(opening, events.Event{Message: message})
		} else if rounds := s.Main().Rounds; rounds[len(rounds)-1].Seq != seq || s.Main().Asking == nil {
			return problemNotLatest
		} else if again := s.reportAgain(seq); again != nil {
			return s.start(append(opening, again...)...)
		}
		return s.start(append(opening, s.startedFrom(tab))...)
	})
}
