package mcpserver

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"outrigger/shared/daemon"
)

// Response is the JSON-RPC answer to a message: the failure if there is one, or else the result.
func Response(message gjson.Result, result any, failure *jsonrpc.Error) map[string]any {
	response := map[string]any{"jsonrpc": "2.0", "id": json.RawMessage(cmp.Or(message.Get("id").Raw, "null"))}
	if failure != nil {
		response["error"] = failure
	} else {
		response["result"] = result
	}
	return response
}

// answerReport confirms a report on a task, which MCP itself does not know.
func answerReport(w http.ResponseWriter, message gjson.Result, failure *jsonrpc.Error) {
	w.Header().Set("Content-Type", "application/json")
	switch {
	case failure != nil && failure.Code == daemon.RPCTryAgain:
		w.WriteHeader(http.StatusServiceUnavailable)
	case failure != nil:
		w.WriteHeader(http.StatusBadRequest)
	case !message.Get("id").Exists():
		w.WriteHeader(http.StatusAccepted)
		return
	}
	_ = json.NewEncoder(w).Encode(Response(message, daemon.None{}, failure))
}
