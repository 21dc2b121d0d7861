// Package chats has the tools that look back: on the steps of a chat, and through the messages of all.
package chats

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/run"
	"outrigger/wasm/search"
	"outrigger/wasm/store"
)

// Tools is the family.
type Tools struct {
	Store store.Store
	// Search must see every commit to Store.
	Search *search.Index
}

// Handlers returns the family's.
func (f Tools) Handlers() run.Handlers {
	return run.Handlers{catalog.SearchChats: run.Func(f.searchChats), catalog.ExecLog: run.Func(f.execLog)}
}

const (
	defaultHits = 10
	maxHits     = 50
)

func (f Tools) searchChats(_ context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	chats, err := journal.List(f.Store)
	if err != nil {
		return run.Reply{}, err
	}
	limit := a.Args.Int("maxResults")
	if limit < 1 {
		limit = defaultHits
	}
	request := wire.Search{Query: a.Args.String("query"), Chat: r.State().ID, OnlyChat: a.Args.String("searchScope") == "current_session"}
	var lines []string
	total, err := f.Search.Find(request, chats, min(limit, maxHits), func(hits []wire.Hit) bool {
		info := chats[slices.IndexFunc(chats, func(info wire.ChatInfo) bool { return info.ID == hits[0].Message.Chat })]
		lines = append(lines, fmt.Sprintf("# %s (sessionId %s)", info.Title, info.ID))
		for _, hit := range hits {
			speaker := "You: "
			if hit.FromUser {
				speaker = "User: "
			} else if hit.Message.Item == "" {
				speaker = "Title: "
			}
			lines = append(lines, speaker+strings.Join(strings.Fields(hit.Before+hit.Match+hit.After), " "))
		}
		return true
	})
	if err != nil {
		return run.Reply{}, run.Failure("%v", err)
	}
	reply := run.Reply{Text: fmt.Sprintf("Messages that match: %d.", total), Data: chat.Lines(lines...)}
	if total > 0 {
		reply.Hint = "For more, narrow the query, or give exec_log a sessionId."
	}
	return reply, nil
}
