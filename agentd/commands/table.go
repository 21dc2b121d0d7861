package commands

import (
	"slices"
	"sync"

	"outrigger/shared/daemon"
)

const (
	maxRunning = 16
	// maxKept commands are remembered, so that a caller who lost its connection can learn how one ended.
	maxKept = 48
)

type entry struct {
	id string
	*process
}

// table holds the commands that run and the latest that ended, oldest first.
type table struct {
	mu      sync.Mutex
	entries []entry
	closed  bool
}

func (t *table) add(id string, start func() (*process, error)) (*process, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.closed:
		return nil, daemon.Fail(daemon.CodeDenied, "agentd is shutting down. Start it again first.", "agentd 正在关闭。请先重新启动。")
	case t.index(id) >= 0:
		return nil, daemon.Fail(daemon.CodeExists, "The command %s was already started.", "命令 %s 已经启动过。", id)
	case t.countRunning() == maxRunning:
		return nil, daemon.Fail(daemon.CodeThrottled, "%d commands are running. Wait for one, or stop it.", "已有 %d 条命令在运行。请等待或停止其中一条。", maxRunning)
	}
	p, err := start()
	if err != nil {
		return nil, daemon.Fail(daemon.CodeBadRequest, "The shell could not be started: %v", "无法启动 shell：%v", err)
	}
	if len(t.entries) == maxKept {
		oldest := slices.IndexFunc(t.entries, entry.ended)
		t.entries = slices.Delete(t.entries, oldest, oldest+1)
	}
	t.entries = append(t.entries, entry{id, p})
	return p, nil
}

func (t *table) index(id string) int {
	return slices.IndexFunc(t.entries, func(e entry) bool { return e.id == id })
}

func (t *table) find(id string) (*process, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := t.index(id); i >= 0 {
		return t.entries[i].process, nil
	}
	return nil, daemon.Fail(daemon.CodeNotFound, "agentd has no record of the command %.64q. It may have restarted since.", "agentd 没有命令 %.64q 的记录，可能已重启过。", id)
}

func (t *table) running() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.countRunning()
}

func (t *table) countRunning() (count int) {
	for _, e := range t.entries {
		if !e.ended() {
			count++
		}
	}
	return count
}

func (t *table) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	var stops sync.WaitGroup
	for _, e := range t.entries {
		stops.Go(e.stop)
	}
	stops.Wait()
}
