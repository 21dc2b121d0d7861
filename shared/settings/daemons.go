package settings

import "slices"

// Daemon is an agentd that the user has paired.
type Daemon struct {
	// Address is 127.0.0.1 and a port. It identifies the daemon.
	Address string `json:"address"`
	Name    string `json:"name"`
	// Token is empty after an import without secrets. Nothing is sent to the daemon until it is paired again.
	Token    string `json:"token"`
	PairedAt int64  `json:"pairedAt"`
}

// Daemon returns the daemon at that address.
func (s Settings) Daemon(address string) (Daemon, bool) {
	if at := slices.IndexFunc(s.Daemons, func(daemon Daemon) bool { return daemon.Address == address }); at >= 0 {
		return s.Daemons[at], true
	}
	return Daemon{}, false
}
