package chat

import (
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
)

// AddRead adds a call that brings something along with a message, which must be the next event.
func (s *State) AddRead(message *events.Message, tool string, args any) {
	message.Reads = append(message.Reads, events.Call{ID: s.NewCallID(len(message.Reads)), Tool: tool, Args: string(plainjson.Of(args))})
}

// IsBrought reports whether the call came with a message of the user's.
func (c *Call) IsBrought() bool { return c.Round != nil && c.Round.Message != nil }

// AttachmentsNamed returns the chat's files of that name, oldest first.
func (s *State) AttachmentsNamed(name string) []events.File {
	return slices.DeleteFunc(slices.Clone(s.Attachments), func(file events.File) bool { return file.Name != name })
}
