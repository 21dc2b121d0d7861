package instance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const startPatience = 20 * time.Second

func startArguments(port int) []string { return []string{"start", "--port", strconv.Itoa(port)} }

// Spawn starts a daemon that outlives this process and its terminal, and waits until it listens.
func Spawn(program, home string, port int) (Record, error) {
	output, err := os.OpenFile(filepath.Join(home, "agentd.out"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return Record{}, err
	}
	defer output.Close()
	child := exec.Command(program, startArguments(port)...)
	child.Dir, child.Env = home, append(os.Environ(), "OUTRIGGER_HOME="+home)
	child.Stdout, child.Stderr, child.SysProcAttr = output, output, detached()
	if err := child.Start(); err != nil {
		return Record{}, err
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	for late := time.After(startPatience); ; {
		select {
		case err := <-ended:
			if said, _ := os.ReadFile(output.Name()); len(said) > 0 {
				return Record{}, fmt.Errorf("%s", strings.TrimPrefix(strings.TrimSpace(string(said)), "agentd: "))
			}
			return Record{}, fmt.Errorf("it ended before it listened (%s)", fmt.Sprint(err))
		case <-late:
			_ = child.Process.Kill()
			return Record{}, fmt.Errorf("it did not listen within %v; see %s", startPatience, output.Name())
		case <-time.After(poll):
			if record, found := Find(home); found && record.PID == child.Process.Pid {
				return record, nil
			}
		}
	}
}

// Kill ends a daemon with no chance to tidy up. It first checks that the PID is still the daemon's.
func Kill(home string, pid int) error {
	if record, found := Find(home); !found || record.PID != pid {
		return nil
	}
	process, err := os.FindProcess(pid)
	if err == nil {
		err = process.Kill()
	}
	if err == nil && !AwaitEnd(home, startPatience) {
		return fmt.Errorf("process %d does not end", pid)
	}
	return err
}
