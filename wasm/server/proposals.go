package server

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/schedule"
	"outrigger/wasm/session"
	"outrigger/wasm/workflow"
)

var (
	errNoProposal = i18n.Fail("no_proposal", "That proposal is no longer in this chat. Ask for it again.", "此对话中已没有该提议，请重新提出。")
	errOutdated   = i18n.Fail("proposal_outdated", "The workflow has changed since this was proposed. Ask for it again, to see what would run now.",
		"该工作流在提议之后已被修改。请重新提出，以查看现在会运行的内容。")
)

// serveProposals fills in wire.ProposalMethods.
func (s *Server) serveProposals(m *wire.Methods) { m.ConfirmProposal = command(s.confirmProposal) }

// confirmProposal can be made again after a restart, as each thing that it saves is known by its ID or its text.
func (s *Server) confirmProposal(given wire.ConfirmedProposal) error {
	s.confirming.Lock()
	defer s.confirming.Unlock()
	proposal := &given.Proposal
	var proposed, confirmed bool
	err := s.engine.Inspect(given.Chat, func(state *chat.State) {
		if call := state.Calls[proposal.Call]; call != nil && call.Result != nil && call.Result.Card != nil {
			proposed, confirmed = call.Result.Card.Kind == wire.ProposalCard, call.Confirmed != nil
		}
	})
	switch {
	case err != nil || confirmed:
		return err
	case !proposed:
		return errNoProposal
	}
	if err := s.saveProposal(proposal, fmt.Sprintf("%.16x", sha256.Sum256([]byte(given.Chat+"/"+proposal.Call)))); err != nil {
		return err
	}
	proposal.Confirmed = true
	return s.engine.With(given.Chat, func(c *session.Chat) error {
		return c.Commit(events.Event{Confirmed: &events.Confirmed{Call: proposal.Call, Card: events.Card{Kind: wire.ProposalCard, Data: plainjson.Of(proposal)}}})
	})
}

func (s *Server) saveProposal(proposal *wire.Proposal, id string) error {
	if watched := proposal.Watch; watched != nil {
		watched.ID = id
		return s.keepWatch(*watched, s.watches.Add)
	}
	if proposal.Workflow != nil {
		if err := s.saveProposedWorkflow(proposal); err != nil {
			return err
		}
	}
	if planned := proposal.Schedule; planned != nil {
		planned.ID = id
		return s.keepSchedule(*planned, s.schedules.Add)
	}
	return nil
}

// saveProposedWorkflow saves nothing if its schedule would be refused.
func (s *Server) saveProposedWorkflow(proposal *wire.Proposal) error {
	flow, shown, err := workflow.Proposed(proposal.Workflow.Source, s.engine.Catalog)
	if err != nil {
		return err
	}
	source, planned := &shown.Source, proposal.Schedule
	if proposal.Workflow = shown; planned != nil {
		// An edit may have taken a parameter out.
		maps.DeleteFunc(planned.Task.Values, func(name, _ string) bool { return flow.Parameter(name) == nil })
		if err := s.checkSchedule(*planned, flow); err != nil {
			return err
		}
	}
	if source.Ref == nil {
		info, err := s.saveWorkflow(*source)
		if err != nil {
			return err
		}
		source.Ref = &info.Ref
	} else if now, err := s.workflows().Read(context.Background(), *source.Ref); err != nil {
		return err
	} else if now.Text != source.Text {
		return errOutdated
	}
	if planned != nil {
		planned.Task.Workflow = source.Ref
	}
	return nil
}

func (s *Server) checkSchedule(planned wire.NewSchedule, flow *workflow.Workflow) error {
	if _, err := schedule.Sites(planned.Sites); err != nil {
		return err
	}
	if err := schedule.CheckTiming(planned.Timing, time.Now()); err != nil {
		return err
	}
	return s.engine.CheckUnattended(planned.Task, flow)
}
