package servertest

import (
	"errors"
	"testing"

	"outrigger/agentd/client"
	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

// Succeeds calls a route that must work.
func Succeeds[Request, Reply any](t testing.TB, c client.Client, route daemon.Route[Request, Reply], request Request) Reply {
	t.Helper()
	reply, err := client.Call(t.Context(), c, route, request)
	if err != nil {
		t.Fatalf("%s %+v: %v", route.Path, request, err)
	}
	return reply
}

// Fails calls a route that must fail with code, and returns the message.
func Fails[Request, Reply any](t testing.TB, c client.Client, route daemon.Route[Request, Reply], request Request, code string) string {
	t.Helper()
	_, err := client.Call(t.Context(), c, route, request)
	if problem, ok := errors.AsType[*i18n.Problem](err); !ok || problem.Code != code {
		t.Fatalf("%s %.200v: got %v (%+v), want %s", route.Path, request, err, problem, code)
	}
	return err.Error()
}
