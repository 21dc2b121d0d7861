package workflows

import (
	"encoding/json"
	"slices"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/once"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

// keyed returns the workflow with the key that the user picked, now or before, unless its file names one.
func (d *Driver) keyed(flow *workflow.Workflow, ref wire.WorkflowRef, picked *string) (*workflow.Workflow, error) {
	if flow.Key != "" {
		return flow, nil
	}
	if picked == nil {
		chosen, err := d.Keys.Chosen(ref)
		if err != nil {
			return nil, err
		}
		picked = &chosen
	}
	keyed := *flow
	if keyed.SetKey(*picked, d.Tools) != nil {
		return nil, i18n.Fail("stale_key", "The key that was picked, %.80s, no longer fits the workflow. Add a key to its file, or pick another on the batch form.",
			"之前选择的去重键 %.80s 已不适用于此工作流。请在文件中添加 key，或在批量运行表单中重新选择。", *picked)
	}
	return &keyed, nil
}

func ownerOf(r run.Handle, job *workflow.Job, index int) once.Owner {
	return once.Owner{Chat: r.State().ID, Job: job.ID, Pass: index}
}

// claim comes before each of a pass's calls, from when its key is known. It ends the pass if the key is taken.
func (d *Driver) claim(r run.Handle, job *workflow.Job, index int, move workflow.Move) (workflow.Move, error) {
	if move.End != nil || move.Key == "" {
		return move, nil
	}
	taken, err := d.Keys.Claim(job.Ref, move.Key, ownerOf(r, job, index), job.AgainUpTo)
	if taken == nil {
		return move, err
	}
	why := i18n.T("“%.80s” was sent on %s, so it was not sent again.", "“%.80s”已于 %s 提交过，因此没有再次提交。")
	if !taken.Confirmed {
		why = i18n.T("“%.80s” was begun on %s and may have gone through, so it was not sent again. Check on the site.",
			"“%.80s”已于 %s 开始提交且可能已生效，因此没有再次提交。请到网站上确认。")
	}
	return workflow.Move{End: &events.Pass{
		Index: index, Of: len(job.Passes), Name: job.Workflow.Name, Outcome: events.Skipped, NothingSent: true,
		Problem: &i18n.Problem{Code: "already_done", Message: why.With(move.Key, time.UnixMilli(taken.At).Format("2006-01-02 15:04"))},
	}}, err
}

// settle brings the latest pass's claim into line with its outcome. That is journalled first, so a claim errs on the side of staying.
func (d *Driver) settle(r run.Handle, job *workflow.Job) error {
	index := len(r.State().Passes) - 1
	if index < 0 || job.Workflow.Key == "" {
		return nil
	}
	pass, owner := r.State().Passes[index], ownerOf(r, job, index)
	switch ended := pass.Ended; {
	case ended == nil && isUntouched(pass):
		return d.Keys.Release(job.Ref, job.Next(index, pass).Key, owner)
	case ended == nil:
		return nil
	case ended.Outcome == events.Succeeded:
		return d.Keys.Confirm(job.Ref, ended.Key, owner)
	case workflow.MayRetry(ended):
		return d.Keys.Release(job.Ref, ended.Key, owner)
	default:
		return nil
	}
}

func isUntouched(pass *chat.Pass) bool {
	return !slices.ContainsFunc(pass.Calls, func(call *chat.Call) bool {
		return call.Result == nil || len(call.Receipts) > 0 || call.Intent != nil && (call.Intent.Fingerprint != "" || call.Outcome() == events.Unknown)
	})
}

// release frees the key of a pass that was stopped before it sent anything. Resuming claims it again.
func (d *Driver) release(r run.Handle) {
	var job workflow.Job
	if by := r.State().Run.Driver; by != nil && json.Unmarshal(by.Data, &job) == nil && job.Workflow != nil {
		_ = d.settle(r, &job) // a claim that stays is the safe side
	}
}

// Preview says what a batch would do, and changes nothing.
func (d *Driver) Preview(flow *workflow.Workflow, asked wire.RunWorkflow) (preview wire.BatchPreview, err error) {
	job, err := d.jobFor(flow, asked)
	if err != nil {
		return preview, err
	}
	job.Settle()
	done, err := d.Keys.List(asked.Workflow)
	return job.Preview(done), err
}
