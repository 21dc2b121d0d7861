package events

// ByResearch drives a run of deep research.
const ByResearch DriverKind = "research"

// ResearchPhase is what research does next, once its calls have ended.
type ResearchPhase string

// The phases, in their usual order. Those from Searching to Pausing repeat for each topic.
const (
	Planning   ResearchPhase = "planning"
	Confirming ResearchPhase = "confirming"
	Searching  ResearchPhase = "searching"
	Reading    ResearchPhase = "reading"
	Judging    ResearchPhase = "judging"
	Pausing    ResearchPhase = "pausing"
	Comparing  ResearchPhase = "comparing"
	Reporting  ResearchPhase = "reporting"
	Reported   ResearchPhase = "reported"
)

// Values lists the phases.
func (ResearchPhase) Values() []string {
	return []string{
		string(Planning), string(Confirming), string(Searching), string(Reading), string(Judging), string(Pausing),
		string(Comparing), string(Reporting), string(Reported),
	}
}

// Research is the whole state of a research after one move. Each takes the place of the one before.
type Research struct {
	// ID is the event that first recorded it.
	ID       int           `json:"id"`
	Phase    ResearchPhase `json:"phase"`
	Question string        `json:"question"`
	// Directions are what the user has said since, and Heard the last event that was looked at for them.
	Directions []string `json:"directions,omitempty"`
	Heard      int      `json:"heard"`
	// Topics has those that are closed first. The first open one is being worked on.
	Topics []Topic `json:"topics,omitempty"`
	// Calls are those whose results it waits for.
	Calls []string `json:"calls,omitempty"`
	// Queue holds addresses that may be read next, and Tried each one that was, with its source or 0.
	Queue []string       `json:"queue,omitempty"`
	Tried map[string]int `json:"tried,omitempty"`
	// Sources are the numbers of all that it has, and Given of those that came from the user.
	Sources []int         `json:"sources,omitempty"`
	Given   []int         `json:"given,omitempty"`
	Skipped []SkippedPage `json:"skipped,omitempty"`
	// Private are the scopes of the sources that are not public.
	Private []string `json:"private,omitempty"`
	// SearchIP is the address from which the search engine last answered.
	SearchIP string `json:"searchIp,omitempty"`
	// Disagreements are the model's notes on where sources differ, with their citations.
	Disagreements []string `json:"disagreements,omitempty"`
	// Cut is why it went to the report with topics open.
	Cut ResearchCut `json:"cut,omitempty"`
	// Tokens and Millis are what it has used in all its runs.
	Tokens int   `json:"tokens"`
	Millis int64 `json:"millis"`
	// Run is its latest run, before which it had used EarlierTokens and EarlierMillis.
	Run           int   `json:"run,omitempty"`
	EarlierTokens int   `json:"earlierTokens,omitempty"`
	EarlierMillis int64 `json:"earlierMillis,omitempty"`
}

// ResearchCut is a cap, or the user's wish to finish.
type ResearchCut string

// The reasons to end early.
const (
	CutByPages  ResearchCut = "pages"
	CutByTime   ResearchCut = "time"
	CutByTokens ResearchCut = "tokens"
	CutByUser   ResearchCut = "user"
)

// Values lists the reasons.
func (ResearchCut) Values() []string {
	return []string{string(CutByPages), string(CutByTime), string(CutByTokens), string(CutByUser)}
}

// Topic is one sub-question.
type Topic struct {
	Question string `json:"question"`
	// Query is the next or latest search. Carries are the private scopes that the model had seen when it wrote it.
	Query   string   `json:"query"`
	Carries []string `json:"carries,omitempty"`
	// Rounds counts how often it was judged, and Judged how many sources it had the last time.
	Rounds  int   `json:"rounds,omitempty"`
	Judged  int   `json:"judged,omitempty"`
	Sources []int `json:"sources,omitempty"`
	// Finding is the judge's summary, and Answered its verdict.
	Finding  string `json:"finding,omitempty"`
	Answered bool   `json:"answered,omitempty"`
	Closed   bool   `json:"closed,omitempty"`
}

// SkipReason is why a page is no source.
type SkipReason string

// A page that NeedsScript or is on a PrivateNetwork was not allowed, or did not load.
const (
	DeadLink       SkipReason = "dead"
	LoginWall      SkipReason = "login"
	Captcha        SkipReason = "captcha"
	Duplicate      SkipReason = "duplicate"
	Unreadable     SkipReason = "unreadable"
	NeedsScript    SkipReason = "script"
	PrivateNetwork SkipReason = "private"
	NotAllowed     SkipReason = "refused"
)

// Values lists the reasons.
func (SkipReason) Values() []string {
	return []string{
		string(DeadLink), string(LoginWall), string(Captcha), string(Duplicate), string(Unreadable), string(NeedsScript),
		string(PrivateNetwork), string(NotAllowed),
	}
}

// SkippedPage is a page or a search that gave nothing.
type SkippedPage struct {
	URL    string     `json:"url"`
	Reason SkipReason `json:"reason"`
}

// Gathered is what a call brought to a research.
type Gathered struct {
	// Sources are numbers, and Private their scope unless they are public.
	Sources []int  `json:"sources,omitempty"`
	Private string `json:"private,omitempty"`
	// Links are a search's results, and IP the address that they came from.
	Links []string   `json:"links,omitempty"`
	IP    string     `json:"ip,omitempty"`
	Skip  SkipReason `json:"skip,omitempty"`
}
