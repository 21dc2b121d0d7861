package wire

import "outrigger/shared/settings"

// Agents are the outside agents that a chat can pick in place of a model.
type Agents struct {
	List []settings.ModelRef `json:"list"`
}
