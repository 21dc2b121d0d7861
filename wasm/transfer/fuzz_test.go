package transfer

import (
	"encoding/json"
	"testing"
	"time"

	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
)

// FuzzImport holds that the chats of a file that is accepted can be exported, and then all come back.
func FuzzImport(f *testing.F) {
	f.Add(`{"sessions":[{"title":"T","createdAt":"2026/3/1","temperature":1,"messageHistory":[{"content":[{"text":"[a][用户问题]b"}]},{"role":"assistant",` +
		`"reflectionScore":7,"executionLog":[{"nodeType":"tool_exec","timestamp":1800000000,"action":{"name":"n","params":{}},"status":"failed"}]}]}]}`)
	f.Add(`{"config":{"modelName":"m","customModels":["n"],"reactApiTimeout":1,"customAgents":[{"id":1,"toolIds":[]}],"pairedAgents":[{"url":"localhost:1"}]}}`)
	f.Add(`{"format":"outrigger-chats","chats":[{"id":"a","events":[{"seq":1,"created":{"format":1}},{"seq":2,"message":{"id":"m","text":"Hi"}}]}]}`)
	f.Add(`[{"role":"user","content":"Hello"},{"role":"assistant","content":"Hi"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		now := time.UnixMilli(1_800_000_000_000)
		contents, err := Read([]byte(text), settings.Default(), now, anyChat)
		if err != nil || contents.Count == 0 {
			return
		}
		var chats []json.RawMessage
		for each := range contents.Chats {
			chats = append(chats, plainjson.Of(each))
		}
		exported, err := WriteChats(chats, now)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := Read(exported, settings.Default(), now, anyChat); again.Count != contents.Count {
			t.Errorf("%d of %d chats came back: %v", again.Count, contents.Count, err)
		}
	})
}
