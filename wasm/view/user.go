package view

import (
	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
)

func userItem(message *events.Message) *wire.UserItem {
	item := &wire.UserItem{Text: message.Text, Attachments: message.Attachments, Skill: message.Skill}
	for _, read := range message.Reads {
		if read.Tool == catalog.ReadAttachment {
			if item.Reads == nil {
				item.Reads = map[string]string{}
			}
			item.Reads[gjson.Get(read.Args, "id").Str] = "call/" + read.ID
		}
	}
	if message.Aside {
		item.Aside = message.Text
	}
	if message.Selection != "" {
		item.Text += "\n\n“" + message.Selection + "”"
	}
	return item
}
