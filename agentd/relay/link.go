// Package relay holds the socket for an agent that cannot, and passes its messages through files or a command.
package relay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	"outrigger/shared/daemon"
	"outrigger/shared/textfile"
)

const (
	// TokenFile is in the relay's folder.
	TokenFile = "token"

	firstRetry   = time.Second
	lastRetry    = time.Minute
	dialPatience = 10 * time.Second
	// poll is how often files are looked at. Unlike a watch, it works in shared and network folders.
	poll = 100 * time.Millisecond
)

var errNewToken = errors.New("the token changed")

// Relay connects a folder, a command or both to agentd.
type Relay struct {
	// URL returns agentd's address, which may change when it restarts.
	URL  func() string
	Name string
	// Dir holds the token, and if Mailbox is set, the messages.
	Dir     string
	Mailbox bool
	// Command, if set, is started for each task, and may run for Limit.
	Command []string
	Limit   time.Duration
	Log     *log.Logger

	// lines offers the open socket to one sender at a time.
	lines   chan *line
	tasks   taskQueue
	writing sync.Mutex
}

// line is one open socket.
type line struct {
	*websocket.Conn
	closed <-chan struct{}
	// awaited holds a chan gjson.Result for each report that is not confirmed yet, by its ID.
	awaited sync.Map
}

// Run relays until ctx ends, or a file fails.
func (r *Relay) Run(ctx context.Context) error {
	r.lines, r.tasks = make(chan *line), taskQueue{waiting: make(chan queuedTask, maxQueued)}
	r.tasks.cancelAll()
	work, fail := context.WithCancelCause(ctx)
	var workers sync.WaitGroup
	if r.Mailbox {
		workers.Go(func() { fail(r.sendReplies(work)) })
	}
	if r.Command != nil {
		workers.Go(func() { r.runTasks(work) })
	}
	for delay := firstRetry; work.Err() == nil; delay = min(2*delay, lastRetry) {
		token := r.token()
		current, cancel := context.WithCancelCause(work)
		go func() {
			for pause(current, poll) && r.token() == token {
			}
			cancel(errNewToken)
		}()
		admitted, err := r.connect(current, token, fail)
		if admitted {
			delay = firstRetry
		}
		if current.Err() == nil {
			r.Log.Printf("Not connected: %v. Trying again in %v.", strings.TrimSuffix(err.Error(), "."), delay)
		}
		if !pause(current, delay) {
			delay = firstRetry / 2
		}
		cancel(nil)
	}
	fail(nil)
	workers.Wait()
	if err := context.Cause(work); !errors.Is(err, context.Cause(ctx)) {
		return err
	}
	return nil
}

// pause reports whether ctx outlasted it.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
	return ctx.Err() == nil
}

// token is empty if it cannot be read.
func (r *Relay) token() string {
	content, _ := os.ReadFile(filepath.Join(r.Dir, TokenFile))
	return string(bytes.TrimSpace(textfile.Decode(content)))
}

// connect serves one socket until it closes.
func (r *Relay) connect(ctx context.Context, token string, fail func(error)) (admitted bool, err error) {
	if token == "" {
		return false, fmt.Errorf("%s holds no token; `agentd token` prints one", filepath.Join(r.Dir, TokenFile))
	}
	socket, err := r.dial(ctx, token)
	if err != nil {
		return false, err
	}
	defer socket.CloseNow() //nolint:errcheck // it is done with either way
	r.Log.Printf("Connected to %s. Pick “%s” as the model in Outrigger's panel.", r.URL(), r.Name)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	open := &line{Conn: socket, closed: ctx.Done()}
	go func() {
		for ctx.Err() == nil {
			select {
			case r.lines <- open:
			case <-ctx.Done():
			}
		}
	}()
	for {
		_, frame, err := socket.Read(ctx)
		if err != nil {
			return true, err
		}
		message := gjson.ParseBytes(frame)
		if answer, found := open.awaited.LoadAndDelete(message.Get("id").Str); found {
			answer.(chan gjson.Result) <- message
			continue
		}
		if err := r.deliver(frame); err != nil {
			fail(err)
		}
		if r.Command != nil {
			r.steer(message)
		}
	}
}

func (r *Relay) dial(ctx context.Context, token string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialPatience)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, r.URL()+daemon.AgentSocketPath, nil) //nolint:bodyclose // the library does
	if err != nil {
		return nil, fmt.Errorf("agentd does not answer at %s; start it with `agentd start -b` (%w)", r.URL(), err)
	}
	socket.SetReadLimit(daemon.MaxFrameBytes)
	var answer daemon.AuthFrame
	if err = wsjson.Write(ctx, socket, daemon.AuthFrame{Type: daemon.AgentAuth, Token: token, Name: r.Name}); err == nil {
		err = wsjson.Read(ctx, socket, &answer)
	}
	if err == nil && !answer.Success {
		err = fmt.Errorf("%s Put it in %s", answer.Error, filepath.Join(r.Dir, TokenFile))
	}
	if err != nil {
		_ = socket.CloseNow()
	}
	return socket, err
}

// openLine returns nil if ctx ends first.
func (r *Relay) openLine(ctx context.Context) *line {
	select {
	case open := <-r.lines:
		return open
	case <-ctx.Done():
		return nil
	}
}

// report sends a notification until the browser has it. Its key makes it count once, however often that takes.
func (r *Relay) report(ctx context.Context, key, method string, params any) error {
	id := daemon.OncePrefix + key
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	// Escaped, a line of HTML could outgrow a frame, and would be sent again for ever.
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]any{"jsonrpc": "2.0", "id": id, "method": method, "params": params}) // plain data
	for open := r.openLine(ctx); open != nil; open = r.openLine(ctx) {
		answered := make(chan gjson.Result, 1)
		open.awaited.Store(id, answered)
		// A write that is cancelled would close the socket. If it fails, so does the next read.
		_ = open.Write(context.WithoutCancel(ctx), websocket.MessageText, encoded.Bytes())
		select {
		case answer := <-answered:
			if failure := answer.Get("error"); !failure.Exists() {
				return nil
			} else if failure.Get("code").Int() != daemon.RPCTryAgain {
				return r.deliver([]byte(answer.Raw))
			}
			pause(ctx, firstRetry)
		case <-open.closed:
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}
