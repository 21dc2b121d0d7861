package transfer

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/dates"
)

const (
	titleRunes = 200
	// questionMark parts the user's own words from the context that AI Helper put before them.
	questionMark = "[用户问题]"
)

// readHelperChats reads a list of sessions, or of one chat's messages.
func readHelperChats(list gjson.Result, now time.Time, check Check) (Contents, error) {
	sessions := list.Array()
	if list.Get("0.role").Exists() {
		sessions = []gjson.Result{gjson.Parse(`{"messageHistory":` + list.Raw + `}`)}
	}
	var images, others int
	contents, err := readChats(sessions, func(session gjson.Result) (Chat, error) {
		fields := session.Map()
		if history := fields["messageHistory"]; !session.IsObject() || history.Type != gjson.Null && !history.IsArray() {
			return Chat{}, errors.New("has no list of messages")
		}
		w := &helperChat{at: now.UnixMilli()}
		if err := w.convert(fields); err != nil {
			return Chat{}, err
		}
		if w.unclear != nil {
			return Chat{}, i18n.AsProblem(w.unclear)
		}
		if images, others = images+w.images, others+w.others; w.said.Len() == 0 {
			return Chat{}, nil
		}
		return Chat{ID: IDOf(fields["createdAt"].String() + fields["title"].Str + w.said.String()), Events: w.events, Converted: true}, nil
	}, check)
	for _, left := range []struct {
		count int
		what  i18n.Text
	}{
		{images, i18n.T("Images left out: %d.", "未导入的图片：%d 张。")},
		{others, i18n.T("System and tool messages left out: %d.", "未导入的系统和工具消息：%d 条。")},
		{len(sessions) - contents.Count, i18n.T("Empty chats left out: %d.", "未导入的空对话：%d 个。")},
	} {
		if left.count > 0 {
			contents.Notes = append(contents.Notes, left.what.With(left.count))
		}
	}
	return contents, err
}

// helperChat writes one session as a journal.
type helperChat struct {
	events []events.Event
	at     int64
	// said is all that was said, by which a chat is known when it is imported again.
	said           strings.Builder
	images, others int
	// unclear is about the first date that could not be read.
	unclear error
}

// moveTo dates the events that follow, unless the date is empty.
func (w *helperChat) moveTo(date gjson.Result) {
	millis, err := dates.Millis(date)
	w.at, w.unclear = cmp.Or(millis, w.at), cmp.Or(w.unclear, err)
}

func (w *helperChat) add(event events.Event) int {
	event.Seq, event.At = len(w.events)+1, w.at
	w.events = append(w.events, event)
	return event.Seq
}

func (w *helperChat) convert(session map[string]gjson.Result) error {
	messages := session["messageHistory"].Array()
	// A question takes two events and an answer one, and a few more frame them.
	w.events = make([]events.Event, 0, len(messages)*3/2+4)
	w.moveTo(session["createdAt"])
	w.add(events.Event{Created: &events.Created{Format: events.Format}})
	if title := chat.Clip(session["title"].Str, titleRunes); title != "" {
		w.add(events.Event{Titled: &events.Titled{Title: title}})
	}
	if temperature := unquoted(session["temperature"]); temperature.Type == gjson.Number && temperature.Num >= 0 && temperature.Num <= 2 {
		w.add(events.Event{Configured: &settings.ChatOptions{Temperature: &temperature.Num}})
	}
	for i, message := range messages {
		if !message.IsObject() {
			return fmt.Errorf("has a message, number %d, that is not an object", i+1)
		}
		fields := message.Map()
		role := strings.ToLower(cmp.Or(strings.TrimSpace(fields["role"].Str), "user"))
		if role != "user" && role != "assistant" {
			w.others++
			continue
		}
		text := w.textOf(fields["content"])
		w.said.WriteString(role)
		w.said.WriteString(text)
		if role == "user" {
			w.user(text)
		} else {
			w.assistant(text, fields)
		}
	}
	w.add(events.Event{Ended: &events.Ended{Status: events.Done}})
	return nil
}

func (w *helperChat) textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var texts []string
	for _, part := range content.Array() {
		if part.Get("image_url").Exists() {
			w.images++
		} else {
			texts = append(texts, cmp.Or(part.Get("text").Str, part.Str))
		}
	}
	return strings.Join(texts, "\n")
}

func (w *helperChat) user(text string) {
	message := &events.Message{ID: fmt.Sprint("imported-", len(w.events)), Text: text}
	if context, question, marked := strings.Cut(text, questionMark); marked && strings.HasPrefix(strings.TrimSpace(text), "[") {
		message.Text = strings.TrimLeft(question, ":： \r\n")
		// The quote stays in sight, as the question often makes no sense without it.
		if context = strings.TrimSpace(context); context != "" {
			message.Text += "\n\n> " + strings.ReplaceAll(context, "\n", "\n> ")
		}
	}
	w.add(events.Event{Message: message})
	w.add(events.Event{Delivered: &events.Mark{}})
}

var helperOutcomes = map[string]events.Outcome{"success": events.Succeeded, "failed": events.Failed, "cancelled": events.Skipped}

func (w *helperChat) assistant(text string, message map[string]gjson.Result) {
	for _, entry := range message["executionLog"].Array() {
		tool := entry.Get("action.name").Str
		if w.moveTo(entry.Get("timestamp")); entry.Get("nodeType").Str != "tool_exec" || tool == "" {
			continue
		}
		call := events.Call{ID: fmt.Sprint("imported_", len(w.events)), Tool: tool, Args: cmp.Or(entry.Get("action.params|@ugly").Raw, "{}")}
		w.add(events.Event{Reply: &events.Reply{Calls: []events.Call{call}}})
		w.add(events.Event{Result: &events.Result{
			Call: call.ID, Outcome: cmp.Or(helperOutcomes[entry.Get("status").Str], events.Unknown),
			Text: chat.AsData(entry.Get("observation").String()), Millis: entry.Get("duration").Int(),
		}})
	}
	answer := w.add(events.Event{Reply: &events.Reply{Text: text}})
	if score := unquoted(message["reflectionScore"]); score.Type == gjson.Number {
		review := &events.Review{Answer: answer, Verdict: events.Passed, Round: 1, Rounds: 1, Score: score.Num}
		if message["wasRevised"].Bool() {
			review.Round, review.Rounds = 2, 2
		}
		if score.Num < settings.Default().Reflection.PassScore {
			review.Verdict = events.Exhausted
		}
		w.add(events.Event{Reviewed: review})
	}
}
