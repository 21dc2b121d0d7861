package server

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"outrigger/shared/wire"
	"outrigger/wasm/app"
	"outrigger/wasm/egress"
)

func TestTheMethodsServedAreThoseDeclared(t *testing.T) {
	var declared []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[wire.Methods]()) {
		if name := field.Tag.Get("json"); name != "" && len(field.Index) <= 2 {
			declared = append(declared, name)
		}
	}
	slices.Sort(declared)
	s := &Server{engine: &app.Engine{Parts: app.Parts{Guard: &egress.Guard{}}}}
	if served := slices.Sorted(maps.Keys(s.allMethods())); !slices.Equal(served, declared) {
		t.Errorf("served %v\ndeclared %v", served, declared)
	}
}
