package daemon

import (
	"strings"
	"sync"

	"outrigger/shared/lazy"
)

// Of a long output the end matters most: that is where a build says what failed.
const (
	headBytes = 8 << 10
	tailBytes = 16 << 10
	leftOut   = "\n[… output left out …]\n"
)

// escapes matches the colours, cursor moves and titles that some programs print even to a dumb terminal.
var escapes = lazy.Regexp(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\))`)

// output keeps the start and the end of what a command prints.
type output struct {
	mu         sync.Mutex
	head, tail []byte
	cut        bool
}

func (o *output) add(text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	room := min(headBytes-len(o.head), len(text))
	o.head, o.tail = append(o.head, text[:room]...), append(o.tail, text[room:]...)
	if extra := len(o.tail) - tailBytes; extra > 0 {
		o.tail, o.cut = o.tail[extra:], true
	}
}

// text returns the output as a terminal would have left it, and whether its middle is missing.
func (o *output) text() (text string, cut bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.cut {
		return plain(string(o.head) + string(o.tail)), false
	}
	return plain(string(o.head)) + leftOut + plain(string(o.tail)), true
}

func plain(printed string) string {
	lines := strings.Split(escapes().ReplaceAllString(strings.ToValidUTF8(printed, ""), ""), "\n")
	for i, line := range lines {
		// A progress bar redraws its line after a carriage return.
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:]
	}
	return strings.Join(lines, "\n")
}
