// Package gate decides whether a call may run. It is the only place that does, and it
// sees nothing of a call but its rule and what it touches, so no argument can talk its way past.
package gate

import (
	"errors"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
)

// ErrReadOnly refuses a change in Read only mode.
var ErrReadOnly = errors.New("the user has set Read only mode, so nothing may be changed")

// Request is a call as the gate sees it.
type Request struct {
	Rule catalog.Rule
	// Scopes are the sites and resources that the call touches.
	Scopes []string
	// Destination is the site that gets what the call sends.
	Destination string
	// Frames are other sites that get it too: their frames in the page hold the call's targets.
	Frames []string
	// Open is true when the call needs no access to them: it reads what is public, or searches where the user chose to.
	Open bool
	// Carries are scopes whose text this call may send, beside those that the chat has read.
	Carries []string
	// OwnTab is true when the chat opened the call's tab.
	OwnTab bool
	// Risky is true when agentd says that the command needs confirmation.
	Risky bool
	// Repeats is true when the same change was started before and its outcome is unknown.
	Repeats bool
	// Consequence is set if the call cannot simply be taken back. Likeness is equal for the actions that one answer can cover.
	Consequence events.Consequence
	Likeness    string
	// Confirms is true when the call only answers a page's "Are you sure?". Follows is what the call before it was allowed.
	Confirms bool
	Follows  events.Consequence
	// Mended is true when a model chose the target of a workflow's change.
	Mended bool
}

// Gate holds what the user has decided so far.
type Gate struct {
	Mode                 settings.Mode
	ConfirmSensitive     bool
	ConfirmConsequential bool
	// Chat and Always are the grants of this chat and of all chats; Call those of the call being judged.
	Chat, Always map[events.Need]bool
	Call         []events.Need
	// Alike are the consequential actions that the user has allowed for the rest of the task.
	Alike []events.Need
	// Private are the scopes that the chat has read, however it came to be allowed to.
	Private []string
	// Locks come before all that the user has decided.
	Locks settings.Locks
}

// Judge returns what the user must allow before the call runs, or an error if it may not run at all.
func (g Gate) Judge(request Request) ([]events.Need, error) {
	if err := g.locked(request); err != nil {
		return nil, err
	}
	effect := request.Rule.Effect
	if effect == catalog.Sensitive && request.Rule.OrdinaryOnOwnTab && request.OwnTab {
		effect = catalog.Changes
	}
	if g.asksAboutHint(request.Rule) {
		effect = catalog.Reads
	}
	if effect != catalog.Reads && g.Mode == settings.ReadOnly {
		return nil, ErrReadOnly
	}
	var needs []events.Need
	require := func(need events.Need) {
		if !g.holds(need) && !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	for _, scope := range request.Scopes {
		if scope != "" && !request.Open {
			require(events.Need{Kind: events.NeedScope, Scope: scope})
		}
	}
	for _, destination := range append([]string{request.Destination}, request.Frames...) {
		for _, source := range slices.Concat(g.Private, request.Carries) {
			staysHome := source == destination || request.Rule.OnWorkspace && source == catalog.Files.Scope()
			if request.Rule.Sends && destination != "" && !staysHome {
				require(events.Need{Kind: events.NeedFlow, From: source, Scope: destination})
			}
		}
	}
	if g.asksAboutHint(request.Rule) {
		require(*request.Rule.Hint)
	}
	// These carry the destination, so that an answer does not follow the call to another site.
	switch {
	case request.Risky:
		require(events.Need{Kind: events.NeedRisky, Scope: request.Destination})
	case effect == catalog.Sensitive && g.ConfirmSensitive:
		require(events.Need{Kind: events.NeedSensitive, Scope: request.Destination})
	case effect != catalog.Reads && g.Mode == settings.Ask:
		require(events.Need{Kind: events.NeedChange, Scope: request.Destination})
	}
	if g.ConfirmConsequential && request.Consequence != "" && (!request.Confirms || request.Follows != request.Consequence) {
		require(events.Need{Kind: events.NeedConsequence, Scope: request.Destination, Consequence: request.Consequence, Likeness: request.Likeness})
	}
	if request.Repeats {
		require(events.Need{Kind: events.NeedRepeat, Scope: request.Destination})
	}
	if request.Mended {
		require(events.Need{Kind: events.NeedMend, Scope: request.Destination})
	}
	return needs, nil
}

func (g Gate) holds(need events.Need) bool {
	// The user allowed the deed, whichever requests the page makes of it.
	if isConsequence(need) && slices.ContainsFunc(g.Call, func(allowed events.Need) bool { return allowed.Consequence.IsNamed() }) {
		return true
	}
	return slices.Contains(g.Call, need) || slices.Contains(g.Alike, need) || need.Lasting() && (g.Chat[need] || g.Always[need])
}

func isConsequence(need events.Need) bool { return need.Kind == events.NeedConsequence }

// MayRead reports whether text from the scope may reach the model.
func (g Gate) MayRead(scope string) bool {
	if !strings.HasPrefix(scope, "@") && closed(g.Locks, scope) {
		return false
	}
	return scope == "" || g.holds(events.Need{Kind: events.NeedScope, Scope: scope})
}

// InChat reports whether the scope is the chat's own, and not just open to it through an Always grant.
func (g Gate) InChat(scope string) bool {
	return g.Chat[events.Need{Kind: events.NeedScope, Scope: scope}]
}

// ChoicesIn is Choices for a run that may be unattended. No "always" grant counts in one, so none is offered.
func ChoicesIn(unattended *events.Unattended, needs []events.Need) []events.Answer {
	return slices.DeleteFunc(Choices(needs), func(choice events.Answer) bool { return unattended != nil && choice == events.AllowAlways })
}

// Choices returns the answers that make sense for the needs.
func Choices(needs []events.Need) []events.Answer {
	// "Always allow" on a payment would read as more than the site's grant that it is.
	if slices.ContainsFunc(needs, isConsequence) {
		asksAnyway := func(need events.Need) bool { return !isConsequence(need) && !need.Lasting() }
		if slices.ContainsFunc(needs, asksAnyway) {
			return []events.Answer{events.AllowOnce, events.Deny}
		}
		return []events.Answer{events.AllowOnce, events.AllowAlike, events.Deny}
	}
	if slices.ContainsFunc(needs, events.Need.Lasting) {
		return []events.Answer{events.AllowOnce, events.AllowChat, events.AllowAlways, events.Deny}
	}
	return []events.Answer{events.AllowOnce, events.Deny}
}
