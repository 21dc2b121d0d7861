package control

import (
	"cmp"
	"context"
	"strings"
	"unicode"

	"outrigger/agentd/auth"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

func registerPairing(s *server.Server) {
	pairing := auth.NewPairing(s.Config.Home)
	server.Handle(s, daemon.Pair, func(ctx context.Context, request daemon.PairRequest) (daemon.PairReply, error) {
		if err := pairing.Redeem(request.Code); err != nil {
			return daemon.PairReply{}, err
		}
		info := daemon.TokenInfo{Name: cmp.Or(Label(request.Name), "Browser"), Kind: daemon.BrowserToken, ExtensionID: Label(request.ExtensionID)}
		token, id, err := s.Tokens.Issue(info)
		if err == nil {
			s.Audit.Info(ctx, daemon.LogAuth, "pair", "id", id, "name", info.Name, "extensionId", info.ExtensionID)
		}
		return daemon.PairReply{Token: token, TokenID: id}, err
	})
	server.Handle(s, daemon.ListTokens, func(ctx context.Context, _ daemon.None) (daemon.TokensReply, error) {
		return daemon.TokensReply{Tokens: s.Tokens.List(), Current: server.Caller(ctx).ID}, nil
	})
	server.Handle(s, daemon.RevokeToken, func(ctx context.Context, request daemon.RevokeRequest) (daemon.None, error) {
		return daemon.None{}, Revoke(ctx, s, request.ID)
	})
}

// Revoke ends a token and logs it.
func Revoke(ctx context.Context, s *server.Server, id string) error {
	err := s.Tokens.Revoke(id)
	if err == nil {
		s.Audit.Info(ctx, daemon.LogAuth, "revoke", "id", id)
	}
	return err
}

// Label makes a caller's text fit to show on a terminal.
func Label(text string) string {
	printable := []rune(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, strings.TrimSpace(text)))
	return string(printable[:min(len(printable), 80)])
}
