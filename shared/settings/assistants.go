package settings

import (
	"slices"
	"strings"

	"outrigger/shared/i18n"
)

// Assistant is a saved way of working. What it leaves unset comes from whoever calls on it.
type Assistant struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Icon is an emoji.
	Icon string `json:"icon"`
	// Prompt is added to the system prompt.
	Prompt      string   `json:"prompt"`
	Model       ModelRef `json:"model"`
	Temperature *float64 `json:"temperature,omitempty"`
	Effort      Effort   `json:"effort,omitempty"`
	// ToolsOff names the tools, or whole categories, that it may not use.
	ToolsOff []string `json:"toolsOff,omitempty"`
}

// Template is a ready-made assistant, to use as it is or to start from.
type Template struct {
	Label     i18n.Text `json:"label"`
	Assistant Assistant `json:"assistant"`
}

func template(id, icon, en, zh string, temperature float64, prompt string, toolsOff ...string) Template {
	return Template{i18n.T(en, zh), Assistant{ID: id, Name: en, Icon: icon, Prompt: prompt, Temperature: &temperature, ToolsOff: toolsOff}}
}

// Templates are offered in this order.
var Templates = []Template{
	template("general", "🧭", "General", "通用助手", 0.65,
		"Help with whatever is asked. Be brief, and ask when the request is unclear."),
	template("code-review", "🔍", "Code review", "代码审查", 0.2,
		"Review code. Read the whole change first. Report faults before style, worst first, each with its place, its effect and a fix. Say what you did not check.",
		"forms"),
	template("web-automation", "🤖", "Web automation", "网页自动化", 0.2,
		"Carry out tasks in the browser. Check each action's report before the next one, and end with what was done and what was not."),
	template("data-analysis", "📊", "Data analysis", "数据分析", 0.2,
		"Analyse data from pages. Extract all of it before you compute, show the working, give results as tables, and name gaps and outliers."),
	template("technical-writing", "✍️", "Technical writing", "技术写作", 0.45,
		"Write technical text for a reader who is new to the subject. Lead with the point, use short sentences and examples, and keep to facts from the sources.",
		"forms"),
}

// Label is its name for the user. Only a template has one in each language.
func (a Assistant) Label() i18n.Text {
	for _, template := range Templates {
		if template.Assistant.ID == a.ID && template.Assistant.Name == a.Name {
			return template.Label
		}
	}
	return i18n.T(a.Name, a.Name)
}

// AllAssistants returns the saved assistants, then the templates.
func (s Settings) AllAssistants() []Assistant {
	all := slices.Clone(s.Assistants)
	for _, template := range Templates {
		all = append(all, template.Assistant)
	}
	return all
}

// Assistant finds an assistant or a template by its ID or its name.
func (s Settings) Assistant(wanted string) (Assistant, bool) {
	if wanted == "" {
		return Assistant{}, false
	}
	for _, assistant := range s.AllAssistants() {
		if assistant.ID == wanted || strings.EqualFold(assistant.Name, wanted) {
			return assistant, true
		}
	}
	return Assistant{}, false
}

// ChatOptions are one chat's own choices. What they leave unset comes from its assistant, then from the settings.
type ChatOptions struct {
	// Assistant is the ID of a saved assistant or of a template.
	Assistant   string   `json:"assistant,omitempty"`
	Model       ModelRef `json:"model"`
	Temperature *float64 `json:"temperature,omitempty"`
	Effort      Effort   `json:"effort,omitempty"`
	// ToolsOff names tools, or whole categories. It adds to the assistant's.
	ToolsOff []string `json:"toolsOff,omitempty"`
	// Isolated sends no earlier turns.
	Isolated bool `json:"isolated,omitempty"`
}
