// Package daemon is the contract between agentd and its callers: routes, their JSON, error codes and limits.
// A reply is the route's reply type plus "success": true, or a Failure. Times are Unix milliseconds.
package daemon

import "time"

const (
	DefaultPort = 18910
	// Protocol rises only when a caller of the earlier one would misread this daemon.
	Protocol = 1

	MaxJSONBytes = 10 << 20
	// MaxFileBytes bounds a file that is read or written whole. Streams are bound by MaxUploadBytes.
	MaxFileBytes   = 50 << 20
	MaxUploadBytes = 64 << 30
	MaxListEntries = 200_000
	MaxLogEntries  = 500
	MaxSheetBytes  = 20 << 20
	MaxSheetRows   = 2000

	PairCodeLength = 8
	DaysInTrash    = 7
	DaysOfLogs     = 30
	UpdateTimeout  = 90 * time.Second
	// CoolDown separates one restart or update from the next.
	CoolDown = 10 * time.Second
)

// Access says who may call a route.
type Access int

const (
	// Owner admits paired browsers and agentd's own command line.
	Owner Access = iota
	// AnyToken admits outside agents too.
	AnyToken
	// Public needs no token. Host and Origin are still checked.
	Public
)

// Route ties a path to the types of its request and reply.
type Route[Request, Reply any] struct {
	Method string
	Path   string
	Access Access
}

// Get declares an Owner route under /api/ that takes no arguments.
func Get[Reply any](name string) Route[None, Reply] {
	return Route[None, Reply]{Method: "GET", Path: "/api/" + name}
}

// Post declares an Owner route under /api/ that takes JSON.
func Post[Request, Reply any](name string) Route[Request, Reply] {
	return Route[Request, Reply]{Method: "POST", Path: "/api/" + name}
}

// For opens the route to more callers.
func (r Route[Request, Reply]) For(access Access) Route[Request, Reply] {
	r.Access = access
	return r
}

// None is an empty request or reply.
type None struct{}
