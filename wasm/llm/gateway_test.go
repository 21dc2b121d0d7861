package llm

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"outrigger/shared/gateway"
	"outrigger/shared/settings"
)

func newGatewayRig(t *testing.T, answers ...http.HandlerFunc) *rig {
	r := newRig(t, settings.ChatCompletions, answers...)
	r.endpoint.Provider.APIKey = "otg_ana_b_SECRET"
	return r
}

func gatewayFailure(code string) string {
	return string(marshal(object{"error": gateway.Failure{Type: gateway.FailureType, Code: code, Message: "Why: " + code, MessageZh: "原因"}}))
}

func gatewayRefuses(status int, code string) http.HandlerFunc {
	return answer(status, gatewayFailure(code), gateway.HeaderRequest, "id", "Retry-After", "7")
}

// story gives each request's method, and a letter for its request ID.
func (r *rig) story() string {
	var told []string
	letters := map[string]string{}
	for _, request := range r.requests() {
		id := request.Header.Get(gateway.HeaderRequest)
		if request.Method != http.MethodPost {
			id = strings.TrimPrefix(request.URL.Path, "/v1/answers/")
		}
		if letters[id] == "" {
			letters[id] = string(rune('a' + len(letters)))
		}
		told = append(told, request.Method+" "+letters[id])
	}
	return strings.Join(told, ", ")
}

func TestOnlyAGatewayIsToldOfUserChatAndPage(t *testing.T) {
	ctx := From(t.Context(), "chat-1", "https://me:pw@wiki.test/休假?session=secret#top")
	for want, r := range map[string]*rig{
		"ana_b chat-1 https://wiki.test/%E4%BC%91%E5%81%87": newGatewayRig(t, says(t, settings.ChatCompletions)),
		"  ": newRig(t, settings.ChatCompletions, says(t, settings.ChatCompletions)),
	} {
		if _, err := r.Complete(ctx, hello(), nil); err != nil {
			t.Fatal(err)
		}
		header := r.last().Header
		equal(t, "headers", header.Get(gateway.HeaderUser)+" "+header.Get(gateway.HeaderChat)+" "+header.Get(gateway.HeaderPage), want)
	}
}

func TestAGatewayIsAskedForASecondGenerationOnlyWhenTheFirstIsKnownToHaveFailed(t *testing.T) {
	cut, whole, running := streams(chatText("All ")), says(t, settings.ChatCompletions), answer(http.StatusAccepted, `{"status":"running"}`)
	for want, answers := range map[string][]http.HandlerFunc{
		"POST a, GET a, GET a, GET a, GET a": {cut, running, running, cut, whole},
		"POST a, GET a, GET a":               {answer(504, "<html>Timeout"), gatewayRefuses(503, gateway.CodeUnavailable), whole},
		"POST a, GET a, POST a":              {answer(502, "<html>No replica"), gatewayRefuses(404, gateway.CodeNotFound), whole},
		"POST a, GET a, POST b":              {cut, gatewayRefuses(410, gateway.CodeAnswerLost), whole},
		"POST a, POST b, POST c":             {gatewayRefuses(429, gateway.CodeRateLimit), streams(chatText("A") + "data: " + gatewayFailure(gateway.CodeUpstream) + "\n\n"), whole},
	} {
		r, shown := newGatewayRig(t, answers...), &screen{}
		reply, err := r.Complete(t.Context(), hello(), shown)
		equal(t, "error", err, nil)
		equal(t, "text", reply.Text+shown.text, "All done.All done.")
		equal(t, "requests", r.story(), want)
	}
}

func TestAGatewaysRefusalIsShownInItsOwnWordsAndNotRetried(t *testing.T) {
	for code, refusal := range map[string]http.HandlerFunc{
		gateway.CodeBlocked:    streams(chatText("It is ") + "data: " + gatewayFailure(gateway.CodeBlocked) + "\n\n"),
		gateway.CodeDailyLimit: gatewayRefuses(429, gateway.CodeDailyLimit),
		gateway.CodeBadToken:   gatewayRefuses(401, gateway.CodeBadToken),
	} {
		r, shown := newGatewayRig(t, refusal), &screen{}
		_, err := r.Complete(t.Context(), hello(), shown)
		equal(t, "message", problemOf(t, err).Error()+problemOf(t, err).Message.Zh, "Why: "+code+"原因")
		equal(t, "left on screen", shown.text, "")
		equal(t, "requests", r.story(), "POST a")
	}
}

func TestStopReachesTheGateway(t *testing.T) {
	stopped := make(chan struct{})
	r := newGatewayRig(t, hangs(chatText("All ")), func(http.ResponseWriter, *http.Request) { close(stopped) })
	ctx, stop := context.WithCancel(t.Context())
	_, err := r.Complete(ctx, hello(), &screen{onText: stop})
	equal(t, "error", err, context.Canceled)
	<-stopped
	equal(t, "requests", r.story(), "POST a, DELETE a")
}
