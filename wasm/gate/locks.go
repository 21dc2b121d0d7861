package gate

import (
	"errors"
	"fmt"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// ErrPolicyReadOnly refuses a change where the policy sets Read only mode.
var ErrPolicyReadOnly = errors.New("the organisation's policy sets Read only mode, so nothing may be changed")

// Closed reports whether the policy or the build keeps Outrigger from the page at an address.
func Closed(locks settings.Locks, address string) bool { return closed(locks, ScopeOf(address)) }

// closed takes the Files scope for a page that is a local file, which is on no list of sites.
func closed(locks settings.Locks, scope string) bool {
	if scope == catalog.Files.Scope() {
		return len(locks.Sites.Only) > 0 || locks.Problem != nil
	}
	return scope != "" && !strings.HasPrefix(scope, "@") && !locks.Sites.Admits(scope)
}

// ClosedProblem tells the user why a page cannot be used.
func ClosedProblem(locks settings.Locks, address string) *i18n.Problem {
	if locks.Problem != nil {
		return locks.Problem
	}
	return &i18n.Problem{Code: "site_closed", Message: i18n.T(
		"Your organisation does not let Outrigger use %s. Settings list the sites that it may use.",
		"你所在的组织不允许 Outrigger 使用%s。可用的网站见设置。").With(scopeName(ScopeOf(address)))}
}

// locked returns what no approval can overcome.
func (g Gate) locked(request Request) error {
	switch {
	case g.Locks.Problem != nil:
		return errors.New(strings.TrimSuffix(g.Locks.Problem.Error(), "."))
	case g.Locks.Policy != nil && g.Locks.Policy.ReadOnly && request.Rule.Effect != catalog.Reads:
		return ErrPolicyReadOnly
	}
	for _, scope := range request.Scopes {
		if !request.Rule.OnWorkspace && closed(g.Locks, scope) {
			return fmt.Errorf("the organisation's policy does not allow %s, and the user cannot approve it", scopeName(scope).En)
		}
	}
	return nil
}
