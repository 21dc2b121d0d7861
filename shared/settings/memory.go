package settings

// MemoryOptions bound what is kept in use. Past a limit, duplicates merge and the least useful are archived.
type MemoryOptions struct {
	// InNewChats gives each new chat the most important facts.
	InNewChats   bool `json:"inNewChats"`
	MaxFacts     int  `json:"maxFacts"`
	MaxSummaries int  `json:"maxSummaries"`
}

// Skills says which agent skills the model may use.
type Skills struct {
	Enabled bool `json:"enabled"`
	// Switched holds the user's choices by name. Any other skill is on, unless AI Helper had it off.
	Switched map[string]bool `json:"switched,omitempty"`
}
