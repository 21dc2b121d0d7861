package llm

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/url"
	"time"

	"outrigger/shared/gateway"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

const stopTime = 5 * time.Second

var (
	sayFetching  = i18n.T("The reply broke off. Fetching it from the gateway.", "回复中断，正在从网关重新获取。")
	sayWithdrawn = i18n.T("The gateway withdrew the answer.", "网关已撤回此回答。")
	briefLimited = i18n.T("You have reached the gateway's limit of requests a minute", "你已达到网关每分钟的请求限额")

	errStillWriting = errors.New("the gateway is still writing the answer")
)

// IsGateway reports whether a provider is a team gateway. Its tokens show that even where a policy set the provider up.
func IsGateway(provider settings.Provider) bool {
	return provider.Preset == gateway.Preset || gateway.UserOf(provider.APIKey) != ""
}

type originKey struct{}

type origin struct{ chat, page string }

// From says which chat and page the requests made under a context are for. Only a gateway is told, and of the page's
// address only up to its path, as the rest often holds secrets.
func From(ctx context.Context, chat, page string) context.Context {
	from := origin{chat: url.PathEscape(chat)}
	if address, err := url.Parse(page); err == nil && address.Host != "" {
		from.page = (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
	}
	return context.WithValue(ctx, originKey{}, from)
}

func (t target) introduce(ctx context.Context, header http.Header, hasBody bool) {
	if !t.gateway {
		return
	}
	from, _ := ctx.Value(originKey{}).(origin)
	if !hasBody {
		// Only a request with a body is recorded, and masked on its way.
		from.page = ""
	}
	for name, value := range map[string]string{
		gateway.HeaderUser: gateway.UserOf(t.key), gateway.HeaderRequest: t.request,
		gateway.HeaderChat: from.chat, gateway.HeaderPage: from.page[:min(len(from.page), gateway.MaxPageBytes)],
	} {
		if value != "" {
			header.Set(name, value)
		}
	}
}

// deliver gets a response to the body. While a request to a gateway is unsettled, it asks for that one's answer, so
// that the model does not write another. heard is called each time that the gateway says it is still at work.
func (x *exchange) deliver(ctx context.Context, api protocol, heard func(), read func(io.Reader, bool) error) error {
	post := func() error { return send(ctx, x.http, x.to, api, x.to.at(x.api, api.path()), x.body, read) }
	if !x.to.gateway {
		return post()
	}
	var err error
	if x.unsettled() {
		for err = errStillWriting; errors.Is(err, errStillWriting); {
			heard()
			// The gateway holds each of these open for a while.
			err = send(ctx, x.http, x.to, api, x.answerAddress(), nil, read)
		}
		if gatewayCode(err) == gateway.CodeNotFound {
			// It never arrived. Should it still, the gateway knows the repeat by its ID.
			err = post()
		}
	} else {
		x.to.request = rand.Text()
		err = post()
	}
	if refusal, ok := errors.AsType[*serverError](err); err == nil || ok && refusal.settles() {
		x.to.request = ""
	}
	return err
}

func (x *exchange) unsettled() bool { return x.to.request != "" }

func (x *exchange) answerAddress() *url.URL {
	return x.to.at(settings.ChatCompletions, gateway.AnswersPath+x.to.request)
}

// settles is false of an error that may come from a proxy on the way, or that leaves the request's fate open.
func (e *serverError) settles() bool {
	return e.own.Code != gateway.CodeUnavailable && (e.status < http.StatusInternalServerError && e.status != http.StatusRequestTimeout || !e.anonymous)
}

// abandon tells the gateway to stop an answer that nobody will fetch, as it would otherwise write it to the end.
func (x *exchange) abandon() {
	if !x.unsettled() {
		return
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), stopTime)
		defer cancel()
		request, _ := http.NewRequestWithContext(ctx, http.MethodDelete, x.answerAddress().String(), nil) // the address has been used
		x.to.authorizeAsOpenAI(request.Header)
		if response, err := x.http.Do(request); err == nil {
			response.Body.Close()
		}
	}()
}

func gatewayCode(err error) string {
	if refusal, ok := errors.AsType[*serverError](err); ok {
		return refusal.own.Code
	}
	return ""
}

// explainGateway shows the gateway's own words, which know its limits and whom to ask.
func explainGateway(refusal *serverError) fault {
	found := problem(refusal.own.Code, i18n.T(refusal.own.Message, refusal.own.MessageZh))
	switch found.Code {
	case gateway.CodeRateLimit:
		return transient(refusal, found, briefLimited)
	case gateway.CodeAnswerLost:
		return fault{found, briefCut}
	case gateway.CodeUpstream, gateway.CodeUnavailable:
		return fault{found, briefServerError}
	}
	found.InSettings = found.Code == gateway.CodeBadToken
	return fault{Problem: found}
}
