package wire

import (
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// Attention is a desktop notification that leads to a chat. With no Title, the chat's notification is taken down.
type Attention struct {
	Chat    string     `json:"chat"`
	Title   *i18n.Text `json:"title,omitempty"`
	Message i18n.Text  `json:"message"`
	Where   string     `json:"where,omitempty"`
	// Watch is set in place of Chat for an alert, which leads to its Page.
	Watch    string            `json:"watch,omitempty"`
	Page     string            `json:"page,omitempty"`
	Language settings.Language `json:"language"`
}

// Badge is what the toolbar's icon says.
type Badge struct {
	// Waiting counts the chats that wait for an answer.
	Waiting  int               `json:"waiting"`
	Language settings.Language `json:"language"`
}
