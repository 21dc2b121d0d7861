package wire

import "outrigger/shared/events"

// MaxHeldBodyBytes is how much of a request's body is judged.
const MaxHeldBodyBytes = 256 << 10

// HeldRequest is one that a page made during a call, and that has not left. It may change something, or loads a page in the tab.
type HeldRequest struct {
	ID     string      `json:"id"`
	Method string      `json:"method"`
	URL    string      `json:"url"`
	Kind   RequestKind `json:"kind"`
	// Body is the start of it, without the contents of files.
	Body        string `json:"body,omitempty"`
	ContentType string `json:"contentType,omitempty"`
	// Follows is the ID of the held request that was redirected to this one.
	Follows string `json:"follows,omitempty"`
	// ByForm marks a form's submission, and Reloads a page that is loaded again, by a reload or from the history.
	ByForm  bool `json:"byForm,omitempty"`
	Reloads bool `json:"reloads,omitempty"`
	// Polled means that the page keeps making this very request while nothing is done to it.
	Polled bool `json:"polled,omitempty"`
}

// RequestKind is how a page made a request.
type RequestKind string

// A PageLoad is of the tab or of a frame in it.
const (
	PageLoad RequestKind = "load"
	ByScript RequestKind = "script"
	Beacon   RequestKind = "beacon"
)

// Values lists the kinds.
func (RequestKind) Values() []string {
	return []string{string(PageLoad), string(ByScript), string(Beacon)}
}

// Ruling is the core's word on a held request.
type Ruling struct {
	Request string `json:"request"`
	Order   Order  `json:"order"`
}

// Order is what to do with a held request.
type Order string

const (
	// LetGo sends it, and Fail does not. Either goes on with the call.
	LetGo Order = "send"
	Fail  Order = "fail"
	// Park keeps it for as long as the user takes, so that it fails if the tab closes or the debugger leaves. The reply
	// comes at once, and is Failed if the request is no longer there.
	Park Order = "park"
)

// Values lists the orders.
func (Order) Values() []string { return []string{string(LetGo), string(Fail), string(Park)} }

// RequestFate is what the browser knows of a request that was let go.
type RequestFate struct {
	Fate   events.Fate `json:"fate"`
	Status int         `json:"status,omitempty"`
}

// ReceiptsItem lists what a run sent: the latest of Total requests.
type ReceiptsItem struct {
	Total  int              `json:"total"`
	Latest []events.Receipt `json:"latest"`
}
