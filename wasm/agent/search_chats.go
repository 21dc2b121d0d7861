package agent

import (
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/wire"
	"outrigger/wasm/journal"
)

const (
	defaultHits = 10
	maxHits     = 50
)

func (r *runner) searchChats(args catalog.Args) (wire.BrowserResult, error) {
	chats, err := journal.List(r.engine.Store)
	if err != nil {
		return wire.BrowserResult{}, err
	}
	limit := args.Int("maxResults")
	if limit < 1 {
		limit = defaultHits
	}
	request := wire.Search{Query: args.String("query"), Chat: r.ID, OnlyChat: args.String("searchScope") == "current_session"}
	var lines []string
	total, err := r.engine.Search.Find(request, chats, min(limit, maxHits), func(hits []wire.Hit) bool {
		info := chats[slices.IndexFunc(chats, func(info wire.ChatInfo) bool { return info.ID == hits[0].Message.Chat })]
		lines = append(lines, fmt.Sprintf("# %s (sessionId %s)", info.Title, info.ID))
		for _, hit := range hits {
			speaker := "You: "
			if hit.FromUser {
				speaker = "User: "
			}
			lines = append(lines, speaker+strings.Join(strings.Fields(hit.Before+hit.Match+hit.After), " "))
		}
		return true
	})
	if err != nil {
		return wire.BrowserResult{}, failure("%v", err)
	}
	reply := wire.BrowserResult{Text: fmt.Sprintf("Messages that match: %d.", total), Data: joinLines(lines...)}
	if total > 0 {
		reply.Hint = "For more, narrow the query, or give exec_log a sessionId."
	}
	return reply, nil
}
