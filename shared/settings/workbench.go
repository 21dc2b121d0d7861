package settings

// Prompt is a saved text that "/" puts into the composer.
type Prompt struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Text string `json:"text"`
}

// Toolbar configures what appears beside text that is selected on a page.
type Toolbar struct {
	Enabled   bool `json:"enabled"`
	IconsOnly bool `json:"iconsOnly"`
	// Shown is how many actions are on the bar. The rest are in its menu.
	Shown int `json:"shown"`
	// BlockedSites are host names. Each covers its subdomains.
	BlockedSites []string `json:"blockedSites"`
	// Actions are the user's own prompts, which follow the built-in actions in this order.
	Actions []Prompt `json:"actions"`
}
