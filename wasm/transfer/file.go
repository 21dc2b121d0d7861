// Package transfer reads and writes the files that carry chats and settings: our own, and AI Helper's.
// It only converts. Nothing is stored until a whole file has been read.
package transfer

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/textfile"
)

const (
	chatsFormat    = "outrigger-chats"
	settingsFormat = "outrigger-settings"
	version        = 1
	// MaxEvents bounds the memory that a file takes: an event needs hundreds of bytes, however few it has there.
	MaxEvents = 1_000_000
)

// Chat is a chat's whole journal, and so its steps and scores too.
type Chat struct {
	ID     string         `json:"id"`
	Events []events.Event `json:"events"`
}

// file is our own export, of either format.
type file struct {
	Format     string          `json:"format"`
	Version    int             `json:"version"`
	ExportedAt time.Time       `json:"exportedAt"`
	Chats      []Chat          `json:"chats,omitempty"`
	Settings   json.RawMessage `json:"settings,omitempty"`
}

// Contents is what a file holds: chats, or settings.
type Contents struct {
	Chats    []Chat
	Settings *settings.Settings
	// Notes name what was left out.
	Notes []i18n.Text
}

// Refusal says why a file cannot be imported.
func Refusal(why i18n.Text, cause error) *i18n.Problem {
	problem := &i18n.Problem{Code: "bad_file", Message: i18n.T("%s Nothing was changed.", "%s未做任何更改。").With(why)}
	if cause != nil {
		problem.Detail = cause.Error()
	}
	return problem
}

// Damaged refuses a file of a known kind whose content makes no sense.
func Damaged(cause error) *i18n.Problem {
	return Refusal(i18n.T("This file is damaged or incomplete. Export it again.", "文件已损坏或不完整，请重新导出。"), cause)
}

var (
	whyUnknown = i18n.T("This is not a file of chats or settings from Outrigger or AI Helper. Choose an exported .json file.", "这不是 Outrigger 或 AI Helper 导出的对话或设置文件，请选择导出的 .json 文件。")
	whyNewer   = i18n.T("A newer version wrote this file. Update Outrigger to import it.", "此文件由更新的版本写入，请更新 Outrigger 后再导入。")
	whyEncoded = i18n.T("This file was saved in an encoding other than UTF-8. Save it as UTF-8, or export it again.", "此文件不是 UTF-8 编码。请另存为 UTF-8，或重新导出。")
	whyMany    = i18n.T("This file holds over %d events, at two to a message. Export fewer chats at a time.", "此文件的事件超过 %d 个（每条消息计两个），请分批导出对话。").With(MaxEvents)
	whyEmpty   = i18n.T("This file holds no messages.", "此文件中没有任何消息。")
)

// Read tells what kind of file it is given, and converts it. Settings are merged into current.
func Read(data []byte, current settings.Settings, now time.Time) (contents Contents, err error) {
	data = textfile.Decode(data)
	root := gjson.ParseBytes(data)
	if !root.IsObject() && !root.IsArray() {
		return contents, Refusal(whyUnknown, nil)
	}
	// This also bounds the nesting.
	if !json.Valid(data) {
		return contents, Damaged(json.Unmarshal(data, new(any)))
	}
	if !textfile.IsText(data) {
		return contents, Refusal(whyEncoded, nil)
	}
	switch format := root.Get("format").Str; {
	case root.Get("version").Num > version:
		return contents, Refusal(whyNewer, nil)
	case eventsIn(root) > MaxEvents:
		return contents, Refusal(whyMany, nil)
	case holdsNewer(root):
		return contents, Refusal(whyNewer, nil)
	case format == chatsFormat || format == settingsFormat:
		contents, err = readOwn(data, current)
	case root.IsArray() || root.Get("sessions").IsArray():
		contents, err = readHelperChats(root, now)
	case root.Get("config").IsObject():
		contents, err = readHelperSettings(root.Get("config"), current)
	case root.Get("apiBase").Exists() || root.Get("modelName").Exists():
		contents, err = readHelperSettings(root, current)
	default:
		return contents, Refusal(whyUnknown, nil)
	}
	switch _, worded := errors.AsType[*i18n.Problem](err); {
	case worded:
		return Contents{}, err
	case err != nil:
		return Contents{}, Damaged(err)
	case contents.Settings == nil && len(contents.Chats) == 0:
		return contents, Refusal(whyEmpty, nil)
	}
	return contents, nil
}

// eventsIn counts without converting, and takes each of AI Helper's messages for two.
func eventsIn(root gjson.Result) (count int64) {
	if root.IsObject() {
		for key, list := range root.ForEach {
			if list.IsArray() && (key.Str == "chats" || key.Str == "sessions") {
				count += eventsIn(list)
			}
		}
		return count
	}
	for _, each := range root.ForEach {
		if count += max(2, each.Get("events.#").Int()+2*each.Get("messageHistory.#").Int()); count > MaxEvents {
			break
		}
	}
	return count
}

// holdsNewer looks at what our own files wrap, which has versions of its own.
func holdsNewer(root gjson.Result) bool {
	switch root.Get("format").Str {
	case settingsFormat:
		return root.Get("settings.version").Num > settings.Version
	case chatsFormat:
		formats := root.Get("chats.#.events.#.created.format|@flatten").Array()
		return slices.ContainsFunc(formats, func(format gjson.Result) bool { return format.Num > events.Format })
	}
	return false
}

func readOwn(data []byte, current settings.Settings) (Contents, error) {
	var own file
	if err := json.Unmarshal(data, &own); err != nil {
		return Contents{}, err
	}
	if own.Format == settingsFormat {
		imported := settings.Default()
		err := json.Unmarshal(own.Settings, &imported)
		imported.Upgrade()
		return Contents{Settings: merged(current, imported)}, err
	}
	for i, chat := range own.Chats {
		if len(chat.Events) == 0 || chat.Events[0].Created == nil {
			return Contents{}, fmt.Errorf("chat %d does not start as a journal does", i+1)
		}
		for at, event := range chat.Events {
			if event.Seq != at+1 {
				return Contents{}, fmt.Errorf("chat %d lacks event %d", i+1, at+1)
			}
		}
	}
	return Contents{Chats: own.Chats}, nil
}

// WriteChats returns a file of chats. It names attachments and screenshots, but does not hold them.
func WriteChats(chats []Chat, now time.Time) ([]byte, error) {
	return json.Marshal(file{Format: chatsFormat, Version: version, ExportedAt: now, Chats: chats})
}

// IDOf returns a chat ID that the same content always gets.
func IDOf(content string) string { return fmt.Sprintf("import-%.16x", sha256.Sum256([]byte(content))) }
