// Package settings declares what the user can configure. It is a stored format:
// add fields with a default, and never rename or reuse one.
package settings

import (
	"time"

	"outrigger/shared/i18n"
)

// Version is the format that this build writes.
const Version = 2

// Settings is everything the user configures, stored as one record.
type Settings struct {
	Version   int        `json:"version"`
	Providers []Provider `json:"providers"`
	// Model is what new chats use. It is zero until set-up is done.
	Model ModelRef `json:"model"`
	// HelperModel makes the light calls: preselection, summaries, reflection. When zero, the chat's model does.
	HelperModel ModelRef `json:"helperModel"`
	// VisionModel describes images to a model that cannot see them.
	VisionModel ModelRef `json:"visionModel"`
	// Temperature is left to the provider when nil.
	Temperature *float64 `json:"temperature,omitempty"`
	// Effort is left to the provider when empty.
	Effort Effort `json:"effort,omitempty"`
	// SystemPrompt replaces DefaultPrompt unless it is empty.
	SystemPrompt string `json:"systemPrompt"`
	// HistoryTurns is how many earlier turns a request holds at most; 0 means all that fit.
	HistoryTurns  int              `json:"historyTurns"`
	Preselect     Preselect        `json:"preselect"`
	Reflection    Reflection       `json:"reflection"`
	Assistants    []Assistant      `json:"assistants"`
	Prompts       []Prompt         `json:"prompts"`
	Toolbar       Toolbar          `json:"toolbar"`
	Memory        MemoryOptions    `json:"memory"`
	Skills        Skills           `json:"skills"`
	Knowledge     KnowledgeOptions `json:"knowledge"`
	Research      ResearchOptions  `json:"research"`
	SummaryLength SummaryLength    `json:"summaryLength"`
	// TypingDelayMillis paces a streamed answer, per character; 0 shows it as it comes.
	TypingDelayMillis int `json:"typingDelayMillis"`
	// Sound plays a chime when the agent asks a question.
	Sound bool `json:"sound"`
	Mode  Mode `json:"mode"`
	// ConfirmConsequential asks before what cannot simply be taken back, in Auto mode too.
	ConfirmConsequential bool `json:"confirmConsequential"`
	// ConfirmSensitive asks before each sensitive call.
	ConfirmSensitive bool     `json:"confirmSensitive"`
	Limits           Limits   `json:"limits"`
	Language         Language `json:"language"`
	Theme            Theme    `json:"theme"`
	Lending          Lending  `json:"lending"`
	// Daemons and ActiveDaemon change by pairing, switching and importing, not by saving. With none active, files stay in the browser.
	Daemons      []Daemon `json:"daemons"`
	ActiveDaemon string   `json:"activeDaemon"`
	// Masking puts placeholders in place of personal data and keys, in all that leaves for a model.
	Masking bool `json:"masking"`
	// ManagedKey is the user's own token for a policy's endpoint.
	ManagedKey string `json:"managedKey,omitempty"`
	// Locks are laid over the user's own settings, and never stored.
	Locks Locks `json:"locks,omitzero"`
	// Lost is set while the stored secrets cannot be decrypted, and is never stored either.
	Lost *Lost `json:"lost,omitempty"`
}

// Lost says that the API keys, the daemons' tokens and the sign-ins must be entered again.
type Lost struct {
	Problem *i18n.Problem `json:"problem"`
	// Providers are the IDs of those that had a key.
	Providers []string `json:"providers,omitempty"`
}

// Limits bound a run. Time spent waiting for the user counts against neither the tool's nor the run's.
type Limits struct {
	Steps int `json:"steps"`
	// RequestSeconds is the longest that a model's server may be silent.
	RequestSeconds int `json:"requestSeconds"`
	ToolSeconds    int `json:"toolSeconds"`
	RunSeconds     int `json:"runSeconds"`
	// ApprovalSeconds is 0 where an approval waits until it is answered.
	ApprovalSeconds int `json:"approvalSeconds"`
	QuestionSeconds int `json:"questionSeconds"`
	// RunTokens and RunCost cap what one run may spend, subtasks and light calls included; 0 means no cap.
	RunTokens int     `json:"runTokens"`
	RunCost   float64 `json:"runCost"`
}

// Seconds turns a limit into a duration.
func Seconds(limit int) time.Duration { return time.Duration(limit) * time.Second }

// DefaultPrompt is the part of the system prompt that the user can replace.
const DefaultPrompt = "You are Outrigger, an agent in the user's own browser. Answer in the user's language, in Markdown."

// MaxPromptBytes bounds a custom system prompt and an assistant's prompt.
const MaxPromptBytes = 64 << 10

// TemperaturePresets are offered beside the slider, which runs from 0 to 2.
var TemperaturePresets = []float64{0.2, 0.45, 0.65, 0.9}

// Preselect is how the tools offered with a message are chosen.
type Preselect string

const (
	// LocalRanker makes no request.
	LocalRanker Preselect = "local"
	// HelperPicks has a light call pick the tools, or answer a simple question outright.
	HelperPicks Preselect = "model"
)

// Values lists the ways.
func (Preselect) Values() []string { return []string{string(LocalRanker), string(HelperPicks)} }

// Reflection has a light call check the agent's work. Nothing below Enabled counts while it is off.
type Reflection struct {
	Enabled bool `json:"enabled"`
	// These trigger advice on a tool's result.
	OnError           bool `json:"onError"`
	OnEmpty           bool `json:"onEmpty"`
	OnOversize        bool `json:"onOversize"`
	OnRepeatedFailure bool `json:"onRepeatedFailure"`
	// Subtasks reviews the subtasks marked complex, and Answers the final answer.
	Subtasks bool `json:"subtasks"`
	Answers  bool `json:"answers"`
	// Rounds is how often an answer may be sent back, from 0 to 5.
	Rounds int `json:"rounds"`
	// An answer passes from PassScore, is revised from ReviseScore, and runs again below that.
	PassScore   float64 `json:"passScore"`
	ReviseScore float64 `json:"reviseScore"`
}

// Mode says which calls need the user's approval.
type Mode string

// The modes of the gate.
const (
	ReadOnly Mode = "readOnly"
	Ask      Mode = "ask"
	Auto     Mode = "auto"
)

// Values lists the modes.
func (Mode) Values() []string { return []string{string(ReadOnly), string(Ask), string(Auto)} }

// Language is the language of the interface; "auto" follows the browser.
type Language string

// Values lists the languages.
func (Language) Values() []string { return []string{"auto", "en", "zh"} }

// Theme is the colour scheme; "auto" follows the system.
type Theme string

// Values lists the themes.
func (Theme) Values() []string { return []string{"auto", "light", "dark"} }

// Default returns the settings of a new installation.
func Default() Settings {
	return Settings{
		Version:   Version,
		Providers: []Provider{},
		Preselect: LocalRanker,
		Reflection: Reflection{
			OnError: true, OnEmpty: true, OnOversize: true, OnRepeatedFailure: true, Subtasks: true, Answers: true,
			Rounds: 2, PassScore: 7, ReviseScore: 5,
		},
		Assistants:           []Assistant{},
		Prompts:              []Prompt{},
		Daemons:              []Daemon{},
		Toolbar:              Toolbar{Enabled: true, Shown: 4, BlockedSites: []string{}, Actions: []Prompt{}},
		Lending:              Lending{Enabled: true, Terminal: true, Screenshots: 3, Scripts: 5},
		Memory:               MemoryOptions{InNewChats: true, MaxFacts: 50, MaxSummaries: 20},
		Skills:               Skills{Enabled: true},
		Research:             ResearchOptions{Engine: SearchPresets[0].Engine, Knowledge: true, Pages: 30, Minutes: 15, Tokens: 200_000},
		SummaryLength:        MediumSummary,
		Sound:                true,
		Mode:                 Auto,
		ConfirmSensitive:     true,
		ConfirmConsequential: true,
		Limits:               Limits{Steps: 100, RequestSeconds: 300, ToolSeconds: 600, RunSeconds: 1800, QuestionSeconds: 180},
		Language:             "auto",
		Theme:                "auto",
	}
}
