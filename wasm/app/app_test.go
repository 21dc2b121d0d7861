package app

import (
	"testing"

	"outrigger/shared/catalog"
)

func TestEveryToolHasAHandler(t *testing.T) {
	w := newWorld(t)
	for _, tool := range catalog.Builtin {
		if w.loop.HandlerOf(tool) == nil {
			t.Errorf("%s has no handler. Add it in wire.go.", tool.Name)
		}
	}
}
