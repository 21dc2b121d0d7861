package transfer

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"outrigger/shared/settings"
)

// entry is one setting, or one item of a list or a map. They are found by reflection, so that none can be missed.
type entry struct {
	path, key string
	value     any
}

func (e entry) id() string { return e.path + "/" + e.key }

// eachField visits the settings that the user chooses, by their paths in the JSON.
func eachField(group reflect.Value, prefix string, visit func(path string, field reflect.Value)) {
	for i := range group.NumField() {
		name, _, _ := strings.Cut(group.Type().Field(i).Tag.Get("json"), ",")
		switch path, field := prefix+name, group.Field(i); {
		case path == "version" || path == "locks" || path == "lost":
		case field.Kind() == reflect.Struct && field.Type() != reflect.TypeFor[settings.ModelRef]():
			eachField(field, path+".", visit)
		default:
			visit(path, field)
		}
	}
}

// keyOf knows an item by its first field, which is its ID or its address.
func keyOf(item reflect.Value) string {
	if item.Kind() == reflect.Struct {
		item = item.Field(0)
	}
	return item.String()
}

func shapeOf(field reflect.Value) (isList, isMap bool) {
	return field.Kind() == reflect.Slice, field.Kind() == reflect.Map
}

func entriesOf(s settings.Settings) (all []entry) {
	eachField(reflect.ValueOf(s), "", func(path string, field reflect.Value) {
		switch isList, isMap := shapeOf(field); {
		case isList:
			for _, item := range field.Seq2() {
				all = append(all, entry{path, keyOf(item), item.Interface()})
			}
		case isMap:
			values := map[string]any{}
			for key, value := range field.Seq2() {
				values[key.String()] = value.Interface()
			}
			for _, key := range slices.Sorted(maps.Keys(values)) {
				all = append(all, entry{path, key, values[key]})
			}
		default:
			all = append(all, entry{path, "", field.Interface()})
		}
	})
	return all
}

// with returns the settings with the entries in place of their own. One with no value is removed.
func with(s settings.Settings, changed []entry) settings.Settings {
	byPath := map[string][]entry{}
	for _, each := range union(entriesOf(s), changed, entry.id) {
		if each.value != nil {
			byPath[each.path] = append(byPath[each.path], each)
		}
	}
	eachField(reflect.ValueOf(&s).Elem(), "", func(path string, field reflect.Value) {
		isList, isMap := shapeOf(field)
		if isList {
			field.Set(reflect.MakeSlice(field.Type(), 0, 0))
		} else if isMap {
			field.Set(reflect.MakeMap(field.Type()))
		}
		for _, each := range byPath[path] {
			switch value := reflect.ValueOf(each.value); {
			case isList:
				field.Set(reflect.Append(field, value))
			case isMap:
				field.SetMapIndex(reflect.ValueOf(each.key), value)
			default:
				field.Set(value)
			}
		}
	})
	return s
}

func valuesOf(s settings.Settings) map[string]any {
	values := map[string]any{}
	for _, each := range entriesOf(s) {
		values[each.id()] = each.value
	}
	return values
}
