package chat

import (
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
)

// Call is a tool call and how far it has got.
type Call struct {
	events.Call
	// Round is the round that made the call.
	Round  *Round
	Thread *Thread
	// Threads are the subtasks that the call started.
	Threads []*Thread
	// Approval is the latest one asked for the call.
	Approval *Approval
	// Allowed are the needs that the user has allowed for this call.
	Allowed  []events.Need
	Intent   *events.Intent
	IntentAt int64
	Result   *events.Result
	// ResultSeq is the event that holds Result.
	ResultSeq int
	// Receipts are the requests that the call caused.
	Receipts []*Receipt
	// Live is the card of a call under way. It is only in memory.
	Live *events.Card
	// Confirmed is the card of what it proposed, once the user has saved that.
	Confirmed *events.Card
	// Memory is what the call wrote to memory.
	Memory *MemoryWrite
	// InResearch means that a research made it.
	InResearch bool
	// Advised means that reflection has looked at the result.
	Advised bool
	// Text is the result as the model now gets it, which compaction may have shortened.
	Text string
	// stub, if set, is what compaction has put in place of the arguments.
	stub string
	// Abandoned means that the call's run ended first. It will be settled, not run.
	Abandoned bool
	// Undone means that its change to a file was taken back, and undid is the call whose change it took back.
	Undone bool
	undid  *Call
}

// IsFirstLook reports whether the call fetches the outline that travels with a message.
func (c *Call) IsFirstLook() bool {
	return c.Tool == catalog.ViewPage && c.Round != nil && c.Round.Message != nil && c.Round.Message.Tab != nil
}

// IsUsersStep reports whether the call is a step of a workflow that the user ran, and not a model.
func (c *Call) IsUsersStep() bool { return c.Workflow != nil && !c.Thread.HasDriver() }

// Approval is a question to the user. It has no Answer while it is open.
type Approval struct {
	*events.Asked
	Seq    int
	Answer events.Answer
	// Text answers a question.
	Text string
	// Replaces is the call's earlier approval, if that was still open.
	Replaces *Approval
}

// Standing is what a chat's past means to the gate.
type Standing struct {
	// Grants are the chat's scope and what was allowed "for this chat".
	Grants map[events.Need]bool
	// Private are the scopes whose text a model of the chat has been shown.
	Private []string
	// OwnTabs were opened by the chat.
	OwnTabs map[int]bool
	// Unsure holds the fingerprints of changes whose outcome is unknown.
	Unsure map[string]bool
}

func newStanding() Standing {
	return Standing{Grants: map[events.Need]bool{}, OwnTabs: map[int]bool{}, Unsure: map[string]bool{}}
}

// doubt notes that a call which may have started will have no result.
func (s *State) doubt(call *Call) {
	s.noteUnheard(call)
	for _, print := range call.Intent.Prints() {
		s.Unsure[print] = true
	}
}

func (s *Standing) noteRead(scopes ...string) {
	for _, scope := range scopes {
		if !slices.Contains(s.Private, scope) {
			s.Private = append(s.Private, scope)
		}
	}
}

func (s *State) add(thread *Thread, round *Round, calls []events.Call) {
	for _, made := range calls {
		call := &Call{Call: made, Round: round, Thread: thread, InResearch: round.Kind == ReplyRound && s.Run.Driver.Is(events.ByResearch)}
		s.Calls[call.ID] = call
		round.Calls = append(round.Calls, call)
		if call.Workflow != nil {
			pass := s.Passes[len(s.Passes)-1]
			pass.Calls = append(pass.Calls, call)
		}
	}
	thread.Rounds = append(thread.Rounds, round)
	thread.Open = append(thread.Open, round.Calls...)
}

func (s *State) ask(e events.Event) {
	approval, call := &Approval{Asked: e.Asked, Seq: e.Seq}, s.Calls[e.Asked.Call]
	if !call.AskedAbout(approval.Action.Targets) || !approval.Holds && call.Approval.Outlook.Digest != approval.Outlook.Digest {
		call.Allowed = nil
	}
	approval.Replaces = s.Run.open[call.ID]
	s.withdraw(call.ID)
	s.Approvals[e.Seq], s.Run.open[call.ID], call.Approval = approval, approval, approval
}

// AskedAbout reports whether the call's latest approval named these targets.
func (c *Call) AskedAbout(targets []events.Target) bool {
	return c.Approval != nil && slices.Equal(c.Approval.Action.Targets, targets)
}

func (s *State) answer(answered *events.Answered) {
	approval := s.Approvals[answered.Asked]
	approval.Answer, approval.Text = answered.Answer, answered.Text
	delete(s.Run.open, approval.Call)
	s.Run.Restarts = 0
	if answered.Answer == events.Deny {
		s.Run.denied = append(s.Run.denied, approval)
	}
	if !answered.Answer.Allows() {
		return
	}
	call := s.Calls[approval.Call]
	call.Allowed = append(call.Allowed, approval.Needs...)
	for _, need := range approval.Needs {
		if answered.Answer == events.AllowChat && need.Lasting() {
			s.Grants[need] = true
		}
		if answered.Answer == events.AllowAlike && need.Kind == events.NeedConsequence {
			s.Run.Alike = append(s.Run.Alike, need)
		}
	}
}

// closeApprovals withdraws the questions that nothing waits for any more.
func (s *State) closeApprovals() {
	for call := range s.Run.open {
		s.withdraw(call)
	}
}

func (s *State) settle(thread *Thread, result *events.Result) {
	call := s.Calls[result.Call]
	call.Result, call.Text, call.ResultSeq = result, result.Text, len(s.Events)
	s.withdraw(call.ID)
	thread.Open = slices.DeleteFunc(slices.Clone(thread.Open), func(open *Call) bool { return open == call })
	s.Run.Restarts = 0
	// Input that failed did not land, but a request that failed may well have been acted on.
	landed := result.Outcome == events.Succeeded || result.Outcome == events.Unknown
	if result.Outcome == events.Unknown {
		s.noteUnheard(call)
	}
	for _, print := range call.Intent.Prints() {
		if landed {
			s.Unsure[print] = result.Outcome == events.Unknown
		}
		if landed || call.Intent.Tab == 0 || len(call.Receipts) > 0 {
			for each := range thread.Lineage() {
				each.made = append(each.made, print)
			}
		}
	}
	thread.track(call)
	s.save(result.Sources)
	if result.File != nil {
		s.noteFile(call)
	}
	s.noteRead(result.Private...)
	s.Attachments = append(s.Attachments, result.Made...)
	for _, tab := range result.OpenedTabs {
		s.OwnTabs[tab] = true
	}
	if result.WorkingTab != 0 {
		thread.Tab = result.WorkingTab
	}
	if result.URL != "" {
		thread.URL, thread.Page = result.URL, result.URL
	}
}
