package server

import (
	"context"

	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

func (s *Server) workflows() workflow.Library {
	return workflow.Library{Folders: s.engine.Skills, Tools: s.engine.Catalog}
}

// dispatchWorkflow serves the methods that keep and run workflows.
func (s *Server) dispatchWorkflow(request wire.Request) (any, error) {
	ctx, library, params := context.Background(), s.workflows(), request.Params
	switch request.Method {
	case "listWorkflows":
		return library.List(ctx), nil
	case "readWorkflow":
		return query(params, func(ref wire.WorkflowRef) (wire.WorkflowText, error) { return library.Read(ctx, ref) })
	case "saveWorkflow":
		return query(params, func(text wire.WorkflowText) (wire.WorkflowInfo, error) { return library.Save(ctx, text) })
	case "deleteWorkflow":
		return command(params, library.Delete)
	case "runWorkflow":
		return command(params, s.runWorkflow)
	case "mendWorkflow":
		return command(params, s.engine.MendWorkflow)
	case "batchResults":
		return query(params, s.batchResults)
	case "draftWorkflow":
		return query(params, s.draftWorkflow)
	default:
		return s.dispatchSchedule(request)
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
	if failed := s.engine.Unmasked(run.Chat, func(state *chat.State) { draft, err = workflow.Draft(state, run.Seq, s.engine.Catalog) }); failed != nil {
		return draft, failed
	}
	return draft, err
}
