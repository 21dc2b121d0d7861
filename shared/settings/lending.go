package settings

// Lending is what outside agents may do with this browser, through a paired agentd.
type Lending struct {
	Enabled bool `json:"enabled"`
	// Terminal lets `agentd run` start runs too.
	Terminal bool `json:"terminal"`
	// Screenshots and Scripts are allowed in each task, which begins when the agent opens a tab.
	Screenshots int `json:"screenshots"`
	Scripts     int `json:"scripts"`
}
