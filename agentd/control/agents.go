package control

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"os"

	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

func registerAgents(s *server.Server) {
	// Asked now: after an update, the system names the file that was replaced.
	program, _ := os.Executable()
	server.Handle(s, daemon.Launch, func(ctx context.Context, _ daemon.None) (daemon.LaunchReply, error) {
		listening := ctx.Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return daemon.LaunchReply{Program: cmp.Or(program, "agentd"), Home: s.Config.Home, Port: listening.Port}, nil
	})
	server.Handle(s, daemon.NewToken, func(ctx context.Context, request daemon.TokenRequest) (daemon.PairReply, error) {
		return IssueToAgent(ctx, s, request.Name)
	})
}

// IssueToAgent makes a token that reaches no Owner route, and logs it.
func IssueToAgent(ctx context.Context, s *server.Server, name string) (daemon.PairReply, error) {
	info := daemon.TokenInfo{Name: cmp.Or(Label(name), "MCP client"), Kind: daemon.AgentToken}
	token, id, err := s.Tokens.Issue(info)
	if err == nil {
		s.Audit.Info(ctx, daemon.LogAuth, "token", "id", id, "name", info.Name)
	}
	return daemon.PairReply{Token: token, TokenID: id}, err
}
