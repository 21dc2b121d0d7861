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

// workflowMethods serves the methods that keep and run workflows.
func (s *Server) workflowMethods() methods {
	ctx, library := context.Background(), s.workflows()
	return methods{
		"listWorkflows":  query(func(wire.None) (any, error) { return library.List(ctx), nil }),
		"readWorkflow":   query(func(ref wire.WorkflowRef) (wire.WorkflowText, error) { return library.Read(ctx, ref) }),
		"saveWorkflow":   query(func(text wire.WorkflowText) (wire.WorkflowInfo, error) { return library.Save(ctx, text) }),
		"deleteWorkflow": command(library.Delete),
		"runWorkflow":    command(s.runWorkflow),
		"mendWorkflow":   command(s.engine.MendWorkflow),
		"batchResults":   query(s.batchResults),
		"draftWorkflow":  query(s.draftWorkflow),
	}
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
