package gate

import (
	"outrigger/shared/catalog"
	"outrigger/shared/settings"
)

// Trusts reports whether the user has said, beyond one call, that a tool which claims only to read does so.
// Under a policy of Read only, that is not theirs to say.
func (g Gate) Trusts(rule catalog.Rule) bool {
	return rule.Hint != nil && (g.Chat[*rule.Hint] || g.Always[*rule.Hint]) && !g.isLockedToReading()
}

// asksAboutHint reports whether the mode would treat a call otherwise if the user believed its hint.
func (g Gate) asksAboutHint(rule catalog.Rule) bool {
	return rule.Hint != nil && rule.Effect != catalog.Reads && g.Mode != settings.Auto && !g.isLockedToReading()
}

func (g Gate) isLockedToReading() bool { return g.Locks.Policy != nil && g.Locks.Policy.ReadOnly }
