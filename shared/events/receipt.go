package events

// Receipt is a request that an action caused and that may change something. It is committed before the request leaves,
// and again, with the same ID, once more is known.
type Receipt struct {
	Call   string `json:"call"`
	ID     string `json:"id"`
	Method string `json:"method"`
	// URL has no query, which may hold a token or a password.
	URL string `json:"url"`
	// Deed is equal for two requests that ask for the same thing.
	Deed        string      `json:"deed"`
	Consequence Consequence `json:"consequence,omitempty"`
	Fate        Fate        `json:"fate"`
	// Status is the server's, if it answered.
	Status int `json:"status,omitempty"`
}

// Fate is what became of a request.
type Fate string

const (
	// InFlight has no answer yet.
	InFlight Fate = "waiting"
	// Responded has a status.
	Responded Fate = "answered"
	// Lost may have arrived, and no answer will come: the tab closed, the connection broke or the worker was stopped.
	Lost Fate = "lost"
	// Dropped may have arrived, and the page itself stopped waiting for it.
	Dropped Fate = "dropped"
	// Unsent is known not to have arrived.
	Unsent Fate = "unsent"
)

// Values lists the fates.
func (Fate) Values() []string {
	return []string{string(InFlight), string(Responded), string(Lost), string(Dropped), string(Unsent)}
}
