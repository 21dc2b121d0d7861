package outside

import (
	"cmp"
	"slices"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

// report words what the journal says of an agent's call, however far it got.
func (g *Agents) report(r run.Handle, round *chat.Round, result *api.AgentResult) {
	result.Outcome = events.Succeeded
	for _, call := range round.Calls {
		if result.Outcome == events.Succeeded {
			result.Outcome = call.Outcome()
		}
		if call.Result == nil {
			result.Text = chat.Lines(result.Text, cutShort(r, call))
			break
		}
		result.Text = chat.Lines(result.Text, call.Result.Text)
		if image := call.Result.ShownImage(); image != nil && (call.Result.ImageAnswer.Allows() || !r.Settings().Masking) {
			data, err := g.ReadFile(image.ID)
			if result.Image, result.ImageType = data, image.Type; err != nil {
				result.Text = chat.Lines(result.Text, "The image is no longer stored.")
			}
		}
	}
	result.Text = chat.Lines(result.Text, saidBefore(r, round))
}

// cutShort explains a call whose run ended before it had a result.
func cutShort(r run.Handle, call *chat.Call) string {
	var ended *events.Ended
	for _, event := range r.State().Events[call.Round.Seq:] {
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
		return chat.Lines("Ended before it finished. "+why, chat.AsData(run.Account(r, call.Threads)))
	default:
		return "Not run. " + why
	}
}

// saidBefore returns what the user wrote in the chat between the agent's last call and this one.
func saidBefore(r run.Handle, round *chat.Round) (said string) {
	for _, event := range slices.Backward(r.State().Events[:round.Seq-1]) {
		switch {
		case event.Thread == "" && event.Reply != nil:
			return said
		case event.Message != nil && !r.State().Run.Driver.Is(events.Responder): // a responder gets it as a task
			said = chat.Lines("The user wrote in the browser's panel: "+event.Message.Text, said)
		case event.HandedBack != nil:
			said = chat.Lines("The user had taken over, so pages may have changed.", said)
		}
	}
	return said
}
