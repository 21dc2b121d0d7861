package server

import (
	"maps"
	"slices"
	"testing"

	"outrigger/wasm/app"
	"outrigger/wasm/egress"
)

func TestEveryDeclaredMethodIsServed(t *testing.T) {
	all := (&Server{engine: &app.Engine{Parts: app.Parts{Guard: &egress.Guard{}}}}).allMethods()
	if !all["send"].IsValid() || !all["listSchedules"].IsValid() {
		t.Fatalf("the methods are %v", slices.Sorted(maps.Keys(all)))
	}
	for name, served := range all {
		if name == "" || served.IsNil() {
			t.Errorf("nothing serves %q", name)
		}
	}
}
