package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/shell"

	"outrigger/agentd/config"
	"outrigger/agentd/control"
	"outrigger/agentd/instance"
	"outrigger/agentd/relay"
	"outrigger/agentd/server"
)

func relayCommand(home string) *cobra.Command {
	var r relay.Relay
	var commandLine, address string
	serve := command("relay", "Connect an agent that cannot hold a socket to the panel", 0, onData(home, func(cmd *cobra.Command, s *server.Server, _ []string) (err error) {
		if r.Dir == "" && commandLine == "" {
			return errors.New("give --dir FOLDER or --exec COMMAND; see `agentd relay --help`")
		}
		if r.Limit <= 0 {
			return errors.New("--timeout must be above zero, such as 10m")
		}
		program := "Relay"
		if commandLine != "" {
			if r.Command, err = splitCommand(commandLine); err != nil {
				return err
			}
			program = filepath.Base(r.Command[0])
		}
		r.Name, r.Mailbox, r.Log = cmp.Or(control.Label(r.Name), program), r.Dir != "", log.New(cmd.ErrOrStderr(), "", log.Ltime)
		r.Dir = cmp.Or(config.ExpandHome(r.Dir), filepath.Join(home, "relays", "as-"+url.QueryEscape(r.Name)))
		r.URL = func() string { return daemonURL(s, address) }
		lock, err := lockFolder(r.Dir)
		if err != nil {
			return err
		}
		defer lock.Close()
		// Only this computer's daemon knows a token that is made here.
		if address == "" {
			if err := ensureToken(cmd.Context(), s, filepath.Join(r.Dir, relay.TokenFile), r.Name); err != nil {
				return err
			}
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		return r.Run(ctx)
	}))
	flags := serve.Flags()
	flags.StringVar(&r.Dir, "dir", "", "pass messages through this folder: messages.jsonl and signal in, replies.jsonl out, and the token in token")
	flags.StringVar(&commandLine, "exec", "", "start this command for each task, with the task on standard input or in place of the argument "+relay.TaskWord)
	flags.StringVar(&r.Name, "name", "", "what the panel calls the agent")
	flags.StringVar(&address, "url", "", "agentd's address, if it is not this computer's")
	flags.DurationVar(&r.Limit, "timeout", 10*time.Minute, "how long the command may run")
	return serve
}

// splitCommand reads quotes and variables as a shell would, and starts none.
func splitCommand(line string) ([]string, error) {
	words, err := shell.Fields(line, nil)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("--exec takes one program and its arguments, not %q; put pipes and the like in a script", line)
	}
	for _, word := range words {
		if word != relay.TaskWord && strings.Contains(word, relay.TaskWord) {
			return nil, fmt.Errorf("%s must be an argument of its own, so that a task cannot change the command", relay.TaskWord)
		}
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("%q is not a program that can be run; check its name, or give its path", words[0])
	}
	return words, nil
}

func daemonURL(s *server.Server, address string) string {
	if address != "" && !strings.Contains(address, "://") {
		address = "http://" + address
	}
	record, found := instance.Find(s.Config.Home)
	if !found {
		record.Port = s.Config.Get().Port
	}
	return cmp.Or(strings.TrimSuffix(address, "/"), record.URL())
}

func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "relay.lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another relay is using %s; stop it, or give this one its own --dir or --name", dir)
	}
	return lock, err
}

// ensureToken gives a new folder a token. It is kept, so that chats still know the agent after a restart.
func ensureToken(ctx context.Context, s *server.Server, path, name string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	issued, err := control.IssueToAgent(ctx, s, name)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(issued.Token+"\n"), 0o600)
}
