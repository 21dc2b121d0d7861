package hiding

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"

	"outrigger/shared/lazy"
	"outrigger/shared/plainjson"
)

var webAddress = lazy.Regexp(`^https?://[^/\s]+(/\S*)?$`)

// Hidden returns a copy of a value from the browser with the secrets masked in all of its text, so that a field that is
// added later is covered too. Strings of a named type are our own words, and stay.
func Hidden[T any](h Hider, value T) T { return HiddenBut(h, value, nil) }

// HiddenBut is Hidden, but leaves alone the fields whose names are spared.
func HiddenBut[T any](h Hider, value T, spared func(field string) bool) T {
	if len(h) > 0 {
		walker{h, spared}.walk(reflect.ValueOf(&value).Elem())
	}
	return value
}

type walker struct {
	Hider
	spared func(field string) bool
}

func (h Hider) hideField(text string) string {
	if strings.HasPrefix(text, "http") && webAddress().MatchString(text) {
		return h.HideInPath(text)
	}
	return h.Hide(text)
}

func (h walker) walk(at reflect.Value) {
	switch kind := at.Kind(); {
	case !at.CanSet() || at.IsZero():
	case at.Type() == reflect.TypeFor[string]():
		at.SetString(h.hideField(at.String()))
	case at.Type() == reflect.TypeFor[json.RawMessage]():
		at.SetBytes(h.hideJSON(at.Bytes()))
	case kind == reflect.Pointer:
		at.Set(h.hiddenCopy(at.Elem()).Addr())
	case kind == reflect.Slice:
		at.Set(reflect.AppendSlice(reflect.MakeSlice(at.Type(), 0, at.Len()), at))
		for i := range at.Len() {
			h.walk(at.Index(i))
		}
	case kind == reflect.Interface && at.Elem().Type() == reflect.TypeFor[json.Number]():
		if h.Hide(at.Elem().String()) == Mask {
			at.Set(reflect.ValueOf(Mask))
		}
	case kind == reflect.Interface:
		at.Set(h.hiddenCopy(at.Elem()))
	case kind == reflect.Map:
		copied := reflect.MakeMap(at.Type())
		for key, value := range at.Seq2() {
			copied.SetMapIndex(h.hiddenCopy(key), h.hiddenCopy(value))
		}
		at.Set(copied)
	case kind == reflect.Struct:
		for i := range at.NumField() {
			if h.spared == nil || !h.spared(at.Type().Field(i).Name) {
				h.walk(at.Field(i))
			}
		}
	}
}

func (h walker) hiddenCopy(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	h.walk(copied)
	return copied
}

func (h Hider) hideJSON(raw []byte) []byte {
	if h.Hide(string(raw)) == string(raw) {
		return raw
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // what is not JSON becomes null
	return plainjson.Of(Hidden(h, value))
}
