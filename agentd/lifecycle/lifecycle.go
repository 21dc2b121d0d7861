// Package lifecycle serves the routes that stop, restart and update the daemon.
package lifecycle

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"sync"
	"time"

	"outrigger/agentd/server"
	"outrigger/agentd/update"
	"outrigger/shared/daemon"
)

// ErrRestart is the cause with which serving ends when it should begin again.
var ErrRestart = errors.New("stopped during a restart")

// Register adds the routes. They call end and then reply, since a shutdown waits for requests in flight.
func Register(s *server.Server, program, version string, end context.CancelCauseFunc) {
	turn := &coolDown{stamp: filepath.Join(s.Config.Home, "restarted")}
	server.Handle(s, daemon.Shutdown, func(ctx context.Context, _ daemon.None) (daemon.MessageReply, error) {
		s.Audit.Info(ctx, daemon.LogSystem, "shutdown")
		end(nil)
		return daemon.MessageReply{Message: "agentd is stopping."}, nil
	})
	server.Handle(s, daemon.Restart, func(ctx context.Context, _ daemon.None) (daemon.MessageReply, error) {
		return daemon.MessageReply{Message: "agentd is restarting."}, turn.take(func() error {
			// With a broken config it would stop and not come back.
			if err := s.Config.Check(); err != nil {
				return err
			}
			s.Audit.Info(ctx, daemon.LogSystem, "restart")
			end(ErrRestart)
			return nil
		})
	})
	server.Handle(s, daemon.Update, func(ctx context.Context, _ daemon.None) (reply daemon.UpdateReply, err error) {
		err = turn.take(func() error {
			if err := s.Config.Check(); err != nil {
				return err
			}
			if reply, err = update.Install(ctx, s.Config.Get(), program, version); reply.Updated {
				s.Audit.Info(ctx, daemon.LogSystem, "update", "from", version, "to", reply.Version)
				end(ErrRestart)
			}
			return err
		})
		return reply, err
	})
}

// coolDown keeps its last time in a file, which outlasts the restart.
type coolDown struct {
	stamp string
	busy  sync.Mutex
}

// take starts the cool-down only if work succeeds, so that a corrected setting can be tried at once.
func (c *coolDown) take(work func() error) error {
	if !c.busy.TryLock() {
		return daemon.Fail(daemon.CodeThrottled, "An update is under way. Wait for it to finish.", "正在更新，请等待其完成。")
	}
	defer c.busy.Unlock()
	if last, err := os.Stat(c.stamp); err == nil {
		if left := daemon.CoolDown - time.Since(last.ModTime()).Abs(); left > 0 {
			return daemon.Fail(daemon.CodeThrottled, "agentd has just restarted or looked for an update. Try again in %.0f s.",
				"agentd 刚刚重启或检查过更新。请在 %.0f 秒后重试。", math.Ceil(left.Seconds()))
		}
	}
	err := work()
	if err == nil {
		_ = os.WriteFile(c.stamp, []byte("\n"), 0o600)
	}
	return err
}
