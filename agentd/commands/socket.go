package commands

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

// pace parts one batch of frames from the next, so that a flood of output cannot swamp the browser.
const pace = 100 * time.Millisecond

// follow sends a command's output from its start, and then how it ended. Closing the socket leaves the command running.
func (c *service) follow(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	p, err := c.table.find(id)
	if err != nil {
		return err
	}
	if socket, ok := server.Upgrade(w, r); ok {
		send(socket.CloseRead(r.Context()), socket, id, p)
		_ = socket.Close(websocket.StatusNormalClosure, "")
	}
	return nil
}

func send(ctx context.Context, socket *websocket.Conn, id string, p *process) {
	for seen := (cursor{}); ctx.Err() == nil; {
		ended := p.ended()
		frames, more := p.output.after(seen)
		if ended {
			frames = append(frames, daemon.ExecFrame{Type: daemon.FrameExit, Exit: &p.exit})
		}
		for _, frame := range frames {
			if frame.ExecID = id; wsjson.Write(ctx, socket, frame) != nil {
				return
			}
		}
		if ended {
			return
		}
		select {
		case <-time.After(pace):
		case <-p.done:
		}
		select {
		case <-more:
		case <-p.done:
		case <-ctx.Done():
		}
	}
}
