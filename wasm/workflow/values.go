package workflow

import (
	"github.com/tidwall/gjson"

	"outrigger/shared/plainjson"
)

// AsValues turns a JSON object that a model wrote into values, which travel as text.
func AsValues(object any) map[string]string {
	values := map[string]string{}
	for name, value := range gjson.ParseBytes(plainjson.Of(object)).Map() {
		values[name] = value.String()
	}
	return values
}
