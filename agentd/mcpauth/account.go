package mcpauth

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

// leastSecretBytes keeps a made-up short token from masking ordinary words.
const leastSecretBytes = 8

// ErrWanted means that the server did not take a request, and will not until the user signs in.
var ErrWanted = errors.New("the server wants a sign-in")

// Account is the user's standing with one server.
type Account struct {
	all *Accounts
	// renewing lets one request renew the token for all, as a refresh token may work only once.
	renewing sync.Mutex

	server daemon.MCPServer
	grant  grant
	// challenge is what the server last asked for, while that is unmet.
	challenge *challenge
	attempt   *attempt
	// failure is why the last attempt to sign in failed.
	failure *i18n.Problem
}

// challenge is what a server's WWW-Authenticate header says.
type challenge struct {
	metadataURL string
	scopes      []string
	// forMore is set if the token is good, but not for this.
	forMore bool
}

func challengeIn(response *http.Response) *challenge {
	var found challenge
	offered, _ := oauthex.ParseWWWAuthenticate(response.Header.Values("WWW-Authenticate")) // discovery works without
	if i := slices.IndexFunc(offered, func(each oauthex.Challenge) bool { return each.Scheme == "bearer" }); i >= 0 {
		params := offered[i].Params
		found = challenge{params["resource_metadata"], strings.Fields(params["scope"]), params["error"] == "insufficient_scope"}
	}
	if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden && found.forMore {
		return &found
	}
	return nil
}

// Send makes a request with the token, if there is one. A server that refuses it has done nothing, so it gets the request once
// more with a renewed one. The request must be the caller's own copy.
func (a *Account) Send(request *http.Request) (*http.Response, error) {
	token, err := a.token(request.Context(), "")
	if err != nil {
		return nil, err
	}
	response, err := sendWith(token, request)
	if err != nil || response.StatusCode != http.StatusUnauthorized || token == "" {
		return response, err
	}
	renewed, err := a.token(request.Context(), token)
	if err == nil && (renewed == "" || renewed == token) {
		return response, nil
	}
	_ = response.Body.Close()
	if request = request.Clone(request.Context()); err == nil && request.GetBody != nil {
		request.Body, err = request.GetBody()
	}
	if err != nil {
		return nil, err
	}
	return sendWith(renewed, request)
}

func sendWith(token string, request *http.Request) (*http.Response, error) {
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// Heed notes what a reply says of the sign-in, and returns ErrWanted if it asks for one.
func (a *Account) Heed(response *http.Response) error {
	a.all.mu.Lock()
	defer a.all.mu.Unlock()
	if asked := challengeIn(response); asked != nil {
		a.challenge = asked
		return ErrWanted
	}
	if response.StatusCode == http.StatusOK && a.grant.AccessToken != "" && a.challenge != nil && !a.challenge.forMore {
		a.challenge = nil
	}
	return nil
}

// held returns the grant, with the client's secret as it is set now.
func (a *Account) held() grant {
	a.all.mu.Lock()
	defer a.all.mu.Unlock()
	held := a.grant
	if held.GivenClient != "" {
		held.ClientSecret = a.server.ClientSecret
	}
	return held
}

// token returns the access token, or "" for none. It renews one that is due, or is the one that the server refused.
func (a *Account) token(ctx context.Context, refused string) (string, error) {
	a.renewing.Lock()
	defer a.renewing.Unlock()
	old := a.held()
	due := !old.RenewAt.IsZero() && time.Now().After(old.RenewAt)
	if old.RefreshToken == "" || !due && old.AccessToken != refused {
		return old.AccessToken, nil
	}
	// A reply that nobody waits for would take the only good refresh token with it.
	renewed, err := old.renewed(context.WithoutCancel(ctx))
	if err != nil && refused == "" {
		// It is renewed early, so it may still be good.
		return old.AccessToken, nil
	} else if err != nil {
		return "", err
	}
	a.all.mu.Lock()
	defer a.all.mu.Unlock()
	// The user may have signed out, or in again, meanwhile.
	if a.grant.RefreshToken == old.RefreshToken {
		a.grant.AccessToken, a.grant.RefreshToken, a.grant.RenewAt = renewed.AccessToken, renewed.RefreshToken, renewed.RenewAt
		if err := a.all.save(); err != nil {
			a.all.daemon.Audit.Warn(ctx, daemon.LogMCP, "unsaved sign-in", "server", a.server.ID, "reason", err.Error())
		}
	}
	return a.grant.AccessToken, nil
}

// forget drops all that the account holds, and returns the grant that it had.
func (a *Account) forget() (old grant) {
	if a.attempt != nil {
		a.attempt.cancel()
	}
	old, a.grant, a.challenge, a.attempt, a.failure = a.grant, grant{}, nil, nil, nil
	if old.GivenClient != "" {
		old.ClientSecret = a.server.ClientSecret
	}
	return old
}

// SignOut deletes the tokens, and asks their issuer to revoke them.
func (a *Account) SignOut(ctx context.Context) error {
	a.all.mu.Lock()
	old, err := a.forget(), a.all.save()
	a.all.mu.Unlock()
	if cause := old.revoke(ctx); err == nil && cause != nil {
		return old.problem(cause, "The tokens are deleted here, but the service did not revoke them. Remove Outrigger's access in your account there.",
			"令牌已从本机删除，但该服务未能撤销它们。请在该服务的账户中移除 Outrigger 的访问权限。")
	}
	return err
}

// Wanted words what the user must do about ErrWanted.
func (a *Account) Wanted() *i18n.Problem {
	a.all.mu.Lock()
	defer a.all.mu.Unlock()
	return i18n.FailInSettings(daemon.CodeMCPDown, "%s Press “Sign in” on its row in Settings → MCP servers.", "%s请在“设置 → MCP 服务器”中点击它的“登录”。", a.whyWanted())
}

func (a *Account) whyWanted() i18n.Text {
	why := i18n.T("The MCP server %s needs a sign-in, or a token in its headers.", "MCP 服务器 %s 需要登录，或在请求头中填写令牌。")
	switch {
	case a.challenge != nil && a.challenge.forMore:
		why = i18n.T("The MCP server %s needs more access than was granted.", "MCP 服务器 %s 需要比已授予的更多的权限。")
	case a.grant.URL != "":
		why = i18n.T("The sign-in to the MCP server %s has expired.", "MCP 服务器 %s 的登录已过期。")
	}
	return why.With(a.server.Name)
}

// Status is nil until the server has asked for a sign-in.
func (a *Account) Status() *daemon.MCPSignIn {
	a.all.mu.Lock()
	defer a.all.mu.Unlock()
	status := daemon.MCPSignIn{Held: a.grant.URL != "", Wanted: a.challenge != nil, Waiting: a.attempt != nil, Problem: a.failure}
	if status.Wanted && !status.Waiting && status.Problem == nil {
		status.Problem = &i18n.Problem{Code: daemon.CodeMCPSignIn, Message: a.whyWanted()}
	}
	if status == (daemon.MCPSignIn{}) {
		return nil
	}
	return &status
}

// Hide masks the tokens in what a server said.
func (a *Account) Hide(text string) string { return a.held().hide(text) }

func (g grant) hide(text string) string {
	for _, secret := range []string{g.AccessToken, g.RefreshToken, g.ClientSecret} {
		if len(secret) >= leastSecretBytes {
			text = strings.ReplaceAll(text, secret, daemon.MaskedValue)
		}
	}
	return text
}
