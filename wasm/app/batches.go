package app

import (
	"outrigger/shared/wire"
	"outrigger/wasm/workflow"
)

// PreviewBatch says what StartWorkflow would do.
func (e *Engine) PreviewBatch(flow *workflow.Workflow, asked wire.RunWorkflow) (wire.BatchPreview, error) {
	return e.workflows.Preview(flow, asked)
}

// RetryRows runs a batch's failed rows again in its chat, with the workflow as load now gives it.
func (e *Engine) RetryRows(asked wire.RetryRows, load func(wire.WorkflowRef) (*workflow.Workflow, error)) error {
	return e.workflows.Retry(e, asked, load)
}
