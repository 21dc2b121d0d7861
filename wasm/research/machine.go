// Package research is the state machine of deep research. Each move turns one events.Research into the next, from the
// journal alone, and asks for at most one thing: a request to the model, or calls for the gate.
//
//	planning → confirming → searching → reading → judging → pausing → comparing → reporting → reported
//	                            ↑          ↑─────────┤         │
//	                            └────────────────────┴─────────┘
package research

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
)

const (
	// pagesAtOnce are read side by side, and then judged.
	pagesAtOnce = 4
	// maxRounds is how often one topic is judged.
	maxRounds = 3
	// keptPages are left for each later topic when one asks for more.
	keptPages = 2
	// gatherPercent of the tokens may go before the comparison and the report.
	gatherPercent = 60
)

var problemSearch = &i18n.Problem{Code: "search_failed", InSettings: true, Message: i18n.T(
	"The search engine did not answer, or asked for a CAPTCHA. Open it in a tab to check, or choose another in settings. Then resume.",
	"搜索引擎没有响应，或要求输入验证码。请在标签页中打开它检查，或在设置中改用其他引擎，然后继续。")}

// Machine makes one move.
type Machine struct {
	events.Research
	Chat    *chat.State
	Options settings.ResearchOptions
	// HasKnowledge reports whether there is a knowledge base to search.
	HasKnowledge func() bool
	// Room is the most tokens that a request may hold.
	Room int
	// RunEnding means that the run's own limits leave only enough for the report.
	RunEnding events.ResearchCut
	// Ask makes a request to the model.
	Ask func(Prompt) (string, error)
	// Wanted are the calls that the move asks for.
	Wanted []events.Call
}

// Begin returns the state of a research that is about to be recorded as the event numbered id.
func Begin(id int, question string, before int) *events.Research {
	return &events.Research{ID: id, Phase: events.Planning, Question: question, Heard: before}
}

// Copy returns a state that can be changed without touching the journal's.
func Copy(state *events.Research) events.Research {
	next := *state
	next.Topics, next.Tried = slices.Clone(state.Topics), map[string]int{}
	maps.Copy(next.Tried, state.Tried)
	// The other lists are only appended to, or replaced.
	return next
}

// Count brings Tokens and Millis up to date. A run's own figures start again when it is resumed.
func (m *Machine) Count(now time.Time) {
	run := m.Chat.Run
	if m.Run != run.Seq {
		m.Run, m.EarlierTokens, m.EarlierMillis = run.Seq, m.Tokens, m.Millis
	}
	m.Tokens, m.Millis = m.EarlierTokens+run.Usage.Input+run.Usage.Output, m.EarlierMillis+run.Worked(now.UnixMilli()).Milliseconds()
}

// Due reports whether nothing but the phase's own work is left: no result to take in, and no word from the user.
func (m *Machine) Due() bool { return len(m.Calls) == 0 && len(m.unheard()) == 0 }

// Move does the next thing short of the report. With an error the state is still to be recorded: a resume goes on from it.
func (m *Machine) Move() error {
	if len(m.Calls) > 0 {
		return m.collect()
	}
	if !m.Due() {
		m.hear()
		return nil
	}
	switch m.Phase {
	case events.Planning:
		return m.plan()
	case events.Confirming, events.Pausing:
		m.pause()
	case events.Searching:
		return m.search()
	case events.Reading:
		m.read()
	case events.Judging:
		return m.judge()
	case events.Comparing:
		return m.compare()
	}
	return nil
}

func (m *Machine) want(tool string, args catalog.Args) {
	encoded, _ := json.Marshal(args) // text and booleans
	m.Wanted = append(m.Wanted, events.Call{Tool: tool, Args: string(encoded)})
}

// Current returns the index of the first open topic, or with none, their number.
func Current(topics []events.Topic) int {
	if at := slices.IndexFunc(topics, func(topic events.Topic) bool { return !topic.Closed }); at >= 0 {
		return at
	}
	return len(topics)
}

func (m *Machine) topic() *events.Topic { return &m.Topics[Current(m.Topics)] }

func (m *Machine) openTopics() int { return len(m.Topics) - Current(m.Topics) }

func (m *Machine) pagesLeft() int { return max(m.Options.Pages-len(m.Tried), 0) }

// spent returns the cap on time or tokens that has been reached, if any.
func (m *Machine) spent() events.ResearchCut {
	switch {
	case time.Duration(m.Millis)*time.Millisecond >= time.Duration(m.Options.Minutes)*time.Minute:
		return events.CutByTime
	case m.Tokens >= m.Options.Tokens*gatherPercent/100:
		return events.CutByTokens
	default:
		return m.RunEnding
	}
}

// capped is spent, and the cap on pages too.
func (m *Machine) capped() events.ResearchCut {
	if m.pagesLeft() == 0 && m.Options.Engine != settings.NoSearch {
		return events.CutByPages
	}
	return m.spent()
}

// wrapUp goes on to the report.
func (m *Machine) wrapUp(why events.ResearchCut) {
	if m.Phase, m.Cut = events.Comparing, why; m.openTopics() == 0 {
		m.Cut = ""
	}
}

func (m *Machine) plan() error {
	if len(m.Queue) > 0 && m.pagesLeft() > 0 {
		m.fetch(m.pagesLeft())
		return nil
	}
	if why := m.capped(); why != "" && len(m.Topics) > 0 {
		m.wrapUp(why)
		return nil
	}
	prompt, seen := m.planPrompt()
	reply, err := m.Ask(prompt)
	if err != nil {
		return err
	}
	planned, readable := readPlan(reply, seen)
	if len(planned) == 0 && (!readable || len(m.Topics) == 0) {
		latest := append([]string{m.Question}, m.Directions...)
		planned = []events.Topic{usersTopic(latest[len(latest)-1])}
	}
	m.replaceOpen(planned)
	if m.Phase = events.Confirming; m.openTopics() == 0 {
		m.wrapUp("")
	}
	return nil
}

func (m *Machine) pause() {
	switch why := m.capped(); {
	case why != "":
		m.wrapUp(why)
	case m.Options.Unattended:
		m.Phase = events.Searching
	default:
		m.want(catalog.SteerResearch, catalog.Args{})
	}
}

func (m *Machine) search() error {
	if why := m.capped(); why != "" || m.openTopics() == 0 {
		m.wrapUp(why)
		return nil
	}
	query := m.topic().Query
	if m.Options.Engine != settings.NoSearch {
		address, err := SearchURL(m.Options, query)
		if err != nil {
			return err
		}
		m.want(catalog.SearchWeb, catalog.Args{"url": address, "query": query, "json": m.Options.Engine == settings.Searxng})
	}
	if m.HasKnowledge() {
		m.want(catalog.SearchKnowledge, catalog.Args{"query": query})
	}
	m.Phase, m.Queue = events.Reading, nil
	return nil
}

func (m *Machine) read() {
	if m.spent() == "" {
		share := (m.pagesLeft() + m.openTopics() - 1) / m.openTopics()
		m.fetch(min(pagesAtOnce, share))
	}
	m.Phase = events.Judging
}

// fetch asks for the first pages of the queue. One that was read for another topic serves this one as it is.
func (m *Machine) fetch(pages int) {
	for ; len(m.Queue) > 0 && len(m.Wanted) < pages; m.Queue = m.Queue[1:] {
		address := m.Queue[0]
		if source, tried := m.Tried[Canonical(address)]; !tried {
			m.Tried[Canonical(address)] = 0
			m.want(catalog.ReadSource, catalog.Args{"url": address})
		} else if source > 0 {
			m.add(source)
		}
	}
}

func (m *Machine) judge() error {
	if why := m.spent(); why != "" {
		m.wrapUp(why)
		return nil
	}
	topic := m.topic()
	mayReadMore := m.pagesLeft() > keptPages*(m.openTopics()-1)
	// Pages that all came to nothing are not worth a request.
	if len(topic.Sources) == topic.Judged && len(m.Queue) > 0 && mayReadMore {
		m.Phase = events.Reading
		return nil
	}
	reply, err := m.Ask(m.judgePrompt(topic))
	if err != nil {
		return err
	}
	query := readVerdict(reply, topic)
	topic.Rounds, topic.Judged = topic.Rounds+1, len(topic.Sources)
	switch goesOn := !topic.Answered && topic.Rounds < maxRounds && mayReadMore; {
	case goesOn && query != "" && query != topic.Query && (m.Options.Engine != settings.NoSearch || m.HasKnowledge()):
		topic.Query, topic.Carries, m.Phase = query, union(topic.Carries, m.Private...), events.Searching
	case goesOn && len(m.Queue) > 0:
		m.Phase = events.Reading
	default:
		topic.Closed, m.Phase, m.Queue = true, events.Pausing, nil
	}
	return nil
}

func (m *Machine) compare() error {
	if m.Disagreements = nil; len(m.Sources) > 1 && m.Tokens < m.Options.Tokens {
		reply, err := m.Ask(m.comparePrompt())
		if err != nil {
			return err
		}
		m.Disagreements = readDisagreements(reply)
	}
	m.Phase = events.Reporting
	return nil
}

// union returns a new list, so that the journal's own is never written to.
func union[T comparable](list []T, more ...T) []T {
	list = slices.Clone(list)
	for _, each := range more {
		if !slices.Contains(list, each) {
			list = append(list, each)
		}
	}
	return list
}
