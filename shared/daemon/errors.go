package daemon

import (
	"outrigger/shared/i18n"
)

// Failure is the body of every reply whose status is not 200.
type Failure struct {
	Success bool `json:"success"`
	// Error is the English message with its detail.
	Error   string    `json:"error"`
	Code    string    `json:"code"`
	Message i18n.Text `json:"message"`
	Detail  string    `json:"detail,omitempty"`
}

// Problem returns the failure as an error.
func (f Failure) Problem() *i18n.Problem {
	return &i18n.Problem{Code: f.Code, Message: f.Message, Detail: f.Detail}
}

// Fail makes the error that a route reports. The arguments fill both wordings.
func Fail(code, en, zh string, args ...any) error {
	return i18n.Fail(code, en, zh, args...)
}

// The codes of a Failure.
const (
	CodeBadRequest = "bad_request"
	CodeNoToken    = "no_token"
	// CodeBadToken means unknown or revoked: pair again.
	CodeBadToken = "bad_token"
	CodeBadCode  = "bad_code"
	// CodeDenied is a refusal by rule: a Host, an Origin, a kind of token, a command.
	CodeDenied = "denied"
	// CodeOutside is a path outside the allowed folders, or among agentd's own files.
	CodeOutside = "outside_allowed_folders"
	// CodePermission is a refusal by the operating system.
	CodePermission = "permission"
	CodeThrottled  = "throttled"
	CodeNoRoute    = "no_route"
	CodeNotFound   = "not_found"
	CodeExists     = "exists"
	// CodeWrongType is a folder where a file is needed, or the reverse.
	CodeWrongType = "wrong_type"
	CodeNotText   = "not_text"
	CodeTooLarge  = "too_large"
	CodeNoMatch   = "no_match"
	CodeAmbiguous = "ambiguous"
	// CodeChanged means that the file is no longer as the caller last saw it.
	CodeChanged      = "changed"
	CodeUpdateFailed = "update_failed"
	CodeInternal     = "internal"
)
