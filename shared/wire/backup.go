package wire

// Passwords are what a backup without a passphrase needs in order to mask them.
type Passwords struct {
	// ByChat has those that each chat has typed.
	ByChat map[string][]string `json:"byChat"`
	// Clues are in lower case. A record of any other chat, or of none, holds a secret only if it holds one of these.
	Clues []string `json:"clues"`
}

// Copies are stored records on their way into a backup.
type Copies struct {
	ByChat  map[string][]string `json:"byChat"`
	Records []Copy              `json:"records"`
}

// Copy is a record's JSON under its key. What pages store of the user's typing has the key "typed".
type Copy struct {
	Key  string `json:"key"`
	JSON string `json:"json"`
}
