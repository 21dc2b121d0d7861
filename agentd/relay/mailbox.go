package relay

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"outrigger/agentd/atomicfile"
	"outrigger/shared/daemon"
	"outrigger/shared/textfile"
)

const (
	messagesFile = "messages.jsonl"
	signalFile   = "signal"
	repliesFile  = "replies.jsonl"
	placeFile    = "sent.json"
	placeFormat  = 1
	// markBytes is how much of what was sent is compared, to tell a file that was replaced from one that grew.
	markBytes = 4096
	// maxLineBytes leaves room in a frame for an ID.
	maxLineBytes = daemon.MaxJSONBytes / 2
)

// place is how far the replies have been sent.
type place struct {
	Version int `json:"version"`
	// Series is new whenever the file is.
	Series string `json:"series"`
	Offset int64  `json:"offset"`
	Mark   uint32 `json:"mark"`
}

// deliver appends a message to the mailbox, if there is one.
func (r *Relay) deliver(message []byte) error {
	if !r.Mailbox {
		return nil
	}
	r.writing.Lock()
	defer r.writing.Unlock()
	file, err := os.OpenFile(filepath.Join(r.Dir, messagesFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(bytes.TrimSpace(message), '\n'))
	now := time.Now().Format(time.RFC3339Nano) + "\n"
	return errors.Join(err, file.Close(), os.WriteFile(filepath.Join(r.Dir, signalFile), []byte(now), 0o600))
}

// sendReplies follows the file of replies until ctx ends.
func (r *Relay) sendReplies(ctx context.Context) error {
	at := place{Version: placeFormat}
	err := atomicfile.ReadJSON(filepath.Join(r.Dir, placeFile), placeFormat, &at)
	for (err == nil || errors.Is(err, fs.ErrNotExist)) && pause(ctx, poll) {
		if err = r.sendNewLines(ctx, &at); errors.Is(err, fs.ErrNotExist) && at.Offset > 0 {
			at.Series = ""
		}
	}
	return err
}

func markOf(file *os.File, offset int64) (mark uint32, reached bool) {
	if offset < 0 {
		return 0, false
	}
	sent := make([]byte, min(offset, markBytes))
	_, err := file.ReadAt(sent, offset-int64(len(sent)))
	return crc32.ChecksumIEEE(sent), err == nil
}

func (r *Relay) sendNewLines(ctx context.Context, at *place) error {
	file, err := os.Open(filepath.Join(r.Dir, repliesFile))
	if err != nil {
		return err
	}
	defer file.Close()
	save := func() error { return atomicfile.WriteJSON(filepath.Join(r.Dir, placeFile), at) }
	if mark, reached := markOf(file, at.Offset); at.Series == "" || !reached || mark != at.Mark {
		*at = place{Version: placeFormat, Series: rand.Text()}
		if err := save(); err != nil {
			return err
		}
	}
	lines := bufio.NewReader(io.NewSectionReader(file, at.Offset, 1<<62))
	for {
		text, length, err := readLine(lines)
		// A line with no end yet is still being written.
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		// Taken now, as the file may be replaced while the line waits for a connection.
		mark, _ := markOf(file, at.Offset+length)
		pass := func() error {
			at.Offset, at.Mark = at.Offset+length, mark
			return save()
		}
		if err := r.sendLine(ctx, fmt.Sprintf("%s/%d", at.Series, at.Offset), text, pass); err != nil {
			return err
		}
	}
}

// readLine keeps no more of a line than shows that it is too long.
func readLine(lines *bufio.Reader) (text []byte, length int64, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		part, err = lines.ReadSlice('\n')
		if length += int64(len(part)); len(text) <= maxLineBytes {
			text = append(text, part...)
		}
	}
	return text, length, err
}

// sendLine calls pass once the line is not to be sent again.
func (r *Relay) sendLine(ctx context.Context, key string, text []byte, pass func() error) (err error) {
	// UTF-16 is refused, not decoded: only the file's first line would have the mark.
	tooLong, isUTF8 := len(text) > maxLineBytes, textfile.IsText(text)
	text = bytes.TrimSpace(textfile.Decode(text))
	switch method := gjson.GetBytes(text, "method").Str; {
	case tooLong:
		err = r.refuse(fmt.Sprintf("is over %d MB", maxLineBytes>>20), "Split it up.")
	case len(text) == 0:
	case !isUTF8:
		err = r.refuse("is not UTF-8", "Empty the file and write it as UTF-8; in Windows PowerShell, use Add-Content -Encoding UTF8.")
	case json.Valid(text) && strings.HasPrefix(method, daemon.Notification) && method != "notifications/cancelled" && !gjson.GetBytes(text, "id").Exists():
		var message struct{ Params json.RawMessage }
		_ = json.Unmarshal(text, &message) // it is an object
		err = r.report(ctx, key, method, message.Params)
	default:
		open := r.openLine(ctx)
		if open == nil {
			return context.Cause(ctx)
		}
		// A call may change something, so it is passed first: a crash can lose it, but never repeat it.
		if err = pass(); err == nil {
			_ = open.Write(ctx, websocket.MessageText, text)
		}
		return err
	}
	if err != nil {
		return err
	}
	return pass()
}

// refuse tells the agent why a line was not sent.
func (r *Relay) refuse(cause, nextStep string) error {
	return r.deliver(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":"A line of %s %s, and was not sent. %s"}}`,
		jsonrpc.CodeInvalidRequest, repliesFile, cause, nextStep))
}
