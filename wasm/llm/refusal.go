package llm

import (
	"cmp"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/gateway"
	"outrigger/wasm/http"
)

// maxRefusalBytes is as much of an error as is read.
const maxRefusalBytes = 16 << 10

// serverError is a server's own account of a failure.
type serverError struct {
	status int
	// message is for people. clues has the server's codes as well.
	message, clues string
	isPage         bool
	retryAfter     time.Duration
	// daily marks a quota that no short pause will renew.
	daily bool
	// affordable is how many tokens of output the account can still pay for, if the server says.
	affordable int
	// own is set if a team gateway speaks for itself. anonymous marks a response that names no request of a gateway's.
	own       gateway.Failure
	anonymous bool
}

func (e *serverError) Error() string {
	return strings.TrimSuffix("HTTP "+strconv.Itoa(e.status)+": "+e.message, ": ")
}

// tellsNoRoute is OpenRouter's answer when no provider that the account allows takes one of the options.
var tellsNoRoute = words(`no endpoints`)

func (e *serverError) blamesRequest() bool {
	return e.status == http.StatusBadRequest || e.status == http.StatusUnprocessableEntity || e.status == http.StatusNotImplemented ||
		e.status == http.StatusNotFound && tellsNoRoute(e.clues)
}

func readRefusal(response *http.Response) error {
	// The status is enough to go on, should the body break off.
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxRefusalBytes))
	refusal := newServerError(response.StatusCode, string(body))
	refusal.retryAfter = cmp.Or(retryAfter(response.Header), refusal.retryAfter)
	refusal.anonymous = response.Header.Get(gateway.HeaderRequest) == ""
	return refusal
}

// errorIn returns the failure that a successful response reports, if any.
func errorIn(value gjson.Result) error {
	if reported := value.Get("error"); reported.Str != "" || reported.IsObject() && len(reported.Map()) > 0 ||
		value.Get("type").Str == "error" || value.Get("object").Str == "error" {
		return newServerError(0, value.Raw)
	}
	return nil
}

// newServerError reads the many shapes of an error body. With status 0, the body says what it would have been.
func newServerError(status int, body string) *serverError {
	body = strings.TrimSpace(body[:min(len(body), maxRefusalBytes)])
	if strings.HasPrefix(body, "<") {
		return &serverError{status: cmp.Or(status, http.StatusBadGateway), isPage: true}
	}
	value := gjson.Parse(body)
	if value.IsArray() {
		value = value.Get("0")
	}
	if inner := value.Get("error"); inner.IsObject() {
		value = inner
	}
	message := cmp.Or(value.Get("message").String(), value.Get("error").Str, value.Get("detail").String(), body)
	// OpenRouter keeps the words of the provider behind it here.
	message = strings.TrimSpace(message + " " + value.Get("metadata.raw").String())
	codes := value.Get("type").Str + " " + value.Get("code").Str + " " + value.Get("param").Str
	refusal := &serverError{status: cmp.Or(status, impliedStatus(value, codes)), message: message, clues: message + " " + codes}
	refusal.readLimits(body)
	if value.Get("type").Str == gateway.FailureType {
		refusal.own = gateway.Failure{Code: value.Get("code").Str, Message: message, MessageZh: value.Get("message_zh").Str}
	}
	return refusal
}

func impliedStatus(value gjson.Result, codes string) int {
	switch code := int(value.Get("code").Int()); {
	case code >= 400 && code < 600:
		return code
	case strings.Contains(codes, "rate_limit"):
		return http.StatusTooManyRequests
	case strings.Contains(codes, "authentication"):
		return http.StatusUnauthorized
	case strings.Contains(codes, "invalid_"):
		return http.StatusBadRequest
	}
	return http.StatusBadGateway
}

func retryAfter(header http.Header) time.Duration {
	const maxSeconds = 365 * 24 * 3600
	seconds, err := strconv.ParseFloat(header.Get("retry-after-ms"), 64)
	if seconds /= 1000; err != nil {
		seconds, err = strconv.ParseFloat(header.Get("Retry-After"), 64)
	}
	if err == nil && seconds >= 0 {
		return max(time.Duration(min(seconds, maxSeconds)*float64(time.Second)), time.Millisecond)
	}
	if date, err := time.Parse(time.RFC1123, header.Get("Retry-After")); err == nil {
		return time.Until(date)
	}
	return 0
}
