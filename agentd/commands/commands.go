// Package commands serves the routes that classify, run, follow and stop shell commands.
package commands

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"outrigger/agentd/classify"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

type service struct {
	*server.Server
	classify func(string, classify.Place) daemon.Class
	table    table
}

// Register adds the routes, and ends every command at shutdown.
func Register(s *server.Server) { register(s, classifyForShell) }

func register(s *server.Server, classifier func(string, classify.Place) daemon.Class) {
	c := &service{Server: s, classify: classifier}
	s.RunningProcesses = c.table.running
	s.OnShutdown(c.table.close)
	server.Handle(s, daemon.Classify, c.class)
	server.Handle(s, daemon.StopExec, c.stop)
	s.HandleHTTP("GET "+daemon.ExecSocket+"{id}", daemon.Owner, c.follow)
	server.HandleStream(s, daemon.Run, func(w http.ResponseWriter, r *http.Request) error {
		var request daemon.Exec
		if err := server.Decode(w, r, &request); err != nil {
			return err
		}
		started, err := c.run(r.Context(), request)
		if err != nil {
			return err
		}
		if started.ExecID != "" && !request.Wait {
			started.WsURL = "ws://" + r.Host + daemon.ExecSocket + started.ExecID
		}
		return server.Respond(w, started)
	})
}

func (c *service) class(ctx context.Context, request daemon.Exec) (daemon.Class, error) {
	command := request.Command
	if strings.TrimSpace(command) == "" || len(command) > daemon.MaxCommandBytes || strings.ContainsRune(command, 0) {
		return daemon.Class{}, daemon.Fail(daemon.CodeBadRequest,
			"A command has 1 to %d bytes and no NUL character. Write a longer script to a file.", "命令长度须为 1 到 %d 字节，且不能包含 NUL 字符。较长的脚本请先写入文件。", daemon.MaxCommandBytes)
	}
	folder, err := c.Folders.Resolve(request.Cwd)
	if err != nil {
		return daemon.Class{}, err
	}
	defer folder.Close()
	if info, err := folder.Root.Stat(folder.Name); err != nil {
		return daemon.Class{}, err
	} else if !info.IsDir() {
		return daemon.Class{}, daemon.Fail(daemon.CodeWrongType, "%s is a file. A command runs in a folder.", "%s 是文件。命令须在文件夹中运行。", folder.Path)
	}
	home, _ := os.UserHomeDir()
	class := c.classify(command, classify.Place{Cwd: folder.Path, Home: home, Private: func(path string) bool {
		// From the workspace, any text that starts with ../ looks like a path into the data folder.
		if !folder.Hides(path) || !folder.Hides(filepath.Dir(path)) {
			return false
		}
		matches, _ := filepath.Glob(path)
		return len(matches) > 0
	}})
	if class.Level == daemon.LevelDeny {
		c.Audit.Warn(ctx, daemon.LogSecurity, "command_denied", "command", command, "cwd", class.Cwd, "reason", class.Reason)
	}
	return class, nil
}

var validID = regexp.MustCompile(`^[\w-]{1,64}$`)

func (c *service) run(ctx context.Context, request daemon.Exec) (daemon.Started, error) {
	id := cmp.Or(request.ExecID, rand.Text())
	limit := cmp.Or(request.TimeoutMs, c.Config.Get().CommandTimeout)
	if !validID.MatchString(id) || limit < 0 || limit > daemon.MaxCommandMillis {
		return daemon.Started{}, daemon.Fail(daemon.CodeBadRequest,
			"timeoutMs is from 1 to %d, and execId has up to 64 letters, digits, - and _.", "timeoutMs 须在 1 到 %d 之间；execId 最多 64 个字母、数字、- 或 _。", daemon.MaxCommandMillis)
	}
	class, err := c.class(ctx, request)
	started := daemon.Started{Class: class}
	switch {
	case err != nil:
		return started, err
	case class.Level == daemon.LevelDeny:
		return started, daemon.Fail(daemon.CodeDenied, "agentd never runs this command. %s", "agentd 不会运行此命令。%s", *class.Why)
	case class.Level == daemon.LevelConfirm && !request.Force:
		c.Audit.Warn(ctx, daemon.LogSecurity, "command_unconfirmed", "command", request.Command, "cwd", class.Cwd, "reason", class.Reason)
		return started, nil
	}
	p, err := c.table.add(id, func() (*process, error) {
		c.Audit.Info(ctx, daemon.LogExec, "start", "execId", id, "command", request.Command, "cwd", class.Cwd, "class", string(class.Level))
		return start(request.Command, class.Cwd, time.Duration(limit)*time.Millisecond, func(exit daemon.Exit) {
			c.Audit.Info(ctx, daemon.LogExec, "exit", "execId", id, "exitCode", exit.ExitCode, "killed", exit.Killed, "timedOut", exit.TimedOut)
		})
	})
	if started.ExecID = id; err != nil || !request.Wait {
		return started, err
	}
	select {
	case <-p.done:
	case <-ctx.Done():
		p.stop() // nobody is left to read it
	}
	started.Stdout, started.Stderr, started.Exit = p.output.text(daemon.FrameStdout), p.output.text(daemon.FrameStderr), &p.exit
	return started, nil
}

func (c *service) stop(ctx context.Context, request daemon.ExecRef) (daemon.ExecRef, error) {
	p, err := c.table.find(request.ExecID)
	if err == nil {
		c.Audit.Info(ctx, daemon.LogExec, "stop", "execId", request.ExecID)
		p.stop()
	}
	return request, err
}
