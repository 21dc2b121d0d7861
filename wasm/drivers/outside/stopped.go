package outside

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/run"
)

const agentChats = "agent-"

func refusedStopped(title string) error {
	return run.Refusal("the user stopped you. To let you go on, they press Resume in Outrigger's chat %q, or delete that chat.", title)
}

// chatsOfToken starts the ID of each chat of the agent's token. Its own ID is the daemon, the token and the session.
func chatsOfToken(agent api.Agent) string {
	daemon, rest, _ := strings.Cut(agent.ID, "/")
	token, _, _ := strings.Cut(rest, "/")
	return fmt.Sprintf("%s%.4x-", agentChats, sha256.Sum256([]byte(daemon+"/"+token)))
}

// checkNotStopped refuses an agent that the user stopped in another chat, for as long as that can be resumed. A new session
// keeps its token. `agentd mcp` gets a new token each time that it starts, so a newcomer is known by its name.
func (g *Agents) checkNotStopped(own *chat.State, agent api.Agent) error {
	chats, err := journal.ListFrom(g.Store, agentChats)
	for _, other := range chats {
		isStopped := other.Status == events.Stopped && other.Driver.Is(events.Lent) && other.Shelf != events.Deleted
		if !isStopped || time.Since(time.UnixMilli(other.UpdatedAt)) > chat.ResumeWithin {
			continue
		}
		if strings.HasPrefix(other.ID, chatsOfToken(agent)) || !own.Exists() && other.Driver.Name == agent.Name {
			return refusedStopped(other.Title)
		}
	}
	return err
}
