package relay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"outrigger/shared/daemon"
)

// peer stands for agentd: it keeps each frame, and confirms each report.
type peer struct {
	open   *line
	frames chan []byte
}

func newPeer(t testing.TB) *peer {
	p := &peer{open: &line{}, frames: make(chan []byte, 1<<16)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		socket.SetReadLimit(-1)
		for _, frame, err := socket.Read(r.Context()); err == nil; _, frame, err = socket.Read(r.Context()) {
			p.frames <- frame
			if answer, found := p.open.awaited.LoadAndDelete(gjson.GetBytes(frame, "id").Str); found {
				answer.(chan gjson.Result) <- gjson.Result{}
			}
		}
	}))
	socket, _, err := websocket.Dial(context.Background(), server.URL, nil) //nolint:bodyclose // the library does
	if err != nil {
		t.Fatal(err)
	}
	p.open.Conn = socket
	t.Cleanup(func() { _ = socket.CloseNow(); server.Close() })
	return p
}

// follow has a relay read each state of the replies in turn, and returns what it sent and what it told the agent.
func (p *peer) follow(t *testing.T, at place, states ...[]byte) (sent [][]byte, told string) {
	r := &Relay{Dir: t.TempDir(), Mailbox: true, lines: make(chan *line)}
	go func() {
		for {
			select {
			case r.lines <- p.open:
			case <-t.Context().Done():
				return
			}
		}
	}()
	for _, state := range states {
		if err := errors.Join(os.WriteFile(filepath.Join(r.Dir, repliesFile), state, 0o600), r.sendNewLines(t.Context(), &at)); err != nil {
			t.Fatal(err)
		}
	}
	// No line is empty, so this frame shows that all of them have arrived.
	if err := p.open.Write(context.Background(), websocket.MessageText, nil); err != nil {
		t.Fatal(err)
	}
	for frame := <-p.frames; len(frame) > 0; frame = <-p.frames {
		sent = append(sent, frame)
	}
	messages, err := os.ReadFile(filepath.Join(r.Dir, messagesFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return sent, string(messages)
}

// FuzzReplies holds that each whole line is sent or refused once, wherever a write was cut and whatever sent.json said.
func FuzzReplies(f *testing.F) {
	f.Add([]byte("\ufeff{\"method\":\"notifications/agent_message\",\"params\":{\"content\":\"<半>\"}}\r\n\n{\"id\":1,\"method\":\"tools/list\"}\n{"), uint8(20), int64(0))
	f.Add([]byte("\xff\xfe{\x00}\x00\r\x00\n\x00"), uint8(3), int64(-1))
	p := newPeer(f)
	f.Fuzz(func(t *testing.T, replies []byte, cut uint8, offset int64) {
		replies = replies[:min(len(replies), 1<<12)]
		sent, told := p.follow(t, place{Series: "stale", Offset: offset, Mark: 1}, replies[:min(int(cut), len(replies))], replies, replies)
		lines := 0
		for text := range bytes.Lines(replies) {
			if bytes.HasSuffix(text, []byte("\n")) && len(bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff")))) > 0 {
				lines++
			}
		}
		if len(sent)+strings.Count(told, "\n") != lines {
			t.Errorf("of %d lines it sent %q and said %q", lines, sent, told)
		}
		for _, frame := range sent {
			if !utf8.Valid(frame) {
				t.Errorf("a text frame holds %q", frame)
			}
		}
		for message := range strings.Lines(told) {
			if !json.Valid([]byte(message)) {
				t.Errorf("the agent is told %q", message)
			}
		}
	})
}

func TestALineThatCannotBeSentIsNamedAndHoldsNothingUp(t *testing.T) {
	report := func(content string) string {
		return `{"method":"notifications/agent_message","params":{"content":"` + content + "\"}}\n"
	}
	longest := report(strings.Repeat("<", maxLineBytes-len(report(""))))
	sent, told := newPeer(t).follow(t, place{}, []byte(" "+longest+"{\x00}\x00\n"+longest))
	if !strings.Contains(told, "is over 5 MB") || !strings.Contains(told, "is not UTF-8") {
		t.Errorf("the agent is told %.300q", told)
	}
	if len(sent) != 1 || len(sent[0]) > daemon.MaxJSONBytes {
		t.Errorf("%d frames were sent, or one too large for agentd", len(sent))
	}
}
