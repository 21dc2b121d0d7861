package daemon

// MCPPath is where outside agents reach the browser's tools.
const MCPPath = "/mcp"

// The routes that set up an outside agent.
var (
	Launch   = Get[LaunchReply]("agent/launch")
	NewToken = Post[TokenRequest, PairReply]("tokens/new")
)

// LaunchReply says how an MCP client starts this agentd.
type LaunchReply struct {
	Program string `json:"program"`
	// Home is the data folder, which a client's own environment may not lead to.
	Home string `json:"home"`
	// Port is where it listens, and where its paired browsers will look for it again.
	Port int `json:"port"`
}

// TokenRequest asks for an AgentToken.
type TokenRequest struct {
	Name string `json:"name"`
}
