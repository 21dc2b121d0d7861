package toolbar

import (
	"strings"

	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
)

// marker parts an answer from the follow-ups that come in the same reply.
const marker = "<follow-ups>"

const (
	maxFollowUps     = 3
	maxFollowUpRunes = 120
	// maxTailLines tells follow-ups from the rest of an answer that merely quotes the marker.
	maxTailLines = 6
)

var listDressing = lazy.Regexp(`^\s*([-*•]|\d+[.)])\s+|</follow-ups>`)

// Split parts a whole reply into the answer and the suggested follow-ups.
func Split(reply string) (answer string, followUps []string) {
	answer, tail := reply, ""
	if at := strings.LastIndex(reply, marker); at >= 0 {
		answer, tail = strings.TrimSpace(reply[:at]), reply[at+len(marker):]
	}
	for line := range strings.Lines(tail) {
		if line = chat.Clip(listDressing().ReplaceAllString(line, ""), maxFollowUpRunes); line != "" {
			followUps = append(followUps, line)
		}
	}
	if answer == "" || len(followUps) > maxTailLines {
		return reply, nil
	}
	return answer, followUps[:min(len(followUps), maxFollowUps)]
}

// AnswerOnly passes a streaming reply on up to its follow-ups.
func AnswerOnly(shown llm.Watcher) llm.Watcher { return &answerOnly{Watcher: shown} }

type answerOnly struct {
	llm.Watcher
	// held may be the start of the marker.
	held  string
	ended bool
}

func (a *answerOnly) Text(delta string) {
	if a.ended {
		return
	}
	text, _, ended := strings.Cut(a.held+delta, marker)
	a.held, a.ended = "", ended
	if at := strings.LastIndexByte(text, '<'); !ended && at >= 0 && strings.HasPrefix(marker, text[at:]) {
		text, a.held = text[:at], text[at:]
	}
	a.Watcher.Text(text)
}

func (a *answerOnly) Restart(why i18n.Text) {
	a.held, a.ended = "", false
	a.Watcher.Restart(why)
}
