package mcpauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

const (
	// requestTime bounds each request to an authorisation server.
	requestTime = 15 * time.Second
	// renewEarly is how long before its end a token is renewed, or half its life if that is less.
	renewEarly     = time.Minute
	maxDetailRunes = 300
)

// ErrNotRenewed means that the server did not take a request, and its issuer could not be asked for a new token.
var ErrNotRenewed = errors.New("the sign-in could not be renewed")

// toIssuer follows no redirect, which would take a token elsewhere.
var toIssuer = &http.Client{Timeout: requestTime, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func (g grant) with(token *oauth2.Token) grant {
	g.AccessToken, g.RefreshToken, g.RenewAt = token.AccessToken, token.RefreshToken, time.Time{}
	if !token.Expiry.IsZero() {
		g.RenewAt = token.Expiry.Add(-min(renewEarly, time.Until(token.Expiry)/2))
	}
	return g
}

// renewed returns the grant with new tokens, or with none if the issuer has ended it.
func (g grant) renewed(ctx context.Context) (grant, error) {
	// oauth2's own refresh cannot name the resource, which MCP requires.
	request := clientcredentials.Config{
		ClientID: g.ClientID, ClientSecret: g.ClientSecret, TokenURL: g.TokenURL, AuthStyle: g.AuthStyle,
		EndpointParams: url.Values{"grant_type": {"refresh_token"}, "refresh_token": {g.RefreshToken}, "resource": {g.Resource}},
	}
	token, err := request.Token(context.WithValue(ctx, oauth2.HTTPClient, toIssuer))
	switch {
	case err == nil:
		return g.with(token), nil
	case isFinal(err):
		return g.with(&oauth2.Token{}), nil
	default:
		return g, fmt.Errorf("%w: %s", ErrNotRenewed, g.describe(err))
	}
}

// isFinal tells an issuer's refusal from trouble that may pass.
func isFinal(err error) bool {
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok || refusal.ErrorCode == "temporarily_unavailable" || refusal.ErrorCode == "server_error" {
		return false
	}
	status := refusal.Response.StatusCode
	return status == http.StatusBadRequest || status == http.StatusUnauthorized ||
		refusal.ErrorCode != "" && status != http.StatusTooManyRequests && status < http.StatusInternalServerError
}

// revoke follows RFC 7009, if the issuer does.
func (g grant) revoke(ctx context.Context) error {
	if g.RevokeURL == "" || g.AccessToken == "" {
		return nil
	}
	// An issuer should end the access tokens with their refresh token.
	form := url.Values{"token": {cmp.Or(g.RefreshToken, g.AccessToken)}, "client_id": {g.ClientID}}
	inHeader := g.ClientSecret != "" && g.AuthStyle != oauth2.AuthStyleInParams
	if g.ClientSecret != "" && !inHeader {
		form.Set("client_secret", g.ClientSecret)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, g.RevokeURL, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if inHeader {
		request.SetBasicAuth(url.QueryEscape(g.ClientID), url.QueryEscape(g.ClientSecret))
	}
	response, err := toIssuer.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return errors.New(response.Status)
	}
	return nil
}

// describe leaves out a token endpoint's body, which may hold a token.
func (g grant) describe(cause error) string {
	text := cause.Error()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](cause); ok {
		text = strings.TrimSpace(cmp.Or(refusal.ErrorCode, refusal.Response.Status) + " " + refusal.ErrorDescription)
	}
	return fmt.Sprintf("%.*s", maxDetailRunes, g.hide(text))
}

func (g grant) problem(cause error, en, zh string, args ...any) *i18n.Problem {
	problem := i18n.Fail(daemon.CodeMCPSignIn, en, zh, args...)
	if cause != nil {
		problem.Detail = g.describe(cause)
	}
	return problem
}
