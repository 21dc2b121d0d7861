package agent

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/config"
	"outrigger/wasm/gate"
)

// Stop ends the chat's run, and returns once it has ended.
func (e *Engine) Stop(chat string) error {
	return e.with(chat, func(s *session) error {
		if s.cancel == nil {
			return s.closeStalled()
		}
		s.cancel(errStopped)
		// Recorded, so that a worker that dies before the run has wound down does not resume it.
		err := s.commit(events.Event{StopAsked: &events.Mark{}})
		if err != nil {
			s.noteEnding(events.Stopped)
		}
		s.awaitStop()
		return err
	})
}

func (s *session) awaitStop() {
	s.await(context.Background(), func() bool { return s.cancel == nil || !s.Run.StopAsked })
}

// Answer settles an approval or a question. One that is no longer open is left as it is.
func (e *Engine) Answer(answer wire.Answer) error {
	if len(answer.Text) > wire.MaxMessageBytes {
		return problemTooLarge
	}
	return e.with(answer.Chat, func(s *session) error {
		seq, _ := strconv.Atoi(answer.Approval)
		approval := s.Approvals[seq]
		if approval == nil || approval.Answer != "" {
			return nil
		}
		if !slices.Contains(gate.Choices(approval.Needs), answer.Answer) {
			return fmt.Errorf("%q is not one of this approval's choices", answer.Answer)
		}
		if answer.Answer == events.AllowAlways {
			if err := e.Config.Grant(approval.Needs, time.Now()); err != nil {
				return err
			}
		}
		return s.commit(events.Event{Answered: &events.Answered{Asked: seq, Answer: answer.Answer, Text: s.keepSecret(approval, answer.Text)}})
	})
}

// Configure replaces a chat's options.
func (e *Engine) Configure(change wire.Configure) error {
	if err := config.CheckOptions(change.Options); err != nil {
		return err
	}
	return e.with(change.Chat, func(s *session) error { return s.commit(events.Event{Configured: &change.Options}) })
}

// TakeOver pauses a run before its next call, and lets go of its tabs.
func (e *Engine) TakeOver(chat string) error {
	return e.with(chat, func(s *session) error {
		if s.cancel == nil || s.Run.Paused {
			return nil
		}
		return s.commit(events.Event{TakenOver: &events.Mark{}})
	})
}

// HandBack lets a paused run go on.
func (e *Engine) HandBack(chat string) error {
	return e.with(chat, func(s *session) error {
		if s.Status() != events.Paused {
			return nil
		}
		return s.commit(events.Event{HandedBack: &events.Mark{}})
	})
}
