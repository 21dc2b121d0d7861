package wire

// Passwords are those that a chat has typed. A backup without a passphrase masks them.
type Passwords struct {
	Passwords []string `json:"passwords"`
}
