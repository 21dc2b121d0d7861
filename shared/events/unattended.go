package events

import "outrigger/shared/settings"

// Unattended is all that a scheduled run may do unasked.
type Unattended struct {
	// Name is the schedule's.
	Name   string   `json:"name"`
	Scopes []string `json:"scopes"`
	// Mode and ConfirmSensitive are the settings as they were when the schedule was saved.
	Mode             settings.Mode `json:"mode"`
	ConfirmSensitive bool          `json:"confirmSensitive"`
	// RefuseConsequential has it ask before what cannot be taken back. Release 0.1.0 saved schedules without it.
	RefuseConsequential bool `json:"refuseConsequential,omitempty"`
}
