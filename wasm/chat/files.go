package chat

import (
	"slices"

	"outrigger/shared/events"
)

// Files is what the chat's file tools have changed.
type Files struct {
	// FileCalls are the calls that changed a file, in order. The first closed of them belong to runs that have ended.
	FileCalls []*Call
	closed    int
	// Changed holds what each run left changed, by the Seq of its end.
	Changed map[int][]*ChangedFile
}

// ChangedFile is the sum of one run's changes to a file.
type ChangedFile struct {
	events.FileChange
	Calls []*Call
	// Reverted is the user's latest try to undo it.
	Reverted *events.Reverted
}

// Undone reports whether the user or the model has taken the changes back.
func (c *ChangedFile) Undone() bool { return c.Calls[0].Undone }

func (s *State) noteFile(call *Call) {
	s.FileCalls = append(s.FileCalls, call)
	change := call.Result.File
	for _, earlier := range s.FileCalls {
		if made := earlier.Result.File; earlier.ID == change.Undoes || made.TrashID != "" && made.TrashID == change.Restores && made.File == change.File && made.SHA256 == "" {
			earlier.Undone, call.undid = true, earlier
		}
	}
}

// closeFiles sums up a run's changes, in the order in which each file was last changed.
func (s *State) closeFiles(end int) {
	var files []*ChangedFile
	calls := s.FileCalls[s.closed:]
	for _, call := range calls {
		// A change and its undoing cancel out.
		if call.Undone || slices.Contains(calls, call.undid) {
			continue
		}
		change := *call.Result.File
		file := &ChangedFile{FileChange: change}
		if at := slices.IndexFunc(files, func(file *ChangedFile) bool { return file.File == change.File }); at >= 0 {
			file, files = files[at], slices.Delete(files, at, at+1)
			file.SHA256, file.IsDir = change.SHA256, change.IsDir
		}
		file.Calls, files = append(file.Calls, call), append(files, file)
	}
	// What was made and deleted again leaves nothing to show.
	files = slices.DeleteFunc(files, func(file *ChangedFile) bool { return file.TrashID == "" && file.SHA256 == "" })
	if s.closed = len(s.FileCalls); len(files) > 0 {
		s.Changed[end] = files
	}
}

// ChangedFile returns what the run that ended at an event did to a file, or nil.
func (s *State) ChangedFile(run int, file events.FileRef) *ChangedFile {
	if at := slices.IndexFunc(s.Changed[run], func(changed *ChangedFile) bool { return changed.File == file }); at >= 0 {
		return s.Changed[run][at]
	}
	return nil
}

func (s *State) revert(reverted *events.Reverted) {
	file := s.ChangedFile(reverted.Run, reverted.File)
	file.Reverted = reverted
	for _, call := range file.Calls {
		call.Undone = reverted.Outcome == events.Succeeded
	}
}
