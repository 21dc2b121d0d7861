package server

import (
	"context"

	"outrigger/shared/wire"
	"outrigger/wasm/workflow"
)

func (s *Server) serveBatches(m *wire.Methods) {
	load := func(ref wire.WorkflowRef) (*workflow.Workflow, error) {
		return s.workflows().Load(context.Background(), ref)
	}
	m.PreviewBatch = query(func(asked wire.RunWorkflow) (wire.BatchPreview, error) {
		flow, err := load(asked.Workflow)
		if err != nil {
			return wire.BatchPreview{}, err
		}
		return s.engine.PreviewBatch(flow, asked)
	})
	m.RetryRows = command(func(asked wire.RetryRows) error { return s.engine.RetryRows(asked, load) })
	m.ListKeys = query(s.engine.Keys.Find)
	m.ForgetKeys = command(s.engine.Keys.Forget)
}

// saveWorkflow gives the copy of one of agentd's workflows the keys that the original has submitted.
func (s *Server) saveWorkflow(text wire.WorkflowText) (wire.WorkflowInfo, error) {
	saved, err := s.workflows().Save(context.Background(), text)
	if err == nil && text.Ref != nil && *text.Ref != saved.Ref {
		err = s.engine.Keys.Copy(*text.Ref, saved.Ref)
	}
	return saved, err
}
