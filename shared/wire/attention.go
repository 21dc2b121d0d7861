package wire

import (
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// Attention is a desktop notification that leads to a chat. With no Title, the chat's notification is taken down.
type Attention struct {
	Chat     string            `json:"chat"`
	Title    *i18n.Text        `json:"title,omitempty"`
	Message  i18n.Text         `json:"message"`
	Where    string            `json:"where,omitempty"`
	Language settings.Language `json:"language"`
}
