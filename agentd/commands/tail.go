package commands

import (
	"bytes"
	"strings"
	"sync"
)

// Tail keeps the last Limit bytes that a program writes to it.
type Tail struct {
	Limit int

	mu   sync.Mutex
	kept []byte
}

func (t *Tail) Write(more []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	// The byte over the limit shows that there was more.
	if t.kept = append(t.kept, more...); len(t.kept) > 2*t.Limit {
		t.kept = bytes.Clone(t.kept[len(t.kept)-t.Limit-1:])
	}
	return len(more), nil
}

// Text returns what was kept as valid UTF-8, and whether more came before it.
func (t *Tail) Text() (text string, cut bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.ToValidUTF8(string(t.kept[max(len(t.kept)-t.Limit, 0):]), "?"), len(t.kept) > t.Limit
}
