package settings

import "strings"

// AgentProvider starts the Provider of a ModelRef that names an outside agent. Only a chat's options hold one.
const AgentProvider = "agent:"

// AgentRef names an outside agent by its daemon and its token's ID.
func AgentRef(address, id, name string) ModelRef {
	return ModelRef{Provider: AgentProvider + address + "/" + id, Name: name}
}

// Agent undoes AgentRef. For a model, ok is false.
func (r ModelRef) Agent() (address, id string, ok bool) {
	rest, ok := strings.CutPrefix(r.Provider, AgentProvider)
	address, id, _ = strings.Cut(rest, "/")
	return address, id, ok
}
