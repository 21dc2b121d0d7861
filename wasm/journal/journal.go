// Package journal stores each chat as an append-only list of events.
//
// Keys are "event/<chat>/<seq, ten digits>", "chat/<chat>" for the chat's line in
// the list, and "usage/<day>/<chat>". The last two are derived from the events, and
// are written in the same commit.
package journal

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/store"
)

var validID = regexp.MustCompile(`^[\w-]{1,64}$`)

// Journal is one chat's events and the state that they add up to. It is not safe for concurrent use.
type Journal struct {
	*chat.State
	store store.Store
}

// Open reads a chat. One that does not exist is empty until something is appended.
func Open(s store.Store, id string) (*Journal, error) {
	if !validID.MatchString(id) {
		return nil, fmt.Errorf("%q is not a chat ID: use up to 64 letters, digits and hyphens", id)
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
	var records []store.Record
	for _, event := range added {
		event.Seq, event.At = len(j.Events)+1, now.UnixMilli()
		j.Apply(event)
		records = append(records, store.JSON(fmt.Sprintf("event/%s/%010d", j.ID, event.Seq), event))
		if day := dayOf(event); day != "" {
			records = append(records, store.JSON("usage/"+day+"/"+j.ID, wire.ChatUsage{Chat: j.ID, Usage: j.Days[day]}))
		}
	}
	if info := j.Info(); info != listed && len(j.Messages) > 0 {
		records = append(records, store.JSON("chat/"+j.ID, info))
	}
	if err := j.store.Commit(records...); err != nil {
		return nil, store.Unwritable(err)
	}
	committed = true
	return j.Events[before:], nil
}

// List returns every chat's line without reading its events.
func List(s store.Store) ([]wire.ChatInfo, error) { return store.List[wire.ChatInfo](s, "chat/") }
