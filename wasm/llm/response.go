package llm

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/wasm/http"
)

const (
	// maxResponseBytes is about 200,000 streamed tokens.
	maxResponseBytes = 64 << 20
	maxCalls         = 256
)

var (
	errUnreachable = errors.New("no connection")
	errTimeout     = errors.New("timed out")
	errCut         = errors.New("the response ended early")
	errTooLarge    = errors.New("the response is too large")
	errForeign     = errors.New("the response is not of this API")
	errFiltered    = errors.New("the provider withheld the reply")
)

// readReply goes by the first byte, as servers stream or do not whatever they were asked.
func readReply(body io.Reader, isStream bool, parse parser, out *draft) error {
	in := bufio.NewReader(body)
	if lines, ok := parse.(*ollamaParser); ok {
		return lines.read(in)
	}
	first, err := skipSpace(in)
	switch {
	case err != nil:
		return readFailure(err)
	case first != '{':
		return readStream(in, isStream, parse, out)
	}
	whole, err := readJSON(in)
	if err != nil {
		return err
	}
	return parse.whole(whole)
}

func skipSpace(in *bufio.Reader) (rune, error) {
	for {
		r, _, err := in.ReadRune()
		if err != nil {
			return 0, err
		}
		if !strings.ContainsRune(" \t\r\n\uFEFF", r) {
			return r, in.UnreadRune()
		}
	}
}

func readJSON(in io.Reader) (gjson.Result, error) {
	data, err := io.ReadAll(in)
	if err != nil {
		return gjson.Result{}, readFailure(err)
	}
	if !json.Valid(data) {
		if len(data) > 0 && data[0] == '{' {
			return gjson.Result{}, errCut
		}
		return gjson.Result{}, errForeign
	}
	value := gjson.ParseBytes(data)
	return value, errorIn(value)
}

func readFailure(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errTooLarge
	}
	return errCut
}

// readStream feeds server-sent events to parse until the reply is complete.
func readStream(in *bufio.Reader, isStream bool, parse parser, out *draft) error {
	events := eventReader{in: in}
	for !out.closed {
		name, data, err := events.next()
		switch {
		case err == nil:
			isStream = true
		case out.finished:
			// Only the usage can be missing.
			return nil
		case !isStream && errors.Is(err, io.EOF):
			return errForeign
		default:
			return readFailure(err)
		}
		if err := dispatch(name, data, parse, out); err != nil {
			return err
		}
	}
	// A gateway may close a stream in good order although its source broke off.
	if !out.finished && (!out.mayEndUnfinished || out.lastCallIsPartial()) {
		return errCut
	}
	return nil
}

func dispatch(name, data string, parse parser, out *draft) error {
	switch {
	case data == "[DONE]":
		out.closed = true
		return nil
	case name == "error":
		return newServerError(0, data)
	case !strings.HasPrefix(data, "{"):
		return nil
	}
	event := gjson.Parse(data)
	if err := errorIn(event); err != nil {
		return err
	}
	return parse.event(event)
}

// eventReader splits a stream into server-sent events. Data that starts with "{" is valid JSON.
type eventReader struct{ in *bufio.Reader }

func (r eventReader) next() (name, data string, err error) {
	var lines []string
	for {
		line, err := r.in.ReadString('\n')
		field, value, _ := strings.Cut(strings.TrimRight(line, "\r\n"), ":")
		value = strings.TrimSpace(value)
		switch {
		case field == "event":
			name = value
		case field == "error":
			return field, value, nil
		case field == "data" && lines == nil && (value == "[DONE]" || json.Valid([]byte(value))):
			// Not every server leaves a blank line after an event.
			return name, value, nil
		case field == "data":
			lines = append(lines, value)
		case err == nil && lines != nil && strings.TrimSpace(line) == "":
			data = strings.Join(lines, "\n")
			if strings.HasPrefix(data, "{") && !json.Valid([]byte(data)) {
				return "", "", errCut
			}
			return name, data, nil
		}
		if err != nil {
			return "", "", err
		}
	}
}
