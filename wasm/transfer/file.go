// Package transfer reads and writes the files that carry chats and settings: our own, and AI Helper's.
// It only converts and compares. Nothing is stored until a whole file has been checked.
package transfer

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"time"
	"unsafe"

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
	// Converted means that its events were written here, from AI Helper's messages, and that its ID follows from those.
	Converted bool `json:"-"`
}

// header starts our own exports.
type header struct {
	Format     string    `json:"format"`
	Version    int       `json:"version"`
	ExportedAt time.Time `json:"exportedAt"`
	// Note is for a person who opens the file.
	Note string `json:"note"`
}

// Contents is what a file holds: chats, or settings.
type Contents struct {
	// Chats converts them anew, one at a time, as the worker never gives back memory that it has once taken.
	Chats iter.Seq[Chat]
	Count int
	// Settings are the current ones with the file's merged in.
	Settings *settings.Settings
	// Notes name what was left out.
	Notes []i18n.Text
}

// Check is shown each of a file's chats, with how many there are. An error refuses the file.
type Check func(chat Chat, total int) error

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

// Read tells what kind of file it is given, and checks all of it. Settings are merged into current.
func Read(data []byte, current settings.Settings, now time.Time, check Check) (contents Contents, err error) {
	data = textfile.Decode(data)
	// Nothing else has the decoded bytes, so they need no second copy.
	root := gjson.Parse(unsafe.String(unsafe.SliceData(data), len(data)))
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
	top := root.Map()
	if root.IsArray() {
		top = map[string]gjson.Result{"sessions": root}
	}
	switch format := top["format"].Str; {
	case top["version"].Num > version || format == settingsFormat && top["settings"].Get("version").Num > settings.Version:
		return contents, Refusal(whyNewer, nil)
	case eventsIn(top["chats"], "events.#", 1)+eventsIn(top["sessions"], "messageHistory.#", 2) > MaxEvents:
		return contents, Refusal(whyMany, nil)
	case format == chatsFormat:
		contents, err = readChats(top["chats"].Array(), readOwnChat, check)
	case format == settingsFormat:
		contents, err = readOwnSettings(top["settings"], current)
	case top["sessions"].IsArray():
		contents, err = readHelperChats(top["sessions"], now, check)
	case top["config"].IsObject():
		contents, err = readHelperSettings(top["config"], current)
	case top["apiBase"].Exists() || top["modelName"].Exists():
		contents, err = readHelperSettings(root, current)
	default:
		return contents, Refusal(whyUnknown, nil)
	}
	switch _, worded := errors.AsType[*i18n.Problem](err); {
	case worded:
		return Contents{}, err
	case err != nil:
		return Contents{}, Damaged(err)
	case contents.Settings == nil && contents.Count == 0:
		return contents, Refusal(whyEmpty, nil)
	}
	return contents, nil
}

// eventsIn counts without converting. Each entry of a chat's list stands for so many events.
func eventsIn(chats gjson.Result, list string, each int64) (count int64) {
	for _, chat := range chats.ForEach {
		if count += max(2, each*chat.Get(list).Int()); count > MaxEvents {
			break
		}
	}
	return count
}

// IDOf returns a chat ID that the same content always gets.
func IDOf(content string) string { return fmt.Sprintf("import-%.16x", sha256.Sum256([]byte(content))) }
