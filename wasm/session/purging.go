package session

import (
	"context"

	"outrigger/shared/i18n"
)

// ErrGone refuses what is asked of a chat that is deleted for good.
var ErrGone = i18n.Fail("no_chat", "This chat no longer exists.", "此对话已不存在。")

var errDeleted = i18n.Fail("chat_deleted",
	"This chat is deleted, so nothing was sent. Restore it, or go on in a new chat.", "此对话已删除，因此未发送任何内容。请先恢复，或在新对话中继续。")

// BeginPurge ends all work on a chat, and keeps it from being opened until EndPurge. Nothing more is written for it.
func (all *Chats) BeginPurge(id string) {
	all.purging.Store(id, true)
	open, letGo := all.open.take(all, id)
	defer letGo()
	_ = open.enter(func(c *Chat) error { // it cannot fail
		open.purged = true
		c.Cancel(errStopped)
		c.Await(context.Background(), func() bool { return !c.Running() })
		return nil
	})
	all.Forget(id)
}

// EndPurge frees the ID of a chat of which nothing is left.
func (all *Chats) EndPurge(id string) {
	all.Forget(id)
	all.purging.Delete(id)
}

// IsPurging reports whether a chat is between BeginPurge and EndPurge.
func (all *Chats) IsPurging(id string) bool {
	_, purging := all.purging.Load(id)
	return purging
}

// Purging lists those that are.
func (all *Chats) Purging() (ids []string) {
	for id := range all.purging.Range {
		ids = append(ids, id.(string))
	}
	return ids
}
