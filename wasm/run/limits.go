package run

import (
	"context"
	"errors"
	"time"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/budget"
)

// OwnWindow sizes the results of a run that none of the user's models has to fit.
const OwnWindow = 128_000

// ErrToolTime is the cause with which InToolTime ends.
var ErrToolTime = errors.New("the tool ran out of time")

func problemRunTime(seconds int) *i18n.Problem {
	return i18n.FailInSettings("time_limit",
		"The run reached its limit of %d seconds before it finished. Resume it, or raise the limit in settings.",
		"运行尚未完成，但已达到 %d 秒的时限。可以继续运行，或在设置中提高上限。", seconds)
}

func (r *runner) Budget() budget.Budget {
	for _, terms := range r.terms {
		if terms.Budget != nil {
			return terms.Budget(r)
		}
	}
	return budget.For(OwnWindow)
}

func (r *runner) TimeLeft() time.Duration {
	return settings.Seconds(r.Settings().Limits.RunSeconds) - r.State().Run.Worked(time.Now().UnixMilli())
}

// InRunTime bounds work by what is left of the run's time.
func InRunTime(ctx context.Context, r Handle) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, r.TimeLeft(), problemRunTime(r.Settings().Limits.RunSeconds))
}

// InToolTime bounds work by the time that one call may take.
func InToolTime(ctx context.Context, r Handle) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, min(settings.Seconds(r.Settings().Limits.ToolSeconds), r.TimeLeft()), ErrToolTime)
}
