package mcpauth

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/weburl"
)

// userTime is how long the user has to sign in.
const userTime = 10 * time.Minute

// attempt is a sign-in under way. It lives in memory only.
type attempt struct {
	account  *Account
	server   daemon.MCPServer
	before   grant
	asked    challenge
	redirect string
	cancel   context.CancelFunc

	// page gives the address at which the user signs in, and answer the query with which the browser came back.
	page   chan string
	answer chan url.Values
	// state names the attempt in that query, until it has come. The accounts' lock guards it.
	state string
	// done is closed once err is set.
	done chan struct{}
	err  error
}

// Begin starts a sign-in in place of any under way, and returns the page for the user. The browser comes back to redirect.
func (a *Account) Begin(ctx context.Context, redirect string) (page string, _ error) {
	running, cancel := context.WithTimeout(context.WithoutCancel(ctx), userTime)
	at := &attempt{account: a, redirect: redirect, cancel: cancel, page: make(chan string, 1), answer: make(chan url.Values, 1), done: make(chan struct{})}
	a.all.mu.Lock()
	if a.attempt != nil {
		a.attempt.cancel()
	}
	at.server, at.before, at.asked = a.server, a.grant, *cmp.Or(a.challenge, &challenge{})
	a.attempt, a.failure = at, nil
	a.all.mu.Unlock()
	go func() {
		defer close(at.done)
		defer cancel()
		at.err = at.conclude(at.authorize(running))
	}()
	select {
	case page = <-at.page:
		return page, nil
	case <-at.done:
		return "", at.err
	case <-ctx.Done():
		cancel()
		return "", ctx.Err()
	}
}

var problemOver = daemon.Fail(daemon.CodeMCPSignIn, "This sign-in is over, or was not begun here. Press “Sign in” in settings to begin again.",
	"此次登录已结束，或并非从这里发起。请在设置中点击“登录”重新开始。")

// Finish completes the sign-in that the browser came back from, and returns its server.
func (s *Accounts) Finish(query url.Values) (daemon.MCPServer, error) {
	var at *attempt
	s.mu.Lock()
	for _, a := range s.byID {
		if a.attempt != nil && a.attempt.state != "" && subtle.ConstantTimeCompare([]byte(a.attempt.state), []byte(query.Get("state"))) == 1 {
			at = a.attempt
			at.state = ""
		}
	}
	s.mu.Unlock()
	if at == nil {
		return daemon.MCPServer{}, problemOver
	}
	at.answer <- query
	<-at.done
	return at.server, at.err
}

// conclude keeps the outcome, unless the attempt was given up.
func (at *attempt) conclude(granted grant, err error) error {
	a := at.account
	a.all.mu.Lock()
	defer a.all.mu.Unlock()
	if a.attempt != at {
		return problemOver
	}
	if a.attempt = nil; err == nil {
		old := a.grant
		a.grant, a.challenge = granted, nil
		// With the same client, an issuer may end the new tokens with the old.
		if err = a.all.save(); old.ClientID != granted.ClientID {
			go func() { _ = old.revoke(context.Background()) }() // they are gone from here either way
		}
	}
	if err != nil {
		a.failure = i18n.AsProblem(err)
	}
	return err
}

// authorize has the SDK register, send the user to the issuer with PKCE, check who answered, and exchange the code.
func (at *attempt) authorize(ctx context.Context) (grant, error) {
	granted := grant{URL: at.server.URL, GivenClient: at.server.ClientID}
	fail := func(cause error, en, zh string) (grant, error) {
		return grant{}, grant{ClientSecret: at.server.ClientSecret}.problem(cause, en, zh)
	}
	found, err := discover(ctx, at.server.URL, cmp.Or(at.asked.metadataURL, at.before.MetadataURL))
	if err != nil {
		return fail(err, "The server's sign-in service could not be reached, or is not safe to use. Check the address, which needs HTTPS.",
			"无法访问该服务器的登录服务，或其不够安全。请检查地址（需使用 HTTPS）。")
	}
	var before []string
	if found.issuer == at.before.Issuer {
		before = at.before.Scopes
	}
	granted.MetadataURL, granted.Issuer, granted.Resource = found.metadataURL, found.issuer, found.resource
	granted.Scopes = found.scopesToAsk(at.asked, at.server.Scopes, before)

	config := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: at.redirect, Client: found.client, AcceptUnadvertisedIss: true, AuthorizationCodeFetcher: at.askUser,
		ScopeFilter: func([]string) []string { return granted.Scopes },
		NewTokenSource: func(_ context.Context, client *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
			granted = granted.issued(client, token, found.described())
			return oauth2.StaticTokenSource(token), nil
		},
	}
	switch {
	case at.server.ClientID != "":
		// The secret goes only to the issuer that it has worked with.
		config.PreregisteredClient = &oauthex.ClientCredentials{ClientID: at.server.ClientID, Issuer: at.before.Issuer}
		if at.server.ClientSecret != "" {
			config.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: at.server.ClientSecret}
		}
	case found.endpoints != nil && found.endpoints.RegistrationEndpoint == "":
		return grant{}, grant{}.problem(nil, "This service does not register clients by itself. Register one there with the redirect address %s, then edit the server and enter its client ID.",
			"该服务不支持自动注册客户端。请在该服务中注册一个客户端（重定向地址为 %s），然后编辑此服务器并填写客户端 ID。", at.redirect)
	default:
		// Each sign-in registers anew: an issuer that has dropped a client says so only on its own page.
		config.DynamicClientRegistrationConfig = &auth.DynamicClientRegistrationConfig{Metadata: found.registration(at.redirect, granted.Scopes)}
	}
	err = found.handOver(ctx, config)
	if problem, worded := errors.AsType[*i18n.Problem](err); worded {
		return grant{}, problem
	} else if err != nil {
		return fail(err, "Signing in failed. Try again, or edit the server: it may need a client ID of your own, or a token in its headers.",
			"登录失败。请重试，或编辑此服务器：它可能需要你自己的客户端 ID，或请求头中的令牌。")
	}
	return granted, nil
}

// handOver runs the SDK's handler, which starts from a refused request.
func (d discovery) handOver(ctx context.Context, config *auth.AuthorizationCodeHandlerConfig) error {
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, d.resource, nil)
	if err != nil {
		return err
	}
	refusal := &http.Response{StatusCode: http.StatusUnauthorized, Header: http.Header{}, Body: http.NoBody}
	if d.metadataURL != "" {
		refusal.Header.Set("WWW-Authenticate", fmt.Sprintf("Bearer resource_metadata=%q", d.metadataURL))
	}
	return handler.Authorize(ctx, request, refusal)
}

func (g grant) issued(client *oauth2.Config, token *oauth2.Token, issuer *oauthex.AuthServerMeta) grant {
	g.TokenURL, g.ClientID, g.AuthStyle = client.Endpoint.TokenURL, client.ClientID, client.Endpoint.AuthStyle
	if g.GivenClient == "" {
		g.ClientSecret = client.ClientSecret
	}
	if client.ClientSecret == "" {
		g.AuthStyle = oauth2.AuthStyleInParams
	}
	// The SDK checks that the token endpoint is safe to send to, but not this one.
	if revoke, ok := weburl.Parse(issuer.RevocationEndpoint); ok && issuer.TokenEndpoint == g.TokenURL &&
		(revoke.Scheme == "https" || strings.HasPrefix(g.TokenURL, "http://"+revoke.Host+"/")) {
		g.RevokeURL = issuer.RevocationEndpoint
	}
	return g.with(token)
}

// askUser hands out the issuer's page, and waits for the browser to come back from it.
func (at *attempt) askUser(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
	page, ok := weburl.Parse(args.URL)
	if !ok {
		return nil, errors.New("the sign-in page is not a web address")
	}
	query := page.Query()
	// OpenID Connect gives no refresh token without it.
	if slices.Contains(strings.Fields(query.Get("scope")), offlineAccess) {
		query.Set("prompt", "consent")
		page.RawQuery = query.Encode()
	}
	at.account.all.mu.Lock()
	at.state = query.Get("state")
	at.account.all.mu.Unlock()
	at.page <- page.String()
	select {
	case answer := <-at.answer:
		if refusal := answer.Get("error"); refusal != "" {
			return nil, grant{}.problem(errors.New(strings.TrimSpace(refusal+" "+answer.Get("error_description"))),
				"The service did not grant access. Press “Sign in” in settings to try again.", "该服务未授予访问权限。请在设置中点击“登录”重试。")
		}
		return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
	case <-ctx.Done():
		return nil, grant{}.problem(nil, "The sign-in was not finished within %.0f minutes. Press “Sign in” to try again.",
			"登录未在 %.0f 分钟内完成。请点击“登录”重试。", userTime.Minutes())
	}
}
