package relay

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/agentd/commands"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
)

const (
	// TaskWord, as a whole argument of the command, stands for the task.
	TaskWord = "{task}"

	maxQueued   = 100
	stderrBytes = 2000
	// outputBytes leaves room for the note that says that there was more.
	outputBytes = daemon.MaxReportBytes - 1000
	// drainTime is how long a pipe may stay open after its command.
	drainTime = time.Second
)

// taskQueue holds the tasks that wait their turn. Only the socket's reader adds and cancels.
type taskQueue struct {
	waiting chan queuedTask
	wanted  context.Context
	cancel  context.CancelFunc
}

type queuedTask struct {
	daemon.TaskParams
	// wanted ends when the user stops the task.
	wanted context.Context
}

func (q *taskQueue) cancelAll() {
	if q.cancel != nil {
		q.cancel()
	}
	q.wanted, q.cancel = context.WithCancel(context.Background())
}

func (r *Relay) steer(message gjson.Result) {
	switch message.Get("method").Str {
	case daemon.TaskCancelled:
		r.tasks.cancelAll()
	case daemon.UserTask:
		params := daemon.TaskParams{Task: message.Get("params.task").Str, TabURL: message.Get("params.tab_url").Str}
		select {
		case r.tasks.waiting <- queuedTask{params, r.tasks.wanted}:
		default:
			r.Log.Printf("A task was dropped, as %d are waiting.", maxQueued)
		}
	}
}

// runTasks runs one task at a time until ctx ends.
func (r *Relay) runTasks(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case task := <-r.tasks.waiting:
			wanted, cancel := context.WithCancel(task.wanted)
			stop := context.AfterFunc(ctx, cancel)
			r.runTask(wanted, task.TaskParams)
			stop()
			cancel()
		}
	}
}

func (r *Relay) runTask(ctx context.Context, task daemon.TaskParams) {
	tell := func(kind events.ReportKind, params map[string]string) bool {
		return ctx.Err() == nil && r.report(ctx, rand.Text(), daemon.Notification+string(kind), params) == nil
	}
	if !tell(events.TaskAccepted, nil) {
		return
	}
	output, err := r.execute(ctx, task)
	if output != "" {
		tell(events.AgentMessage, map[string]string{"type": "text", "content": output})
	}
	if err == nil {
		tell(events.TaskCompleted, nil)
	} else if tell(events.TaskFailed, map[string]string{"error": err.Error()}) {
		r.Log.Printf("A task failed: %v", err)
	}
}

// execute returns what the command printed, and ends whatever it started.
func (r *Relay) execute(ctx context.Context, task daemon.TaskParams) (string, error) {
	args := slices.Clone(r.Command[1:])
	for i := range args {
		if args[i] != TaskWord {
			continue
		}
		// With a space before it, a task cannot pass for an option.
		if args[i] = task.Task; strings.HasPrefix(task.Task, "-") {
			args[i] = " " + task.Task
		}
	}
	stdout, stderr := &commands.Tail{Limit: outputBytes}, &commands.Tail{Limit: stderrBytes}
	command := exec.Command(r.Command[0], args...)
	command.Stdout, command.Stderr, command.WaitDelay = stdout, stderr, drainTime
	if !slices.Contains(r.Command[1:], TaskWord) {
		command.Stdin = strings.NewReader(task.Task)
	}
	command.Env = append(os.Environ(), "OUTRIGGER_URL="+r.URL(), daemon.TokenVariable+"="+r.token(), "OUTRIGGER_TAB_URL="+task.TabURL)
	endTree, err := commands.StartTree(command)
	if err != nil {
		return "", fmt.Errorf("%s could not be started: %w", r.Command[0], err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, r.Limit, fmt.Errorf("it was stopped at its limit of %v", r.Limit))
	defer cancel()
	exited := make(chan error, 1)
	go func() { exited <- command.Wait() }()
	select {
	case err = <-exited:
		endTree()
	case <-ctx.Done():
		endTree()
		_ = <-exited //nolint:staticcheck // it says only that the command was killed
		err = context.Cause(ctx)
	}
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return shown(stdout), nil
	}
	return shown(stdout), errors.New(strings.TrimSpace(fmt.Sprintf("%s: %v\n%s", r.Command[0], err, shown(stderr))))
}

func shown(output *commands.Tail) string {
	text, cut := output.Text()
	if cut {
		return "[The start of the output is left out.]\n\n" + strings.TrimSpace(text)
	}
	return strings.TrimSpace(text)
}
