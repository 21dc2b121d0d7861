package view

import (
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/plan"
)

// unmasked returns a call that started subtasks with the values that its placeholders stand for.
func unmasked(call *chat.Call) *chat.Call {
	if len(call.Threads) == 0 || call.Threads[0].Spawned.Args == "" {
		return call
	}
	shown := *call
	shown.Args = call.Threads[0].Spawned.Args
	return &shown
}

// upcomingAfter returns the subtasks of a plan that have no thread yet, if this thread is the last that the plan started.
func (b *builder) upcomingAfter(thread *chat.Thread) (upcoming []wire.UpcomingSubtask) {
	call := b.Calls[thread.Spawned.Call]
	if call.Tool != catalog.PlanTask || call.Threads[len(call.Threads)-1] != thread {
		return nil
	}
	// Arguments that cannot be read leave nothing to list.
	args, _ := catalog.Builtin.Find(call.Tool).Check(unmasked(call).Args)
	whole, _ := plan.Read(args)
	for _, subtask := range whole.Subtasks {
		if b.Threads[plan.ThreadID(call.ID, subtask.ID)] == nil {
			upcoming = append(upcoming, wire.UpcomingSubtask{Name: chat.Clip(subtask.Name, plan.NameRunes), Task: subtask.Description, Skipped: call.Abandoned})
		}
	}
	return upcoming
}

// lastStarted refreshes the subtask that listed a call's upcoming ones until an event.
func (b *builder) lastStarted(call *chat.Call, before int) {
	for _, thread := range slices.Backward(call.Threads) {
		if thread.TaskSeq < before {
			b.subtask(thread)
			return
		}
	}
}
