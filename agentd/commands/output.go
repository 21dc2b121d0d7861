package commands

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"outrigger/shared/broadcast"
	"outrigger/shared/daemon"
)

const (
	// keptBytes of a stream's start are kept, and as many of its end.
	keptBytes = 64 << 10
	// chunkCost counts for a chunk beside its text, so that output of a byte at a time is bounded too.
	chunkCost = 16
)

// chunk is one read from a stream, at an offset in it. Seq orders the chunks of both streams.
type chunk struct {
	seq, offset  int
	stream, text string
}

// kept is the start and the end of a stream.
type kept struct {
	head, tail                 []chunk
	headCost, tailCost, length int
}

// output is what a command has written, in bounded memory.
type output struct {
	mu      sync.Mutex
	streams map[string]*kept
	count   int
	grew    broadcast.Signal
}

func newOutput() *output {
	return &output{streams: map[string]*kept{daemon.FrameStdout: {}, daemon.FrameStderr: {}}}
}

func (o *output) read(stream string, pipe io.Reader) {
	// The decoder never parts a character, and its chunks are smaller than this buffer.
	decoded, buffer := unicode.UTF8.NewDecoder().Reader(pipe), make([]byte, 32<<10)
	for {
		n, err := decoded.Read(buffer)
		if n > 0 {
			o.add(stream, string(buffer[:n]))
		}
		if err != nil {
			return
		}
	}
}

func (o *output) add(stream, text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	k := o.streams[stream]
	next := chunk{o.count, k.length, stream, text}
	o.count, k.length = o.count+1, k.length+len(text)
	if k.headCost < keptBytes {
		k.head, k.headCost = append(k.head, next), k.headCost+len(text)+chunkCost
	} else {
		k.tail, k.tailCost = append(k.tail, next), k.tailCost+len(text)+chunkCost
	}
	for ; k.tailCost > keptBytes; k.tail = k.tail[1:] {
		k.tailCost -= len(k.tail[0].text) + chunkCost
	}
	o.grew.Raise()
}

// cursor is how far a reader has come in each stream.
type cursor map[string]int

// after returns the frames that a reader has yet to see, and a channel that is closed when there are more.
func (o *output) after(seen cursor) (frames []daemon.ExecFrame, more <-chan struct{}) {
	o.mu.Lock()
	defer o.mu.Unlock()
	var chunks []chunk
	for _, k := range o.streams {
		chunks = slices.Concat(chunks, k.head, k.tail)
	}
	slices.SortFunc(chunks, func(a, b chunk) int { return cmp.Compare(a.seq, b.seq) })
	for _, c := range chunks {
		missed := c.offset - seen[c.stream]
		if missed < 0 {
			continue
		}
		if missed > 0 {
			frames = append(frames, daemon.ExecFrame{Type: c.stream + daemon.FrameTruncated, Message: fmt.Sprintf("\n[… %d bytes left out …]\n", missed)})
		}
		if last := len(frames) - 1; last >= 0 && frames[last].Type == c.stream {
			frames[last].Data += c.text
		} else {
			frames = append(frames, daemon.ExecFrame{Type: c.stream, Data: c.text})
		}
		seen[c.stream] = c.offset + len(c.text)
	}
	return frames, o.grew.Next()
}

func (o *output) text(stream string) string {
	var text strings.Builder
	frames, _ := o.after(cursor{})
	for _, frame := range frames {
		if strings.HasPrefix(frame.Type, stream) {
			text.WriteString(frame.Data + frame.Message)
		}
	}
	return text.String()
}
