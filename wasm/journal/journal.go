// Package journal stores each chat as an append-only list of events.
//
// Events are at "event/<chat>/<seq, ten digits>". What is derived from them (the chat's line in the
// list, its usage, its searchable text and the files that it uses) is written in the same commit.
package journal

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/store"
)

const (
	maxIDLength  = 64
	idCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
)

// CheckID refuses what cannot be part of a key. It uses no pattern, which each start of the core would have to compile.
func CheckID(id string) error {
	if id == "" || len(id) > maxIDLength || strings.Trim(id, idCharacters) != "" {
		return fmt.Errorf("%.80q is not a chat ID: use up to 64 letters, digits and hyphens", id)
	}
	return nil
}

// Journal is one chat's events and the state that they add up to. It is not safe for concurrent use.
type Journal struct {
	*chat.State
	store store.Store
}

// Open reads a chat. One that does not exist is empty until something is appended.
func Open(s store.Store, id string) (*Journal, error) {
	if err := CheckID(id); err != nil {
		return nil, err
	}
	stored, err := store.List[events.Event](s, "event/"+id+"/")
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(stored, events.Event.NeedsNewerBuild) {
		return nil, &i18n.Problem{Code: "newer_format", Message: i18n.T(
			"A newer version of Outrigger wrote this chat. Update the extension to open it.",
			"此对话由更新版本的 Outrigger 写入。请更新扩展后再打开。")}
	}
	return &Journal{chat.Replay(id, stored), s}, nil
}

// Append commits the events together, and returns them as
// stored. If it fails, neither the store nor the state has changed.
func (j *Journal) Append(now time.Time, added []events.Event) ([]events.Event, error) {
	before, committed := len(j.Events), false
	defer func() {
		if !committed {
			j.State = chat.Replay(j.ID, j.Events[:before])
		}
	}()
	if before == 0 {
		added = append([]events.Event{{Created: &events.Created{Format: events.Format}}}, added...)
	}
	listed := j.Info()
	for _, event := range added {
		event.Seq, event.At = len(j.Events)+1, now.UnixMilli()
		j.Apply(event)
	}
	records := recordsOf(j.State, j.Events[before:])
	if info := j.Info(); !reflect.DeepEqual(info, listed) && j.Exists() {
		records = append(records, store.JSON("chat/"+j.ID, info))
	}
	if err := j.store.Commit(records...); err != nil {
		return nil, store.Unwritable(err)
	}
	committed = true
	return j.Events[before:], nil
}

// List returns every chat's line without reading its events.
func List(s store.Store) ([]wire.ChatInfo, error) { return ListFrom(s, "") }

// ListFrom returns the chats whose IDs start with prefix.
func ListFrom(s store.Store, prefix string) ([]wire.ChatInfo, error) {
	return store.List[wire.ChatInfo](s, "chat/"+prefix)
}
