// Package terminal is `agentd run`: it starts a run in a paired browser, follows it to its end and collects its results.
package terminal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"outrigger/agentd/client"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

const (
	// pace keeps a busy run from being asked for news after each event.
	pace = 100 * time.Millisecond
	// Patience outlasts a stopped worker's alarm, and a restart of agentd.
	Patience = daemon.LinkPatience + 20*time.Second
)

// Job is one use of the command.
type Job struct {
	// Daemon is asked before each request, as agentd may have restarted on another port.
	Daemon  func() (client.Client, error)
	Browser string
	Order   daemon.RunOrder
	// Folder takes the run's files. With none, they get a new one.
	Folder    string
	NoWait    bool
	CloseTabs bool
	Timeout   time.Duration
	// Patience is how long the browser may be out of reach before it is given up.
	Patience time.Duration
	Progress io.Writer

	run string
}

// Result is what --json prints.
type Result struct {
	Outcome daemon.RunOutcome `json:"outcome"`
	Reason  string            `json:"reason,omitempty"`
	Answer  string            `json:"answer"`
	// Chat is set once a run may have started.
	Chat  string          `json:"chat,omitempty"`
	Files []string        `json:"files"`
	Rows  []daemon.RunRow `json:"rows,omitempty"`
	Usage events.Usage    `json:"usage"`
}

// Do sees the run through. The end of interrupted stops it, and its results so far are still collected.
func (j *Job) Do(interrupted context.Context) Result {
	if err := j.findBrowser(interrupted); interrupted.Err() != nil {
		return Result{Outcome: daemon.RunInterrupted, Reason: "Nothing was started."}
	} else if err != nil {
		return Result{Outcome: daemon.RunNoBrowser, Reason: err.Error()}
	}
	j.run = strings.ToLower(rand.Text())
	// The start is not interrupted, or a stop could overtake it.
	started, err := j.ask(context.Background(), daemon.RunRequest{Verb: daemon.StartRun, Order: &j.Order})
	if ending := started.Ending; ending != nil {
		return Result{Outcome: ending.Outcome, Reason: ending.Reason, Answer: ending.Answer}
	}
	var ending daemon.RunEnding
	if j.say(started.Progress...); err == nil {
		ending, err = j.follow(interrupted)
	}
	if err != nil {
		return Result{Outcome: daemon.RunUnconfirmed, Chat: daemon.TerminalChats + j.run, Reason: fmt.Sprintf(
			"Nothing says how the run ended, and it may still be going on. Look at its chat in the browser before you run it again. (%v)", err)}
	}
	return j.collect(ending)
}

func (j *Job) say(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(j.Progress, OneLine(line))
	}
}

func (j *Job) findBrowser(ctx context.Context) error {
	running, err := j.Daemon()
	if err != nil {
		return err
	}
	defer time.AfterFunc(2*time.Second, func() { j.say("Waiting for a browser to connect…") }).Stop()
	ctx, cancel := context.WithTimeout(ctx, j.Patience)
	defer cancel()
	found, err := client.Call(ctx, running, daemon.FindBrowser, daemon.BrowserRef{Browser: j.Browser})
	if problem, ok := errors.AsType[*i18n.Problem](err); ok && problem.Code == daemon.CodeNoRoute {
		return errors.New("the agentd that is running is older than this one; run `agentd restart`")
	}
	j.Browser = found.Browser
	return err
}

// ask repeats a request until it is answered, which is safe: the browser starts a run of one name only once.
func (j *Job) ask(ctx context.Context, request daemon.RunRequest) (reply daemon.RunReply, err error) {
	for began, tries := time.Now(), 0; ; tries++ {
		reply, err = j.askOnce(ctx, request)
		problem, isAnswer := errors.AsType[*i18n.Problem](err)
		switch {
		case err == nil && reply.Problem != "":
			return reply, errors.New(reply.Problem)
		case err == nil, ctx.Err() != nil, isAnswer && problem.Code != daemon.CodeNoBrowser, time.Since(began) > j.Patience:
			return reply, err
		case tries == 0:
			j.say("The connection was lost. Waiting for it to come back…")
		}
		time.Sleep(min(pace<<min(tries, 4), time.Second))
	}
}

func (j *Job) askOnce(ctx context.Context, request daemon.RunRequest) (daemon.RunReply, error) {
	request.Browser, request.Run = j.Browser, j.run
	running, err := j.Daemon()
	if err != nil {
		return daemon.RunReply{}, err
	}
	// Reading a large workbook is the slowest request, and has three minutes.
	ctx, cancel := context.WithTimeout(ctx, 4*time.Minute)
	defer cancel()
	return client.Call(ctx, running, daemon.AskOfRun, request)
}

// follow returns once the run has ended, having stopped it if the caller will not wait.
func (j *Job) follow(interrupted context.Context) (daemon.RunEnding, error) {
	ctx := interrupted
	if j.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.Timeout)
		defer cancel()
	}
	var latest daemon.RunReply
	var stopped *daemon.RunEnding
	for ; latest.Ending == nil; time.Sleep(pace) {
		if stopped == nil && (ctx.Err() != nil || latest.Waiting && j.NoWait) {
			ctx, stopped = context.Background(), j.whyStopped(interrupted, latest.Waiting)
			j.say("Stopping the run…")
			if _, err := j.ask(ctx, daemon.RunRequest{Verb: daemon.StopRun}); err != nil {
				return daemon.RunEnding{}, err
			}
		}
		if reply, err := j.ask(ctx, daemon.RunRequest{Verb: daemon.FollowRun, From: latest.Next}); err == nil {
			latest = reply
			j.say(reply.Progress...)
		} else if ctx.Err() == nil {
			return daemon.RunEnding{}, err
		}
	}
	// A run that got to its own end first, or that left something unconfirmed, is told as that.
	if stopped != nil && latest.Ending.Outcome == daemon.RunInterrupted {
		latest.Ending.Outcome, latest.Ending.Reason = stopped.Outcome, stopped.Reason
	}
	return *latest.Ending, nil
}

func (j *Job) whyStopped(interrupted context.Context, waiting bool) *daemon.RunEnding {
	switch {
	case interrupted.Err() != nil:
		return &daemon.RunEnding{Outcome: daemon.RunInterrupted, Reason: "It was stopped from the terminal."}
	case waiting:
		return &daemon.RunEnding{Outcome: daemon.RunRefused, Reason: "It needs you, so it was stopped. Resume its chat in the browser to go on."}
	default:
		return &daemon.RunEnding{Outcome: daemon.RunInterrupted, Reason: fmt.Sprintf("It was stopped at its limit of %v.", j.Timeout)}
	}
}

// collect fetches the rows and files. A run whose results could not all be had is not done.
func (j *Job) collect(ending daemon.RunEnding) Result {
	result := Result{Outcome: ending.Outcome, Reason: ending.Reason, Answer: ending.Answer, Chat: daemon.TerminalChats + j.run, Usage: ending.Usage}
	var err error
	if ending.HasRows {
		err = j.pages(daemon.RunRequest{Verb: daemon.ListRunRows}, func(page daemon.RunReply) error {
			result.Rows = append(result.Rows, page.Rows...)
			return nil
		})
	}
	var unsaved error
	result.Files, unsaved = j.saveFiles(ending.Files)
	if err = errors.Join(err, unsaved); err != nil {
		result.Reason = strings.TrimSpace(fmt.Sprintf("%s The run is over, but some results are only in its chat in the browser: %v", result.Reason, err))
		if result.Outcome == daemon.RunDone {
			result.Outcome = daemon.RunFailed
		}
	}
	if j.CloseTabs && result.Outcome == daemon.RunDone {
		_, _ = j.askOnce(context.Background(), daemon.RunRequest{Verb: daemon.CloseRunTabs}) // an open tab loses nothing
	}
	return result
}

func (j *Job) pages(request daemon.RunRequest, take func(daemon.RunReply) error) error {
	for {
		page, err := j.ask(context.Background(), request)
		if err == nil {
			err = take(page)
		}
		if request.From = page.Next; err != nil || page.Next == 0 {
			return err
		}
	}
}
