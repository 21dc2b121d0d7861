package mcpclient

import (
	"reflect"
	"testing"
)

// FuzzServers holds that each server found in pasted text would be stored as it is.
func FuzzServers(f *testing.F) {
	f.Add("```json\n\"a\": {\"command\": \"npx -y b\", \"args\": [1], \"env\": {\"C\": \"${d}\"},}, // e\n```")
	f.Add(`{"mcp":{"servers":[{"id":"a","type":"sse","url":"https://a.example/sse","headers":{"B":"c"}}]}} /* d */`)
	f.Fuzz(func(t *testing.T, text string) {
		found, _ := Read(text)
		for _, server := range found.Servers {
			if again, err := check(server); err != nil || !reflect.DeepEqual(again, server) {
				t.Errorf("%+v became %+v: %v", server, again, err)
			}
		}
	})
}
