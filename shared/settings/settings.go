// Package settings declares what the user can configure. It is a stored format:
// add fields with a default, and never rename or reuse one.
package settings

// Version is the format that this build writes.
const Version = 1

// Settings is everything the user configures, stored as one record.
type Settings struct {
	Version   int        `json:"version"`
	Providers []Provider `json:"providers"`
	// Model is what new chats use. It is zero until set-up is done.
	Model ModelRef `json:"model"`
	Mode  Mode     `json:"mode"`
	// ConfirmSensitive asks before each sensitive call.
	ConfirmSensitive bool     `json:"confirmSensitive"`
	Limits           Limits   `json:"limits"`
	Language         Language `json:"language"`
	Theme            Theme    `json:"theme"`
}

// Limits bound a run. Time spent waiting for the user counts against none but ApprovalSeconds.
type Limits struct {
	Steps           int `json:"steps"`
	RequestSeconds  int `json:"requestSeconds"`
	ToolSeconds     int `json:"toolSeconds"`
	RunSeconds      int `json:"runSeconds"`
	ApprovalSeconds int `json:"approvalSeconds"`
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
		Version:          Version,
		Providers:        []Provider{},
		Mode:             Auto,
		ConfirmSensitive: true,
		Limits:           Limits{Steps: 100, RequestSeconds: 300, ToolSeconds: 600, RunSeconds: 1800, ApprovalSeconds: 30},
		Language:         "auto",
		Theme:            "auto",
	}
}
