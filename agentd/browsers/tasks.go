package browsers

import (
	"context"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

const (
	tasksFile   = "tasks.json"
	tasksFormat = 1
	// afterWithdrawal is how long an agent's calls still go to a task that was taken back, there to be refused.
	afterWithdrawal = time.Minute
)

// task is the latest that an agent was given.
type task struct {
	daemon.TaskRef
	Seq int `json:"seq"`
	// Browser is the ID of the token that gave it.
	Browser string `json:"browser"`
	// Open means that the agent's calls belong to it, until Until if that is set. Its reports always do.
	Open  bool      `json:"open"`
	Until time.Time `json:"until,omitzero"`
}

// tasks is kept on disk, so that an agent that reconnects after a restart goes on where it was.
type tasks struct {
	mu      sync.Mutex
	Version int             `json:"version"`
	ByAgent map[string]task `json:"byAgent"`
}

func tokenOf(agent daemon.Agent) string {
	id, _, _ := strings.Cut(agent.ID, "/")
	return id
}

func (h *Hub) tasksPath() string { return filepath.Join(h.server.Config.Home, tasksFile) }

func (h *Hub) loadTasks() {
	// Without the file, only a task that is under way is lost.
	if atomicfile.ReadJSON(h.tasksPath(), tasksFormat, &h.tasks) != nil || h.tasks.ByAgent == nil {
		h.tasks.Version, h.tasks.ByAgent = tasksFormat, map[string]task{}
	}
	maps.DeleteFunc(h.tasks.ByAgent, func(agent string, _ task) bool { return !h.server.Tokens.Has(agent) })
}

// revise changes an agent's task, and reports whether that made a difference.
func (h *Hub) revise(agent string, change func(*task)) (changed bool, err error) {
	h.tasks.mu.Lock()
	defer h.tasks.mu.Unlock()
	revised := h.tasks.ByAgent[agent]
	if change(&revised); revised == h.tasks.ByAgent[agent] {
		return false, nil
	}
	h.tasks.ByAgent[agent] = revised
	return true, atomicfile.WriteJSON(h.tasksPath(), &h.tasks)
}

// taskOf returns the zero task if there is none, or if its browser was unpaired.
func (h *Hub) taskOf(agent daemon.Agent) task {
	h.tasks.mu.Lock()
	latest := h.tasks.ByAgent[tokenOf(agent)]
	h.tasks.mu.Unlock()
	if latest.Chat == "" || !h.server.Tokens.Has(latest.Browser) {
		return task{}
	}
	return latest
}

func (t task) takesCalls() bool { return t.Open && (t.Until.IsZero() || time.Now().Before(t.Until)) }

// Assign sends an agent's calls and reports to the calling browser's chat from now on. It reports false for a repeat.
func (h *Hub) Assign(ctx context.Context, given daemon.Task) (isNew bool, err error) {
	return h.revise(given.Agent, func(t *task) {
		if t.TaskRef != given.TaskRef || t.Seq != given.Seq {
			*t = task{TaskRef: given.TaskRef, Seq: given.Seq, Browser: server.Caller(ctx).ID, Open: true}
		}
	})
}

// Withdraw reports whether the agent was still at work for that chat.
func (h *Hub) Withdraw(ref daemon.TaskRef) (wasOpen bool, err error) {
	return h.revise(ref.Agent, func(t *task) {
		if t.Chat == ref.Chat && t.Open && t.Until.IsZero() {
			t.Until = time.Now().Add(afterWithdrawal)
		}
	})
}

// Announce tells every browser, now and when it links, which agents it can give tasks to.
func (h *Hub) Announce(agents []daemon.Agent) {
	h.change(func() { h.roster = &daemon.Roster{Agents: agents} })
}
