// Package attachments brings the user's tabs and files along with a message, and reads those files for a model.
package attachments

import (
	"fmt"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/filespace"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
)

const maxAttachedTabs = 20

// ErrTabGone means that a tab cannot be attached.
var ErrTabGone = i18n.Fail("no_page", "An attached tab is closed or shows no web page. Remove it and send again.", "附带的某个标签页已关闭或不是网页。请移除后重新发送。")

var problemManyTabs = i18n.Fail("too_large", "A message can have at most %d tabs. Remove some.", "一条消息最多附带 %d 个标签页，请移除一些。", maxAttachedTabs)

// AttachTabs has the core read the tabs for the message, and brings their sites into the scope.
func AttachTabs(r run.Journal, tabs run.Tabs, message *events.Message, ids []int) error {
	if len(ids) > maxAttachedTabs {
		return problemManyTabs
	}
	for _, id := range ids {
		tab, err := tabs.Tab(id)
		if err != nil {
			return err
		}
		if tab == nil || gate.ScopeOf(tab.URL) == "" {
			return ErrTabGone
		}
		if err := gate.RefuseClosed(r.Settings().Locks, tab.URL); err != nil {
			return err
		}
		message.Tabs, message.Scopes = append(message.Tabs, *tab), append(message.Scopes, gate.ScopeOf(tab.URL))
		r.State().AddRead(message, catalog.PageContent, map[string]int{"tabId": id})
	}
	if len(ids) > 0 {
		message.Context += fmt.Sprintf("\n[Attached: tabs %v. Their text comes last, in that order]", ids)
	}
	return nil
}

// AttachFiles has the core read the start of each of the message's files.
func AttachFiles(r run.Journal, message *events.Message) {
	for _, file := range message.Attachments {
		if file.Readable() {
			r.State().AddRead(message, catalog.ReadAttachment, map[string]string{"name": file.Name, "id": file.ID})
		}
	}
}

func onlyUploaded(file events.File) string {
	if why, known := filespace.Unreadable[file.Unreadable]; known {
		return "cannot be read, only uploaded: " + why
	}
	return "cannot be read, only uploaded"
}

// Mention returns the lines that tell a model of a message's files.
func Mention(files []events.File) string {
	var lines []string
	for _, file := range files {
		unread := ""
		if !file.Readable() {
			unread = "; it " + onlyUploaded(file)
		}
		lines = append(lines, fmt.Sprintf("[Attached: %q, %d bytes%s]", chat.Clip(file.Name, 255), file.Size, unread))
		if file.SavedAs != "" {
			lines = append(lines, fmt.Sprintf("[A copy of it is in the workspace, at %q]", chat.Clip(file.SavedAs, 1024)))
		}
	}
	return chat.Lines(lines...)
}
