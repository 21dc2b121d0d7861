package catalog

import (
	"encoding/json"
	"maps"
)

// maxSchemaBytes keeps one tool from filling a request. Of a larger schema, only the parameters' names and types are kept.
const maxSchemaBytes = 32 << 10

// portable rewrites a foreign schema into one that every provider takes: a plain object at the top, and items in each array.
func portable(declared json.RawMessage) map[string]any {
	var top map[string]any
	if decode(string(declared), &top) != nil || top == nil {
		top = map[string]any{}
	}
	properties := map[string]any{}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		branches, _ := top[keyword].([]any)
		for _, branch := range branches {
			maps.Copy(properties, objectAt(branch, "properties"))
		}
	}
	maps.Copy(properties, objectAt(top, "properties"))
	schema := map[string]any{"type": "object", "properties": properties}
	if required, ok := top["required"].([]any); ok {
		schema["required"] = required
	}
	if len(declared) > maxSchemaBytes {
		for name := range properties {
			bare := map[string]any{}
			if kind, ok := objectAt(properties, name)["type"]; ok {
				bare["type"] = kind
			}
			properties[name] = bare
		}
	} else {
		for _, keyword := range []string{"$defs", "definitions"} {
			if top[keyword] != nil {
				schema[keyword] = top[keyword]
			}
		}
	}
	fillItems(schema)
	return schema
}

func objectAt(parent any, name string) map[string]any {
	object, _ := parent.(map[string]any)
	child, _ := object[name].(map[string]any)
	return child
}

func fillItems(value any) {
	switch node := value.(type) {
	case []any:
		for _, child := range node {
			fillItems(child)
		}
	case map[string]any:
		for _, child := range node {
			fillItems(child)
		}
		if node["type"] == "array" && node["items"] == nil {
			node["items"] = map[string]any{}
		}
	}
}
