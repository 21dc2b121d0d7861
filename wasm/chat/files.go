package chat

import (
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
)

// Files is what the chat's file tools have changed.
type Files struct {
	// FileCalls are the calls that changed a file, in order. The first closed of them belong to runs that have ended.
	FileCalls []*Call
	closed    int
	// Changed holds what each run left changed, by the Seq of its end.
	Changed map[int][]*ChangedFile
	// Uncovered holds, by the same key, the run's calls that may have changed other files.
	Uncovered map[int][]*Call
	// UndoneSinceRun are the paths that the user has undone since a run last started.
	UndoneSinceRun []string
}

// ChangedFile is the sum of one run's changes to a file.
type ChangedFile struct {
	events.FileChange
	Calls []*Call
	// Reverted is the user's latest try to undo it.
	Reverted *events.Reverted
}

// ID is that of the first call.
func (c *ChangedFile) ID() string { return c.Calls[0].ID }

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
		if at := continued(files, change); at >= 0 {
			file = files[at]
			file.SHA256, files = change.SHA256, slices.Delete(files, at, at+1)
		}
		file.Calls, files = append(file.Calls, call), append(files, file)
	}
	// What was made and deleted again leaves nothing to show.
	files = slices.DeleteFunc(files, func(file *ChangedFile) bool { return file.TrashID == "" && file.SHA256 == "" })
	if s.closed = len(s.FileCalls); len(files) > 0 {
		s.Changed[end], s.Uncovered[end] = files, s.uncovered(end)
	}
}

// uncovered returns a run's commands, its changes through MCP servers, and its changes to files whose outcome is unknown.
func (s *State) uncovered(end int) (calls []*Call) {
	for _, event := range slices.Backward(s.Events[:end-1]) {
		if event.Ended != nil {
			break
		}
		if event.Intent == nil || event.Intent.Reads {
			continue
		}
		call := s.Calls[event.Intent.Call]
		onFiles := call.Tool == catalog.AgentFile || call.Tool == catalog.AgentTrash
		onServer := catalog.IsForeign(call.Tool) && !strings.HasPrefix(call.Tool, catalog.PageCategory)
		if call.Tool == catalog.AgentExec || onServer || onFiles && call.Outcome() == events.Unknown {
			calls = append(calls, call)
		}
	}
	slices.Reverse(calls)
	return calls
}

// continued returns the index of the sum that a change adds to, or -1. A folder that went or came
// ends the sums of the files in it: they can only be undone in turn with it.
func continued(files []*ChangedFile, change events.FileChange) int {
	for at, file := range slices.Backward(files) {
		switch {
		case change.IsDir || file.IsDir && strings.HasPrefix(change.File.Path, file.File.Path):
			return -1
		case file.File != change.File:
		// The run made it, but what it deleted was someone else's work by then.
		case file.TrashID == "" && change.Removed != "" && change.Removed != file.SHA256:
			return -1
		default:
			return at
		}
	}
	return -1
}

// ChangedFile returns one of the sums of the run that ended at an event, or nil.
func (s *State) ChangedFile(run int, id string) *ChangedFile {
	if at := slices.IndexFunc(s.Changed[run], func(file *ChangedFile) bool { return file.ID() == id }); at >= 0 {
		return s.Changed[run][at]
	}
	return nil
}

func (s *State) revert(reverted *events.Reverted) {
	file := s.ChangedFile(reverted.Run, reverted.Change)
	if file.Reverted = reverted; reverted.Outcome != events.Succeeded {
		return
	}
	for _, call := range file.Calls {
		call.Undone = true
		// Another try of the task may make this change anew.
		for thread := range call.Thread.Lineage() {
			if at := slices.Index(thread.made, call.Intent.Fingerprint); at >= 0 {
				thread.made[at] = "undone"
			}
		}
	}
	s.UndoneSinceRun = append(s.UndoneSinceRun, file.File.Path)
}

// ReplacedAs returns the trash ID of the version that the chat's next change to the file replaced, if there was one.
func (s *State) ReplacedAs(file *ChangedFile) string {
	for _, call := range s.FileCalls[slices.Index(s.FileCalls, file.Calls[len(file.Calls)-1])+1:] {
		if call.Result.File.File == file.File {
			return call.Result.File.TrashID
		}
	}
	return ""
}
