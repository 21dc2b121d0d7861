package view

import (
	"outrigger/shared/events"
	"outrigger/shared/wire"
)

func userItem(message *events.Message) *wire.UserItem {
	item := &wire.UserItem{Text: message.Text, Attachments: message.Attachments, Skill: message.Skill}
	if message.Aside {
		item.Aside = message.Text
	}
	if message.Selection != "" {
		item.Text += "\n\n“" + message.Selection + "”"
	}
	return item
}
