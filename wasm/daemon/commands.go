package daemon

import (
	"context"
	"encoding/json"
	"net/url"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
	"outrigger/wasm/http"
)

const (
	showEvery = 100 * time.Millisecond
	// maxFrameBytes is above all that agentd keeps of a stream, escaped as JSON.
	maxFrameBytes = 2 << 20
)

// Ran is what was seen of a command. It has no Exit if the connection was lost first.
type Ran struct {
	wire.CommandCard
	// Cut means that the middle of the output is missing.
	Cut bool
}

// Classify asks what agentd makes of a command, without running it.
func (c *Client) Classify(ctx context.Context, command api.Exec) (api.Class, error) {
	ctx, cancel := c.Briefly(ctx)
	defer cancel()
	return Call(ctx, c, api.Classify, command)
}

// Start waits for the reply even if ctx ends, as only a command that is known to run can be stopped.
func (c *Client) Start(ctx context.Context, command api.Exec) (api.Started, error) {
	ctx, cancel := c.Briefly(context.WithoutCancel(ctx))
	defer cancel()
	return Call(ctx, c, api.Run, command)
}

// Follow reads a command's output from its start, and shows it as it grows. If ctx
// ends, it stops the command, and waits a little longer to hear that it has ended.
func (c *Client) Follow(ctx context.Context, id string, show func(output string)) (ran Ran) {
	reading, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(pingTime, giveUp)
		c.stop(reading, id)
	})()
	var printed output
	ended := make(chan *api.Exit)
	go func() { ended <- c.read(reading, id, &printed) }()
	ticks := time.NewTicker(showEvery)
	defer ticks.Stop()
	for shown := ""; ; {
		select {
		case <-ticks.C:
			if text, _ := printed.text(); text != shown {
				shown = text
				show(text)
			}
		case ran.Exit = <-ended:
			if ran.Exit == nil {
				c.stop(reading, id) // nobody could stop it later
			}
			ran.Output, ran.Cut = printed.text()
			return ran
		}
	}
}

func (c *Client) stop(ctx context.Context, id string) {
	ctx, cancel := c.Briefly(ctx)
	defer cancel()
	_, _ = Call(ctx, c, api.StopExec, api.ExecRef{ExecID: id}) // only the socket's word is believed
}

func (c *Client) read(ctx context.Context, id string, printed *output) *api.Exit {
	dialling, cancel := c.Briefly(ctx)
	defer cancel()
	socket, err := http.Dial(dialling, c.http, "ws://"+c.Address+api.ExecSocket+id+"?token="+url.QueryEscape(c.Token), maxFrameBytes)
	if err != nil {
		return nil
	}
	open, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(open, func() { socket.Close(http.SocketDone) })
	for {
		message, err := socket.Read()
		var frame api.ExecFrame
		if err != nil || json.Unmarshal(message, &frame) != nil || frame.Exit != nil {
			return frame.Exit
		}
		printed.add(frame.Data + frame.Message)
	}
}
