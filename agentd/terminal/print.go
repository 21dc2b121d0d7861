package terminal

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"outrigger/shared/daemon"
	"outrigger/shared/plainjson"
)

var exitStatuses = map[daemon.RunOutcome]int{
	daemon.RunDone: 0, daemon.RunFailed: 1, daemon.RunBadUsage: 2, daemon.RunUnconfirmed: 3, daemon.RunRefused: 4,
	daemon.RunNoBrowser: 5, daemon.RunInterrupted: 130,
}

// ExitStatus takes an outcome that only a later extension knows for unconfirmed.
func (r Result) ExitStatus() int {
	if status, known := exitStatuses[r.Outcome]; known {
		return status
	}
	return exitStatuses[daemon.RunUnconfirmed]
}

// steering are the characters by which a page's text could command a terminal, or turn a line around.
var steering = regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

func plain(text string) string {
	return steering.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), "\ufffd")
}

// OneLine keeps text from passing for a line of ours, or for another column.
func OneLine(text string) string { return strings.Join(strings.Fields(plain(text)), " ") }

// JSON keeps every character, with those that steer a terminal escaped.
func (r Result) JSON() string {
	r.Files = append([]string{}, r.Files...)
	return steering.ReplaceAllStringFunc(string(plainjson.Of(r)), func(found string) string { return fmt.Sprintf(`\u%04x`, []rune(found)[0]) }) + "\n"
}

// Text is the answer or, with byRow, a line for each row.
func (r Result) Text(byRow bool) string {
	var text strings.Builder
	if answer := strings.TrimRight(plain(r.Answer), "\n"); answer != "" {
		text.WriteString(answer + "\n")
	}
	for _, row := range r.Rows {
		if byRow {
			fmt.Fprintf(&text, "%d\t%s\t%s\n", row.Row, OneLine(string(row.Outcome)), OneLine(row.Reason+" "+row.Output))
		}
	}
	return text.String()
}

// Explain says why a run is not done.
func (r Result) Explain(to io.Writer) {
	if r.Outcome != daemon.RunDone {
		fmt.Fprintln(to, OneLine(fmt.Sprintf("agentd: %s: %s", strings.ReplaceAll(string(r.Outcome), "_", " "), r.Reason)))
	}
}
