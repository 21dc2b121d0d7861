package wire

import "outrigger/shared/daemon"

// CommandCard is the data of a card of the kind "command". It has no Exit while the command runs, or if its end was not seen.
type CommandCard struct {
	// Output holds both streams, in the order that they were read.
	Output string       `json:"output"`
	Exit   *daemon.Exit `json:"exit,omitempty"`
}
