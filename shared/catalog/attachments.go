package catalog

import "outrigger/shared/i18n"

func attachmentTools() []*Tool {
	return family("read", InCore,
		&Tool{
			Name:        ReadAttachment,
			Description: "Read an attached, downloaded or made file, a part at a time.",
			Keywords:    "attachment/attached read/rest/continue, 附件 读/看/剩下/继续",
			Params: []Param{
				str("name").required(), integer("cursor"), integer("copy").doc("from 1, among files of one name; default the latest"), str("id").unlisted(),
				integer("pdfPage").doc("see this page as a picture"),
			},
			Rule: Rule{Label: i18n.T("Read the attachment", "读取附件"), Effect: Reads, Quotes: Attachments, Shows: []string{"name"}},
		},
		&Tool{
			Name: ReadFile, Description: "Give a script a file's text or rows.", ScriptOnly: true, InOrder: true,
			Params: []Param{str("name").required(), oneOf("as", "text", "rows").required(), str("sheet")},
			Rule:   readsOnly("Read the file", "读取文件", "name"),
		},
		&Tool{
			Name: WriteFile, Description: "Add a script's text or rows to the chat's files.", ScriptOnly: true, InOrder: true,
			Params: []Param{str("name").required(), str("from").required()},
			Rule:   readsOnly("Make the file", "生成文件", "name"),
		},
	)
}
