package server

import (
	"context"

	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/recording"
	"outrigger/wasm/workflow"
)

func (s *Server) workflows() workflow.Library {
	return workflow.Library{Folders: s.engine.Skills, Tools: s.engine.Catalog}
}

// serveWorkflows fills in the methods that keep and run workflows.
func (s *Server) serveWorkflows(m *wire.Methods) {
	ctx, library := context.Background(), s.workflows()
	m.ListWorkflows = query(func(wire.None) (wire.Workflows, error) { return library.List(ctx), nil })
	m.ReadWorkflow = query(func(ref wire.WorkflowRef) (wire.WorkflowText, error) { return library.Read(ctx, ref) })
	m.DeleteWorkflow = command(s.deleteWorkflow)
	m.SaveWorkflow = query(s.saveWorkflow)
	m.RunWorkflow = command(s.runWorkflow)
	m.MendWorkflow = command(s.engine.MendWorkflow)
	m.BatchResults = query(s.batchResults)
	s.serveBatches(m)
	m.DraftWorkflow = query(s.draftWorkflow)
	m.ReviewWorkflow = query(s.reviewWorkflow)
}

func (s *Server) runWorkflow(run wire.RunWorkflow) error {
	flow, err := s.workflows().Load(context.Background(), run.Workflow)
	if err != nil {
		return err
	}
	return s.engine.StartWorkflow(flow, run)
}

func (s *Server) batchResults(asked wire.BatchQuery) (results wire.BatchResults, err error) {
	if failed := s.engine.Inspect(asked.Chat, func(state *chat.State) { results, err = workflow.Results(state, asked) }); failed != nil {
		return results, failed
	}
	return results, err
}

func (s *Server) draftWorkflow(run wire.RunRef) (draft wire.WorkflowText, err error) {
	if failed := s.engine.Unmasked(run.Chat, func(state *chat.State) { draft, err = recording.Draft(state, run.Seq, s.engine.Catalog) }); failed != nil {
		return draft, failed
	}
	return draft, err
}

func (s *Server) reviewWorkflow(draft wire.WorkflowText) (wire.WorkflowReview, error) {
	flow, err := workflow.Parse(draft.Text, s.engine.Catalog)
	if err != nil {
		return wire.WorkflowReview{}, err
	}
	return flow.Review(s.engine.Catalog), nil
}
