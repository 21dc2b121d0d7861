package servertest

import (
	"errors"
	"os"
	"path/filepath"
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

// Put writes a file and its folders.
func Put(t testing.TB, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// Holds checks a file on the disk.
func Holds(t testing.TB, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %.200q (%v), want %.200q", path, got, err, want)
	}
}
