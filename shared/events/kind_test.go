package events

import (
	"reflect"
	"testing"
)

func TestEachPointerOfAnEventHasAKindOfItsOwn(t *testing.T) {
	want := KindUnknown
	for field := range reflect.TypeFor[Event]().Fields() {
		if field.Name == "Seq" || field.Name == "At" || field.Name == "Thread" {
			continue
		}
		want++
		var event Event
		reflect.ValueOf(&event).Elem().FieldByIndex(field.Index).Set(reflect.New(field.Type.Elem()))
		if got := event.Kind(); got != want {
			t.Fatalf("Event.%s is of kind %d, want %d: give it a constant and a case in kind.go, in the order of the fields", field.Name, got, want)
		}
	}
}
