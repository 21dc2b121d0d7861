package catalog

import "outrigger/shared/i18n"

func attachmentTools() []*Tool {
	return family("read", InCore,
		&Tool{
			Name:        ReadAttachment,
			Description: "Read an attachment of this chat, a part at a time.",
			Keywords:    "attachment/attached read/rest/continue, 附件 读/看/剩下/继续",
			Params: []Param{
				str("name").required(), integer("cursor"), integer("copy").doc("from 1, among files of one name; default the latest"), str("id").unlisted(),
			},
			Rule: Rule{Label: i18n.T("Read the attachment", "读取附件"), Effect: Reads, Quotes: Attachments, Shows: []string{"name"}},
		},
	)
}
