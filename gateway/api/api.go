// Package api is what the gateway's routes share: who calls, reading a request, failures and metrics.
package api

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"outrigger/gateway/accounts"
	"outrigger/gateway/requests"
	"outrigger/shared/gateway"
	"outrigger/shared/i18n"
)

const (
	MaxBodyBytes = 32 << 20
	bodyTime     = 2 * time.Minute
)

// Call is a request whose token holds.
type Call struct {
	accounts.Caller
	W http.ResponseWriter
	R *http.Request
}

// Router serves routes under /v1 to callers with a token.
type Router struct {
	*http.ServeMux
	Accounts accounts.Accounts
}

// Route answers with the handler's error, if it returns one. It must then have written nothing.
func (router Router) Route(method, path string, handle func(Call) error) {
	router.HandleFunc(method+" /v1"+path, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		caller, err := router.Accounts.Identify(r.Context(), strings.TrimSpace(token))
		if named := r.Header.Get(gateway.HeaderUser); err == nil && named != "" && accounts.Name(named) != caller.User {
			err = gateway.Fail(gateway.CodeForbidden, "The request names another user than its token does. Use your own token.", "请求中的用户与令牌不符。请使用你自己的令牌。")
		}
		if err == nil {
			err = handle(Call{caller, w, r})
		}
		if err != nil && r.Context().Err() == nil {
			Refuse(w, err)
		}
	})
}

// Body reads a JSON request into value, and returns its bytes.
func (c Call) Body(value any) ([]byte, error) {
	control := http.NewResponseController(c.W)
	_ = control.SetReadDeadline(time.Now().Add(bodyTime))
	body, err := io.ReadAll(http.MaxBytesReader(c.W, c.R.Body, MaxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, gateway.Fail(gateway.CodeTooLarge,
			"The request is over the gateway's limit of %d MB. Send less at a time.", "请求超过了网关 %d MB 的上限。请减少单次发送的内容。", MaxBodyBytes>>20)
	}
	if err == nil {
		_ = control.SetReadDeadline(time.Time{})
		err = json.Unmarshal(body, value)
	}
	if err != nil {
		return nil, gateway.Fail(gateway.CodeBadRequest,
			"The request is not the JSON that this route takes (%v). Correct it and send it again.", "请求不是此接口所需的 JSON（%v）。请更正后重新发送。", err)
	}
	return body, nil
}

var usableID = regexp.MustCompile(`^[\w.:-]{1,128}$`)

// Describe starts the call's audit record, and gives the caller its ID.
func (c Call) Describe(kind string, body []byte) (requests.Request, error) {
	header, hash := c.R.Header, sha256.Sum256(body)
	id, chat, page := cmp.Or(header.Get(gateway.HeaderRequest), rand.Text()), header.Get(gateway.HeaderChat), header.Get(gateway.HeaderPage)
	if !usableID.MatchString(id) || len(chat) > 200 {
		return requests.Request{}, gateway.Fail(gateway.CodeBadRequest,
			"%s takes up to 128 letters, digits and . _ : -, and %s up to 200 bytes. Shorten the ID.",
			"%s 最多 128 个字母、数字或 . _ : -，%s 最多 200 字节。请缩短 ID。", gateway.HeaderRequest, gateway.HeaderChat)
	}
	c.W.Header().Set(gateway.HeaderRequest, id)
	return requests.Request{
		User: c.User, ID: id, TokenID: c.TokenID, Kind: kind, Chat: chat, Page: page[:min(len(page), gateway.MaxPageBytes)], BodyHash: hash[:],
	}, nil
}

// Reply answers with JSON.
func (c Call) Reply(value any) error {
	body, err := json.Marshal(value)
	if err == nil {
		Send(c.W, requests.Answer{Status: http.StatusOK, ContentType: "application/json", Body: body})
	}
	return err
}

// Send writes a whole response. A caller that has gone can fetch it again.
func Send(w http.ResponseWriter, answer requests.Answer) {
	w.Header().Set("Content-Type", answer.ContentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(answer.Body)))
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(bodyTime))
	w.WriteHeader(answer.Status)
	_, _ = w.Write(answer.Body)
}

var statuses = map[string]int{
	gateway.CodeBadRequest: http.StatusBadRequest, gateway.CodeBadToken: http.StatusUnauthorized,
	gateway.CodeForbidden: http.StatusForbidden, gateway.CodeBlocked: http.StatusForbidden,
	gateway.CodeNotFound: http.StatusNotFound, gateway.CodeConflict: http.StatusConflict,
	gateway.CodeAnswerLost: http.StatusGone, gateway.CodeTooLarge: http.StatusRequestEntityTooLarge,
	gateway.CodeRateLimit: http.StatusTooManyRequests, gateway.CodeDailyLimit: http.StatusTooManyRequests,
	gateway.CodeUpstream: http.StatusBadGateway, gateway.CodeUpstreamKey: http.StatusBadGateway,
	gateway.CodeUnavailable: http.StatusServiceUnavailable,
}

// Failure is the response to an error. One that was not written for the caller goes to the log instead.
func Failure(err error) requests.Answer {
	problem, ok := errors.AsType[*i18n.Problem](err)
	switch {
	case errors.Is(err, requests.ErrRepeat):
		problem = gateway.Fail(gateway.CodeConflict, "This request ID was used before. Give each request an ID of its own.", "此请求 ID 已被使用。请为每个请求使用不同的 ID。")
	case !ok:
		slog.Error("a request failed", "error", err)
		problem = gateway.Fail(gateway.CodeUnavailable,
			"The gateway cannot use its database. Try again; if it goes on, tell your administrator.", "网关无法使用其数据库。请重试；如果问题持续，请联系管理员。")
	}
	countFailure(problem.Code)
	body, _ := json.Marshal(map[string]gateway.Failure{"error": {
		Type: gateway.FailureType, Code: problem.Code, Message: problem.Message.En, MessageZh: problem.Message.Zh,
	}})
	return requests.Answer{Status: cmp.Or(statuses[problem.Code], http.StatusBadRequest), ContentType: "application/json", Body: body}
}

func Refuse(w http.ResponseWriter, err error) {
	if limit, ok := errors.AsType[*requests.LimitError](err); ok {
		w.Header().Set("Retry-After", strconv.Itoa(int(limit.Wait.Seconds())+1))
	}
	Send(w, Failure(err))
}
