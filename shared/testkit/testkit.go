// Package testkit holds the helpers that the tests of more than one program use.
package testkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// Must returns the value of a step that a test does not expect to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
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
