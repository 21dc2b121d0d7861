package wire

// DaemonRef names a paired daemon.
type DaemonRef struct {
	Address string `json:"address"`
}

// Pairing is what the user typed. Address and Name have defaults.
type Pairing struct {
	Code    string `json:"code"`
	Address string `json:"address"`
	Name    string `json:"name"`
}

// Unpairing revokes a daemon's token. With Force, the daemon is forgotten even if it cannot be told.
type Unpairing struct {
	Address string `json:"address"`
	Force   bool   `json:"force,omitempty"`
}

// OnDaemon is a request for a paired daemon, which need not be the active one.
type OnDaemon[Request any] struct {
	Address string  `json:"address"`
	Request Request `json:"request"`
}
