package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
)

// A lent run takes an outside agent's calls. Each is journalled under the ID that agentd gave it, so one that
// is sent again after a restart is answered from the journal.

// lentIdle is how long a run waits for the next call, holding on to its tabs and offering Stop.
const lentIdle = time.Minute

var (
	problemWithdrawn = problem("withdrawn", "The outside agent stopped waiting for this call.", "外部智能体已不再等待此次调用。")
	refusedTakenOver = &verdict{events.Refused, "Refused: the user has taken over. Try again once they have handed back."}
	errChatDeleted   = errors.New("the chat was deleted")

	noticeLent = i18n.T("%s, an outside agent, is using this browser.", "外部智能体 %s 正在使用此浏览器。")
)

// Lend runs an outside agent's call in that agent's chat, and returns once it has ended. If ctx
// ends with daemon.ErrWithdrawn the call is stopped; with any other cause it goes on.
func (e *Engine) Lend(ctx context.Context, sent api.AgentCall) api.AgentResult {
	if sent.Report != nil {
		return e.hear(ctx, sent)
	}
	result := api.AgentResult{ID: sent.ID}
	calls, err := catalog.Translate(sent.Tool, string(sent.Args))
	serve := func(s *session) error { return newRunner(s, "").serve(ctx, sent, calls, &result) }
	switch {
	case err != nil:
		err = failure("%v. Nothing was run; correct the call.", err)
	case sent.Chat != "":
		err = e.with(sent.Chat, serve)
	default:
		err = e.inOwnChat(sent.Agent, serve)
	}
	if ending, ok := errors.AsType[*verdict](err); ok {
		result.Outcome, result.Text = ending.outcome, ending.text
	} else if err != nil {
		result.Outcome, result.Text = events.Failed, "Error: "+err.Error()
	}
	return result
}

// inOwnChat calls use with the first of an agent's chats for which it does not return errChatDeleted.
func (e *Engine) inOwnChat(agent api.Agent, use func(*session) error) error {
	for number := 0; ; number++ {
		if err := e.with(e.chatOf(agent, number), use); !errors.Is(err, errChatDeleted) {
			return err
		}
	}
}

// chatOf names an agent's chat. It has a new one in each browser process, and after the user deletes the last.
func (e *Engine) chatOf(agent api.Agent, number int) string {
	return fmt.Sprintf("agent-%.12x-%d", sha256.Sum256([]byte(e.Session+"\n"+agent.ID)), number)
}

func (s *session) lent() bool { return s.Run.Driver.Is(events.Lent) }

func (r *runner) serve(ctx context.Context, sent api.AgentCall, calls []events.Call, result *api.AgentResult) error {
	id := "lent_" + sent.ID
	// An agent's calls take turns.
	r.await(ctx, func() bool {
		return r.Calls[id] != nil || r.cancel == nil || !r.Run.Driver.IsOutsideAgent() || r.Run.Paused || len(r.Main().Open) == 0 && !r.Run.StopAsked
	})
	if r.Calls[id] == nil {
		if ctx.Err() != nil {
			return &verdict{events.Skipped, "Not run: the call was withdrawn."}
		}
		take := r.take
		if sent.Chat != "" {
			take = r.takeForTask
		}
		if err := take(sent.Agent, id, calls); err != nil {
			return err
		}
	}
	ended := func() bool {
		last := latest(r.Calls[id].Round.Calls, 1)[0]
		return r.cancel == nil || last.Result != nil || last.Abandoned
	}
	if r.await(ctx, ended); !ended() && errors.Is(context.Cause(ctx), daemon.ErrWithdrawn) {
		r.cancel(problemWithdrawn)
	}
	r.report(r.Calls[id].Round, result)
	if err := r.engine.Guard.Hand(r.errand(sent.Tool), sent.Agent.Name, &result.Text); err != nil {
		result.Text, result.Image = "The result is withheld: "+err.Error(), nil
	}
	return nil
}

// take journals a new call, and starts a run for it if there is none.
func (r *runner) take(agent api.Agent, id string, calls []events.Call) error {
	if err := r.closeStalled(); err != nil {
		return err
	}
	switch {
	case r.Shelf == events.Deleted:
		return errChatDeleted
	case r.Status() == events.Stopped && r.lent():
		return &verdict{events.Refused, fmt.Sprintf("Refused: the user stopped you. To let you go on, they press Resume in Outrigger's chat %q.", r.Title)}
	case r.Run.Active && (r.Run.Paused || !r.lent()):
		return refusedTakenOver
	}
	if err := r.needsTab(&calls[0]); err != nil {
		return err
	}
	added := append(append(r.introduce(agent), r.startingSite(calls[0])...), events.Event{Reply: &events.Reply{Calls: numbered(id, calls)}})
	if r.Run.Active {
		return r.commit(added...)
	}
	return r.start(append([]events.Event{r.startedBy(events.Driver{Kind: events.Lent, Name: agent.Name}, nil)}, added...)...)
}

// numbered gives the first call the ID, and the others IDs that follow from it.
func numbered(id string, calls []events.Call) []events.Call {
	for i := range calls {
		if calls[i].ID = id; i > 0 {
			calls[i].ID += "_" + strconv.Itoa(i)
		}
	}
	return calls
}

// introduce opens an agent's own chat, if it is new.
func (s *session) introduce(agent api.Agent) []events.Event {
	if s.Exists() {
		return nil
	}
	return []events.Event{
		{Titled: &events.Titled{Title: agent.Name}},
		{Note: &events.Note{Text: "[An outside agent made the calls that follow.]", Shown: new(noticeLent.With(agent.Name))}},
	}
}

// awaitCall is a lent run's driver.
func (r *runner) awaitCall(ctx context.Context) (finished bool, err error) {
	idle, cancel := context.WithDeadline(ctx, time.UnixMilli(r.Main().LastAt).Add(lentIdle))
	defer cancel()
	hasWork := func() bool { return len(r.Main().Open)+len(r.Main().Inbox) > 0 || r.Run.Paused }
	r.await(idle, hasWork)
	return !hasWork() && ctx.Err() == nil, nil
}

// report words what the journal says of an agent's call, however far it got.
func (r *runner) report(round *chat.Round, result *api.AgentResult) {
	result.Outcome = events.Succeeded
	for _, call := range round.Calls {
		if result.Outcome == events.Succeeded {
			result.Outcome = call.Outcome()
		}
		if call.Result == nil {
			result.Text = joinLines(result.Text, r.cutShort(call))
			break
		}
		result.Text = joinLines(result.Text, call.Result.Text)
		if image := call.Result.ShownImage(); image != nil && (call.Result.ImageAnswer.Allows() || !r.settings().Masking) {
			data, err := r.engine.Browser.ReadFile(image.ID)
			if result.Image, result.ImageType = data, image.Type; err != nil {
				result.Text = joinLines(result.Text, "The image is no longer stored.")
			}
		}
	}
	result.Text = joinLines(result.Text, r.saidBefore(round))
}

// cutShort explains a call whose run ended before it had a result.
func (r *runner) cutShort(call *chat.Call) string {
	var ended *events.Ended
	for _, event := range r.Events[call.Round.Seq:] {
		ended = cmp.Or(ended, event.Ended)
	}
	why := "The run was interrupted."
	if ended != nil && ended.Problem != nil {
		why = ended.Problem.Error()
	} else if ended != nil && ended.Status == events.Stopped {
		why = "The user stopped you."
	}
	switch {
	case call.Intent != nil:
		return "Outcome unknown: it may or may not have happened, and will not be run again. " + why
	case len(call.Threads) > 0:
		return joinLines("Ended before it finished. "+why, chat.AsData(r.account(call.Threads)))
	default:
		return "Not run. " + why
	}
}

// saidBefore returns what the user wrote in the chat between the agent's last call and this one.
func (r *runner) saidBefore(round *chat.Round) (said string) {
	for _, event := range slices.Backward(r.Events[:round.Seq-1]) {
		switch {
		case event.Thread == "" && event.Reply != nil:
			return said
		case event.Message != nil && !r.brained(): // a brain gets it as a task
			said = joinLines("The user wrote in the browser's panel: "+event.Message.Text, said)
		case event.HandedBack != nil:
			said = joinLines("The user had taken over, so pages may have changed.", said)
		}
	}
	return said
}
