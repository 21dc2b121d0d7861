package server

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"outrigger/wasm/app"
	"outrigger/wasm/egress"
)

func TestEveryDeclaredMethodIsServed(t *testing.T) {
	all := (&Server{engine: &app.Engine{Parts: app.Parts{Guard: &egress.Guard{}}}}).allMethods()
	if all["send"] == nil || all["listSchedules"] == nil {
		t.Fatalf("the methods are %v", slices.Sorted(maps.Keys(all)))
	}
	for name, served := range all {
		if name == "" || reflect.ValueOf(served).IsNil() {
			t.Errorf("nothing serves %q", name)
		}
	}
}
