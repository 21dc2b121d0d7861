package daemon

import (
	"encoding/json"

	"outrigger/shared/i18n"
)

// The routes of the MCP servers that agentd is a client of. One that changes something replies with the new list.
var (
	ListMCPServers = Get[MCPServersReply]("mcp/servers")
	// SaveMCPServer replaces the server with that ID. With no ID, it adds one.
	SaveMCPServer   = Post[MCPServer, MCPServersReply]("mcp/servers")
	RemoveMCPServer = Route[MCPRef, MCPServersReply]{Method: "DELETE", Path: "/api/mcp/servers"}
	// ConnectMCPServer starts a server anew. DisconnectMCPServer lasts until then, or until agentd restarts.
	ConnectMCPServer    = Post[MCPRef, MCPServersReply]("mcp/servers/connect")
	DisconnectMCPServer = Post[MCPRef, MCPServersReply]("mcp/servers/disconnect")
	ToggleMCPServer     = Post[MCPToggle, MCPServersReply]("mcp/servers/toggle")
	// SignInToMCPServer begins a sign-in, which ends when the browser comes back from the page to MCPSignInReturn.
	SignInToMCPServer  = Post[MCPRef, MCPSignInPage]("mcp/servers/sign-in")
	SignOutOfMCPServer = Post[MCPRef, MCPServersReply]("mcp/servers/sign-out")
	// ReadMCPConfig finds the servers in another program's configuration. It stores and starts nothing.
	ReadMCPConfig = Post[MCPConfig, MCPFound]("mcp/servers/read")
	// ListMCPTools leaves out the tools if ?known= is their version.
	ListMCPTools = Get[MCPToolsReply]("mcp/tools")
	CallMCPTool  = Post[MCPCall, MCPResult]("mcp/call")
)

const (
	MaxMCPServers     = 50
	MaxMCPTools       = 1000
	MaxMCPConfigBytes = 4 << 20
	// MCPSignInReturn is the path of OAuth's redirect address.
	MCPSignInReturn = "/oauth/callback"
	// MaskedValue is listed in place of an environment value, a header or a client secret. Saving it keeps the stored value.
	MaskedValue = "••••••••"

	// CodeMCPDown means that the server is not connected, and nothing was sent to it.
	CodeMCPDown = "mcp_down"
	// CodeMCPLost means that a call was sent and no result came.
	CodeMCPLost = "mcp_lost"
	// CodeMCPSignIn means that signing in or out failed.
	CodeMCPSignIn = "mcp_sign_in"
)

// MCPTransport is how a server is reached.
type MCPTransport string

// The transports, by AI Helper's names.
const (
	OverStdio MCPTransport = "stdio"
	OverHTTP  MCPTransport = "streamableHttp"
	OverSSE   MCPTransport = "sse"
)

// Values lists the transports.
func (MCPTransport) Values() []string {
	return []string{string(OverStdio), string(OverHTTP), string(OverSSE)}
}

// MCPServer is how to start or reach a server. It is a stored format.
type MCPServer struct {
	// ID is part of its tools' names, and never changes.
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	Enabled   bool              `json:"enabled"`
	Transport MCPTransport      `json:"transport"`
	Command   string            `json:"command,omitempty"`
	Args      []string          `json:"args,omitempty"`
	Env       map[string]string `json:"env,omitempty"`
	Cwd       string            `json:"cwd,omitempty"`
	URL       string            `json:"url,omitempty"`
	Headers   map[string]string `json:"headers,omitempty"`
	// ClientID and ClientSecret are for a sign-in service that does not register clients by itself.
	ClientID     string `json:"clientId,omitempty"`
	ClientSecret string `json:"clientSecret,omitempty"`
	// Scopes, with spaces between them, are asked for in place of those that the server names.
	Scopes string `json:"scopes,omitempty"`
}

// MCPState is where a server's connection stands.
type MCPState string

// A server is retrying while it waits to be started again, and signed out while it refuses to connect without a sign-in.
const (
	MCPOff          MCPState = "off"
	MCPDisconnected MCPState = "disconnected"
	MCPConnecting   MCPState = "connecting"
	MCPConnected    MCPState = "connected"
	MCPRetrying     MCPState = "retrying"
	MCPSignedOut    MCPState = "signedOut"
)

// Values lists the states.
func (MCPState) Values() []string {
	return []string{string(MCPOff), string(MCPDisconnected), string(MCPConnecting), string(MCPConnected), string(MCPRetrying), string(MCPSignedOut)}
}

// MCPStatus is a server, with its values masked, and its connection.
type MCPStatus struct {
	Server MCPServer `json:"server"`
	State  MCPState  `json:"state"`
	// Problem is why the last connection failed or ended, until there is a new one.
	Problem *i18n.Problem `json:"problem,omitempty"`
	RetryAt int64         `json:"retryAt,omitempty"`
	// Protocol is the revision that was agreed on.
	Protocol string   `json:"protocol,omitempty"`
	Tools    []string `json:"tools,omitempty"`
	// Stderr is the end of what the program has printed, over all its starts.
	Stderr string     `json:"stderr,omitempty"`
	SignIn *MCPSignIn `json:"signIn,omitempty"`
}

// MCPSignIn is where the user's sign-in to a server stands.
type MCPSignIn struct {
	// Held is whether there is one to sign out of, and Wanted whether the server asks for a new one.
	Held   bool `json:"held"`
	Wanted bool `json:"wanted"`
	// Waiting is set until the browser comes back from the service's page.
	Waiting bool          `json:"waiting"`
	Problem *i18n.Problem `json:"problem,omitempty"`
}

// MCPSignInPage is where the user signs in.
type MCPSignInPage struct {
	URL string `json:"url"`
}

// MCPServersReply lists the servers. Enabled is the switch over them all.
type MCPServersReply struct {
	Enabled bool        `json:"enabled"`
	Servers []MCPStatus `json:"servers"`
}

// MCPRef names a server.
type MCPRef struct {
	ID string `json:"id"`
}

// MCPToggle switches a server, or with no ID, MCP as a whole.
type MCPToggle struct {
	ID      string `json:"id"`
	Enabled bool   `json:"enabled"`
}

// MCPConfig is the text of a configuration, as it was pasted.
type MCPConfig struct {
	Text string `json:"text"`
	// Values fill in its placeholders.
	Values map[string]string `json:"values,omitempty"`
}

// MCPInput is a placeholder in a configuration, such as ${input:key}.
type MCPInput struct {
	Placeholder string `json:"placeholder"`
	Description string `json:"description,omitempty"`
	Default     string `json:"default,omitempty"`
	Secret      bool   `json:"secret,omitempty"`
}

// MCPFound is what a configuration holds. Notes name the entries that cannot be used as they are.
type MCPFound struct {
	Servers []MCPServer `json:"servers"`
	Notes   []i18n.Text `json:"notes,omitempty"`
	Inputs  []MCPInput  `json:"inputs,omitempty"`
}

// MCPToolsReply lists the tools of the servers that are connected, or are about to be again.
type MCPToolsReply struct {
	Version string    `json:"version"`
	Tools   []MCPTool `json:"tools"`
}

// MCPTool is a tool as its server or page declares it.
type MCPTool struct {
	ServerID    string          `json:"serverId,omitempty"`
	ServerName  string          `json:"serverName,omitempty"`
	Name        string          `json:"name"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"inputSchema"`
	ReadOnly    bool            `json:"readOnly,omitempty"`
	Destructive bool            `json:"destructive,omitempty"`
}

// MCPCall calls a tool once. Timeout is in milliseconds, and a minute if left out.
type MCPCall struct {
	ServerID string          `json:"serverId"`
	ToolName string          `json:"toolName"`
	Args     json.RawMessage `json:"args"`
	Timeout  int64           `json:"timeout,omitempty"`
}

// MCPResult is what a tool returned: all that can be put as text, and its first image.
type MCPResult struct {
	Content   string `json:"content"`
	IsError   bool   `json:"isError,omitempty"`
	Image     []byte `json:"image,omitempty"`
	ImageType string `json:"imageType,omitempty"`
}
