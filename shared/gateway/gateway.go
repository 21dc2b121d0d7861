// Package gateway is the contract between the team gateway and the core.
package gateway

import (
	"strings"

	"outrigger/shared/i18n"
)

// Preset is the ID of the provider preset. Only such a provider is told of users, chats and pages.
const Preset = "gateway"

// The headers of a request. They avoid X-Request-Id, which load balancers overwrite.
const (
	HeaderRequest = "Outrigger-Request"
	HeaderUser    = "Outrigger-User"
	HeaderChat    = "Outrigger-Chat"
	HeaderPage    = "Outrigger-Page"
)

// MaxPageBytes is the longest HeaderPage that is kept.
const MaxPageBytes = 2000

// AnswersPath, with a request's ID after it, follows the base URL. GET fetches the answer again, and says
// 202 if it is still being written. DELETE stops it.
const AnswersPath = "/answers/"

// TokenPrefix starts a token, which goes on with the user's name, "_" and a secret.
const TokenPrefix = "otg_"

// UserOf returns the user that a token names, or "".
func UserOf(token string) string {
	rest, ok := strings.CutPrefix(strings.TrimSpace(token), TokenPrefix)
	if end := strings.LastIndexByte(rest, '_'); ok && end > 0 {
		return rest[:end]
	}
	return ""
}

// The codes of a Failure.
const (
	CodeBadRequest  = "bad_request"
	CodeBadToken    = "bad_token"
	CodeForbidden   = "forbidden"
	CodeNotFound    = "not_found"
	CodeTooLarge    = "too_large"
	CodeConflict    = "conflict"
	CodeRateLimit   = "rate_limit"
	CodeDailyLimit  = "daily_limit"
	CodeBlocked     = "answer_blocked"
	CodeAnswerLost  = "answer_lost"
	CodeUpstream    = "upstream_failed"
	CodeUpstreamKey = "upstream_key"
	CodeUnavailable = "unavailable"
)

// FailureType tells the gateway's own failures from those of the model behind it or a proxy before it.
const FailureType = "outrigger_gateway"

// Failure is the "error" of a response, in OpenAI's shape.
type Failure struct {
	Type      string `json:"type"`
	Code      string `json:"code"`
	Message   string `json:"message"`
	MessageZh string `json:"message_zh"`
}

// Fail returns an error that the gateway may show to its caller.
func Fail(code, en, zh string, args ...any) *i18n.Problem {
	return &i18n.Problem{Code: code, Message: i18n.T(en, zh).With(args...)}
}
