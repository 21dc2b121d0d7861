package daemon

import (
	"context"
	"time"

	api "outrigger/shared/daemon"
)

const (
	restartTime  = 30 * time.Second
	restartCheck = 100 * time.Millisecond
)

var problemNotBack = api.Fail(CodeUnreachable,
	"agentd has not come back. See “agentd logs”, and start it with “agentd start”.", "agentd 未能重新启动。请查看“agentd logs”，并用“agentd start”启动。")

// Restart returns once a new process answers.
func (c *Client) Restart(ctx context.Context) error {
	return c.restarting(ctx, func(ctx context.Context) (bool, error) {
		_, err := Call(ctx, c, api.Restart, api.None{})
		return true, err
	})
}

// Update returns once the new version answers, or at once if there is none.
func (c *Client) Update(ctx context.Context) (reply api.UpdateReply, err error) {
	err = c.restarting(ctx, func(ctx context.Context) (_ bool, err error) {
		reply, err = Call(ctx, c, api.Update, api.None{})
		return reply.Updated, err
	})
	return reply, err
}

func (c *Client) restarting(ctx context.Context, ask func(context.Context) (restarts bool, err error)) error {
	before, err := c.Describe(ctx)
	if err != nil {
		return err
	}
	asking, cancel := context.WithTimeoutCause(ctx, api.UpdateTimeout+pingTime, problemUnreachable(c.Address))
	defer cancel()
	if restarts, err := ask(asking); err != nil || !restarts {
		return err
	}
	ctx, cancel = context.WithTimeout(ctx, restartTime)
	defer cancel()
	for ctx.Err() == nil {
		if now, err := c.status(ctx); err == nil && now.StartedAt != before.StartedAt {
			return nil
		}
		time.Sleep(restartCheck)
	}
	return problemNotBack
}
