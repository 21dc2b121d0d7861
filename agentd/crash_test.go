//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"outrigger/agentd/client"
	"outrigger/agentd/trash"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

// page is a version of a file, in which any tear shows.
func page(label string) string { return strings.Repeat(label+"\n", 2000) }

func labelOf(t *testing.T, path string) string {
	content := string(Must(os.ReadFile(path)))
	label, _, _ := strings.Cut(content, "\n")
	if content != page(label) {
		t.Fatalf("%s is torn: %d bytes", path, len(content))
	}
	return label
}

func TestKilledDuringWrites(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	workspace := filepath.Join(u.data, "workspace")
	var browser client.Client
	changes := map[string]func(label string) error{
		"written": func(label string) error {
			_, err := client.Call(t.Context(), browser, daemon.Write, daemon.WriteRequest{Path: "written", Content: page(label)})
			return err
		},
		"uploaded": func(label string) error {
			reply, err := browser.Send(t.Context(), "POST", daemon.UploadStream.Path+"?path=uploaded", strings.NewReader(page(label)))
			if err == nil {
				reply.Close()
			}
			return err
		},
	}
	var confirmed sync.Map
	for name := range changes {
		Put(t, filepath.Join(workspace, name), page(name))
		confirmed.Store(name, true)
	}

	random, midWrite := rand.New(rand.NewPCG(6, 6)), 0
	for round := range 100 {
		process, listening := u.foreground()
		if browser.URL = listening(); round == 0 {
			browser = u.pair(browser.URL)
		}
		var writers sync.WaitGroup
		progress := make(chan struct{}, 1000)
		for name, change := range changes {
			writers.Go(func() {
				for n := 0; ; n++ {
					label := fmt.Sprint(name, "-", round, "-", n)
					err := change(label)
					progress <- struct{}{}
					if err != nil {
						return
					}
					confirmed.Store(label, true)
				}
			})
		}
		doomed := fmt.Sprint("deleted-", round)
		Put(t, filepath.Join(workspace, doomed), page(doomed))
		confirmed.Store(doomed, true)
		<-progress
		writers.Go(func() { _, _ = client.Call(t.Context(), browser, daemon.Delete, daemon.PathRequest{Path: doomed}) })
		time.Sleep(time.Duration(random.IntN(4000)) * time.Microsecond)
		_ = process.Process.Kill()
		_ = process.Wait()
		writers.Wait()

		for name := range changes {
			labelOf(t, filepath.Join(workspace, name))
		}
		if len(Must(filepath.Glob(filepath.Join(workspace, ".*")))) > 0 {
			midWrite++
		}
	}
	if t.Logf("%d of 100 kills left a write unfinished", midWrite); midWrite == 0 {
		t.Error("no kill hit a write")
	}

	u.run("start -b --port 0")
	for _, file := range Must(os.ReadDir(workspace)) {
		if strings.HasPrefix(file.Name(), ".") {
			t.Fatalf("%s was left behind", file.Name())
		}
		confirmed.Delete(labelOf(t, filepath.Join(workspace, file.Name())))
	}
	bin := Must(trash.Open(u.data))
	defer bin.Close()
	for _, entry := range Must(bin.List()) {
		confirmed.Delete(labelOf(t, filepath.Join(u.data, "trash", bin.Content(entry.ID).Name)))
	}
	for label := range confirmed.Range {
		t.Errorf("%s is neither in place nor in the trash", label)
	}
}

func TestKilledDuringACommand(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	process, listening := u.foreground()
	browser := u.pair(listening())
	// Each of these holds the pipe open, so its end is the end of them all. With job control each has a group of its own.
	pipe := filepath.Join(u.data, "workspace", "alive")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	command := `exec >alive; set -m; sleep 60 & (sleep 60 &); (trap '' TERM; echo started; sleep 60) & sleep 60`
	Must(client.Call(t.Context(), browser, daemon.Run, daemon.Exec{Command: command, Force: true}))
	alive := Must(os.Open(pipe))
	defer alive.Close()
	output := bufio.NewReader(alive)
	Must(output.ReadString('\n'))

	_ = process.Process.Kill()
	_ = process.Wait()
	ended := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, output)
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(30 * time.Second):
		t.Error("the command outlived agentd")
	}
}
