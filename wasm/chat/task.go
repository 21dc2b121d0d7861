package chat

import (
	"slices"
)

const (
	taskRunes = 2000
	// ListedChanges is how many changes a note or an error names.
	ListedChanges = 12
)

// Task returns what the thread was asked, later additions included.
func (t *Thread) Task() []string {
	var said []string
	for _, round := range slices.Concat(t.Rounds, t.Inbox) {
		if round.Kind == UserRound && round.Seq >= t.TaskSeq {
			said = append(said, round.Text)
		}
	}
	return said
}

// TaskInBrief is the task for a light call.
func (t *Thread) TaskInBrief() string {
	said := t.Task()
	for i, text := range said {
		said[i] = Clip(text, taskRunes)
	}
	return Lines(said...)
}

// TaskCalls returns the calls of the thread's current task, with those of its subtasks.
func (s *State) TaskCalls(thread *Thread) []*Call { return s.CallsSince(thread.TaskSeq, thread) }

// Log gives a line to each call.
func Log(calls []*Call, resultRunes int) string {
	lines := make([]string, len(calls))
	for i, call := range calls {
		lines[i] = call.Line(resultRunes)
	}
	return Lines(lines...)
}

// Driven reports whether something other than a model picks the thread's calls. A subtask always has a model.
func (s *State) Driven(thread *Thread) bool {
	return thread.Parent == nil && s.Run.Driver != nil || thread.HasDriver()
}
