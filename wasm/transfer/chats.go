package transfer

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// readChats checks each chat, and keeps none. One that convert gives no events is left out.
func readChats(list []gjson.Result, convert func(gjson.Result) (Chat, error), check Check) (Contents, error) {
	var sound []gjson.Result
	for i, raw := range list {
		chat, err := convert(raw)
		if err == nil && chat.Events != nil {
			err, sound = check(chat, len(list)), append(sound, raw)
		}
		if problem, worded := errors.AsType[*i18n.Problem](err); worded {
			return Contents{}, Refusal(i18n.T("Chat %d: %s", "第 %d 个对话：%s").With(i+1, problem.Message), nil)
		} else if err != nil {
			return Contents{}, fmt.Errorf("chat %d %w", i+1, err)
		}
	}
	return Contents{Count: len(sound), Chats: func(yield func(Chat) bool) {
		for _, raw := range sound {
			if chat, _ := convert(raw); !yield(chat) { // it was converted before
				return
			}
		}
	}}, nil
}

func readOwnChat(raw gjson.Result) (chat Chat, err error) {
	err = json.Unmarshal([]byte(raw.Raw), &chat)
	switch {
	case slices.ContainsFunc(chat.Events, events.Event.NeedsNewerBuild):
		return chat, &i18n.Problem{Message: whyNewer}
	case err != nil:
		return chat, fmt.Errorf("cannot be read: %w", err)
	case len(chat.Events) == 0 || chat.Events[0].Created == nil:
		return chat, errors.New("does not start as a journal does")
	}
	for at, event := range chat.Events {
		if event.Seq != at+1 {
			return chat, fmt.Errorf("lacks event %d", at+1)
		}
	}
	return chat, nil
}

// WriteChats returns a file of chats, given the JSON of each. It names attachments and screenshots, but does not hold them.
func WriteChats(chats []json.RawMessage, now time.Time) ([]byte, error) {
	return json.Marshal(struct {
		header
		Chats []json.RawMessage `json:"chats"`
	}{header{chatsFormat, version, now, "Attachments, screenshots and typed passwords are left out. A backup, in Outrigger's settings, holds the files too."}, chats})
}
