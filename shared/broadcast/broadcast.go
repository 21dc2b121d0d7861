// Package broadcast wakes all who wait for some state to change. Unlike sync.Cond, the wait can be one case of a select.
package broadcast

// Signal is guarded by the lock of the state that it stands for. The zero value is ready for use.
type Signal struct{ next chan struct{} }

// Next returns a channel that the next Raise closes. Take it under the lock with which the state was read.
func (s *Signal) Next() <-chan struct{} {
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

// Raise wakes those who wait.
func (s *Signal) Raise() {
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}
