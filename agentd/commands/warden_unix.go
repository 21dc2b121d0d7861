//go:build linux || darwin

package commands

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A process that is killed can end nothing. So a second one, the warden, is told of the sessions over a pipe, and ends
// them when that closes. Linux's parent-death signal would reach only the shell, and macOS has none.

// wardenName is without "agentd", so that killing by that name spares it.
const wardenName = "outrigger-warden"

// Whatever program links this package is its own warden, a test's included.
func init() {
	if os.Args[0] == wardenName {
		keepWatch(os.Stdin)
		os.Exit(0)
	}
}

// keepWatch reads lines that each list all the sessions, and ends those of the last.
func keepWatch(pipe io.Reader) {
	var last string
	for lines := bufio.NewScanner(pipe); lines.Scan(); {
		last = lines.Text()
	}
	var ends sync.WaitGroup
	for field := range strings.FieldsSeq(last) {
		if session, _ := strconv.Atoi(field); session > 1 {
			ends.Go(func() { endSession(session) })
		}
	}
	ends.Wait()
}

type wardenLink struct {
	mu       sync.Mutex
	sessions map[int]bool
	pipe     io.Writer
}

var warden = wardenLink{sessions: map[int]bool{}}

// start starts a shell only once there is a warden to end it.
func (w *wardenLink) start(shell *exec.Cmd) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.tell() != nil {
		if err := w.hire(); err != nil {
			return fmt.Errorf("the process that ends commands with agentd did not start: %v", err) //nolint:errorlint // not the shell's own error
		}
	}
	err := shell.Start()
	if err == nil {
		w.sessions[shell.Process.Pid] = true
	}
	_ = w.tell() // a warden that has just been killed is replaced at the next start
	return err
}

func (w *wardenLink) forget(session int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.sessions, session)
	_ = w.tell() // as above
}

func (w *wardenLink) tell() error {
	if w.pipe == nil {
		return io.ErrClosedPipe
	}
	var line []byte
	for session := range w.sessions {
		line = fmt.Appendf(line, "%d ", session)
	}
	_, err := w.pipe.Write(append(line, '\n'))
	return err
}

func (w *wardenLink) hire() error {
	program, err := ownProgram()
	if err != nil {
		return err
	}
	// In a session of its own, it outlives a signal to our group and the closing of our terminal.
	process := &exec.Cmd{Path: program, Args: []string{wardenName}, Dir: "/", SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	if w.pipe, err = process.StdinPipe(); err != nil {
		return err
	}
	if err = process.Start(); err == nil {
		go process.Wait() //nolint:errcheck // tell finds that it has gone
	}
	return err
}
