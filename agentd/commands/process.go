package commands

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"sync"
	"time"

	"outrigger/shared/daemon"
)

// drainTime is how long a pipe may stay open after its command: a process that left the tree can hold it.
const drainTime = time.Second

// passedOn matches the only variables that a command inherits: who and where it is, and where its tools are.
var passedOn = regexp.MustCompile(`^(?i:PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|XDG_\w+|SSH_AUTH_SOCK|` +
	`(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|GOPATH|GOROOT|JAVA_HOME|ANDROID_HOME|CARGO_HOME|RUSTUP_HOME|NVM_DIR|PYENV_ROOT|VIRTUAL_ENV|CONDA_PREFIX|` +
	`SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|PSMODULEPATH|TEMP|TMP|USERNAME|USERPROFILE|HOMEDRIVE|HOMEPATH|(LOCAL)?APPDATA|PROGRAMDATA|PROGRAMFILES(\(X86\))?)=`)

// Environment returns the variables that a program started by agentd gets.
func Environment() []string {
	kept := slices.DeleteFunc(os.Environ(), func(variable string) bool { return !passedOn.MatchString(variable) })
	return append(kept, "TERM=dumb", "NO_COLOR=1", "GIT_TERMINAL_PROMPT=0", "PYTHONUNBUFFERED=1")
}

// process is a shell with all that it starts. Its exit may be read once done is closed.
type process struct {
	output *output
	cancel func()
	done   chan struct{}
	exit   daemon.Exit
}

func start(command, folder string, limit time.Duration, ended func(daemon.Exit)) (*process, error) {
	shell := shellFor(command)
	shell.Dir, shell.Env = folder, Environment()
	stdout, outErr := shell.StdoutPipe()
	stderr, errErr := shell.StderrPipe()
	if err := errors.Join(outErr, errErr); err != nil {
		return nil, err
	}
	endTree, err := StartTree(shell)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	p := &process{output: newOutput(), cancel: cancel, done: make(chan struct{})}
	var readers sync.WaitGroup
	readers.Go(func() { p.output.read(daemon.FrameStdout, stdout) })
	readers.Go(func() { p.output.read(daemon.FrameStderr, stderr) })
	exited := make(chan int, 1)
	go func() {
		// Not shell.Wait, which would close the pipes before they are read to their end.
		state, _ := shell.Process.Wait()
		exited <- state.ExitCode()
	}()
	go func() {
		defer close(p.done)
		defer cancel()
		select {
		case p.exit.ExitCode = <-exited:
			endTree()
		case <-ctx.Done():
			endTree()
			p.exit = daemon.Exit{ExitCode: -1, Killed: true, TimedOut: errors.Is(ctx.Err(), context.DeadlineExceeded)}
		}
		closePipes := func() { _, _ = stdout.Close(), stderr.Close() }
		defer time.AfterFunc(drainTime, closePipes).Stop()
		readers.Wait()
		closePipes()
		ended(p.exit)
	}()
	return p, nil
}

// stop returns once the command has ended.
func (p *process) stop() {
	p.cancel()
	<-p.done
}

func (p *process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}
