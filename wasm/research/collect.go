package research

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

const (
	topicRunes = 500
	queryRunes = 200
)

// collect takes in the results of the last move's calls. Those that a stop cut off are asked for again.
func (m *Machine) collect() (err error) {
	calls := m.Calls
	m.Calls = nil
	for _, id := range calls {
		call := m.Chat.Calls[id]
		switch {
		case call.Result.Outcome == events.Skipped:
			m.Wanted = append(m.Wanted, events.Call{Tool: call.Tool, Args: call.Args})
		case call.Tool == catalog.SteerResearch:
			m.steer(call.Approval)
		default:
			m.take(call)
		}
	}
	// A knowledge passage needs only a word in common, so it does not make up for the web.
	hasRead := len(m.Given) > 0 || slices.ContainsFunc(slices.Collect(maps.Values(m.Tried)), func(source int) bool { return source > 0 })
	for _, id := range calls {
		if call := m.Chat.Calls[id]; call.Tool == catalog.SearchWeb && call.Result.Outcome == events.Failed && !hasRead {
			m.Phase, m.Wanted, err = events.Searching, nil, problemSearch
		}
	}
	return err
}

func (m *Machine) take(call *chat.Call) {
	gathered, address := *cmp.Or(call.Result.Gathered, &events.Gathered{}), gjson.Get(call.Args, "url").String()
	for _, source := range gathered.Sources {
		if m.add(source); call.Tool == catalog.ReadSource {
			m.Tried[Canonical(address)] = source
		}
	}
	if gathered.Private != "" {
		m.Private = union(m.Private, gathered.Private)
	}
	if call.Tool == catalog.SearchWeb {
		m.Queue, m.SearchIP = gathered.Links, cmp.Or(gathered.IP, m.SearchIP)
	}
	if call.Result.Outcome != events.Succeeded && address != "" {
		m.Skipped = union(m.Skipped, events.SkippedPage{URL: address, Reason: cmp.Or(gathered.Skip, reasonOf(call))})
	}
}

// add gives a source to the current topic or, before there is a plan, to all.
func (m *Machine) add(source int) {
	if m.Sources = union(m.Sources, source); m.Phase == events.Planning {
		m.Given = union(m.Given, source)
	} else {
		m.topic().Sources = union(m.topic().Sources, source)
	}
}

// reasonOf says why a call failed that never got to see its page.
func reasonOf(call *chat.Call) events.SkipReason {
	if call.Result.Outcome != events.Refused {
		return events.DeadLink
	}
	if call.Approval == nil || call.Tool != catalog.ReadSource {
		return events.NotAllowed
	}
	for _, c := range catalog.Builtin.Find(catalog.ReadSource).Cases {
		if strings.HasPrefix(call.Approval.Action.Label.En, c.Rule.Label.En) {
			return events.SkipReason(c.Values[0])
		}
	}
	return events.PrivateNetwork
}

// unheard returns the user's messages that the research has not taken in.
func (m *Machine) unheard() (messages []events.Event) {
	for _, event := range m.Chat.Events[m.Heard:] {
		if event.Message != nil && !m.Chat.Rewound(event.Seq) {
			messages = append(messages, event)
		}
	}
	return messages
}

func (m *Machine) hear() {
	if m.Phase != events.Planning {
		m.Phase, m.Queue = events.Planning, nil
	}
	for _, event := range m.unheard() {
		if text := event.Message.Text; event.Seq < m.ID {
			m.Queue = union(m.Queue, addressesIn(text)...)
		} else {
			m.redirect(text)
		}
		for _, read := range event.Message.Reads {
			m.take(m.Chat.Calls[read.ID])
		}
	}
	m.Heard = len(m.Chat.Events)
}

func (m *Machine) redirect(text string) {
	if m.Phase, m.Cut = events.Planning, ""; text != "" {
		m.Directions, m.Queue = union(m.Directions, text), union(m.Queue, addressesIn(text)...)
	}
}

var writtenURL = lazy.Regexp(`(?i)https?://[^\s<>"“”，。；、！？（）【】]+`)

// addressesIn returns the pages that the user's own words name.
func addressesIn(text string) (addresses []string) {
	for _, found := range writtenURL().FindAllString(text, maxLinks) {
		found = strings.TrimRight(found, `.,;:!?'`)
		if !strings.Contains(found, "(") {
			found = strings.TrimRight(found, ").,")
		}
		if address, err := gate.Address(found); err == nil {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// Question is what a research that waits asks the user.
func Question(state *events.Research) *events.Question {
	at := Current(state.Topics)
	question := &events.Question{Text: chat.Clip(state.Question, topicRunes), Recommended: -1, Research: state.Phase}
	if state.Phase == events.Pausing {
		question.Text = state.Topics[at-1].Question
	}
	for _, topic := range state.Topics[at:] {
		question.Options = append(question.Options, topic.Question)
	}
	return question
}

// steer follows the user's answer. With none, the research goes on as planned.
func (m *Machine) steer(asked *chat.Approval) {
	var steering wire.Steering
	if asked != nil && asked.Answer == events.AllowOnce && (json.Unmarshal([]byte(asked.Text), &steering) != nil || steering.Action == "") {
		steering = wire.Steering{Action: wire.Redirect, Text: asked.Text}
	}
	m.Phase = events.Searching
	switch open := slices.Clone(m.Topics[Current(m.Topics):]); {
	case steering.Action == wire.Redirect:
		m.redirect(steering.Text)
	case steering.Action == wire.FinishNow:
		m.wrapUp(events.CutByUser)
	case steering.Action == wire.AddQuestion:
		// It is what the user wants to know now.
		m.replaceOpen(append([]events.Topic{usersTopic(steering.Text)}, open...))
	case steering.Topics != nil:
		var edited []events.Topic
		for _, question := range steering.Topics {
			topic := usersTopic(question)
			if at := slices.IndexFunc(open, func(planned events.Topic) bool { return planned.Question == topic.Question }); at >= 0 {
				topic = open[at]
			}
			edited = append(edited, topic)
		}
		m.replaceOpen(edited)
	}
}

// usersTopic is searched for in the user's own words.
func usersTopic(question string) events.Topic {
	return events.Topic{Question: chat.Clip(question, topicRunes), Query: strings.TrimSuffix(chat.Clip(question, queryRunes), "…")}
}

func (m *Machine) replaceOpen(topics []events.Topic) {
	topics = slices.DeleteFunc(topics, func(topic events.Topic) bool { return topic.Question == "" })
	m.Topics, m.Queue = slices.Concat(m.Topics[:Current(m.Topics)], topics[:min(len(topics), wire.MaxTopics)]), nil
}
