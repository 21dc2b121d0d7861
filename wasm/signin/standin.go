package signin

import (
	"slices"
	"strings"

	"outrigger/shared/lazy"
	"outrigger/shared/wire"
)

// Prefix begins the name inside a stand-in, which is a workflow's template for it too.
const Prefix = "signin"

// namePattern is compiled on first use, as its classes would slow every start.
const namePattern = `[\p{L}\p{N}_-]+`

var standIn = lazy.Regexp(`\{\{\s*` + Prefix + `\.(` + namePattern + `)(?:\.(\w+))?\s*\}\}`)

// StandIn is written in a field's value, and stays in the journal, in place of a part of a sign-in.
type StandIn struct {
	Name string
	Part wire.SignInPart
}

func (s StandIn) String() string { return "{{" + Prefix + "." + s.Name + "." + string(s.Part) + "}}" }

// IsKnownPart reports whether it asks for something that a sign-in can have.
func (s StandIn) IsKnownPart() bool { return slices.Contains(s.Part.Values(), string(s.Part)) }

// StandInsIn returns those that a text holds, whether or not they name anything.
func StandInsIn(text string) (all []StandIn) {
	if !strings.Contains(text, Prefix+".") {
		return nil
	}
	for _, parts := range standIn().FindAllStringSubmatch(text, -1) {
		all = append(all, StandIn{parts[1], wire.SignInPart(parts[2])})
	}
	return all
}

// AsStandIn reports whether a value is one stand-in and nothing else.
func AsStandIn(value string) (StandIn, bool) {
	if all := StandInsIn(value); len(all) == 1 && standIn().FindString(value) == strings.TrimSpace(value) {
		return all[0], true
	}
	return StandIn{}, false
}

// Parts are those that it has.
func (s SignIn) Parts() (parts []wire.SignInPart) {
	if s.User != "" {
		parts = append(parts, wire.UserPart)
	}
	if parts = append(parts, wire.PasswordPart); s.TOTP != nil {
		parts = append(parts, wire.CodePart)
	}
	return parts
}
