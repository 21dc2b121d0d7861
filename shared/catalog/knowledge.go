package catalog

import "outrigger/shared/i18n"

func readsOnly(en, zh string, shows ...string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: Reads, Shows: shows}
}

func knowledgeTools() []*Tool {
	return family("read", InCore,
		&Tool{
			Name:        SearchKnowledge,
			Description: "Search the user's own documents. Use it before answering what they may cover, such as rules, procedures or products. The page in view is taken into account.",
			Keywords:    "knowledge-base/handbook, 知识库/资料库/规章",
			Params:      []Param{str("query").required(), str("collection"), integer("limit").doc("default 3, at most 10")},
			Rule:        readsOnly("Search the knowledge base for", "在知识库中搜索", "query").quoting(OwnDocuments),
		},
		&Tool{
			Name:        "get_page_context",
			Description: "Get a page's title, main text and a summary of its form fields.",
			Keywords:    "page-context, form ask/require/about/prepare, 页面上下文, 表单 要求/准备",
			Place:       InBrowser,
			Params:      []Param{tabID},
			Rule:        readsTab("Look over the page", "了解页面概况"),
		},
		&Tool{
			Name:        SummarizeText,
			Description: "Summarise text of any length, in parts: the whole page, or else a file, a document of the knowledge base, or text.",
			Keywords:    "summarise/summarize/summary/digest long/whole/entire/full/document/attachment/file/pdf/book, 总结/摘要/概括 全文/长/整/文档/附件/文件",
			Params:      []Param{str("attachment").doc("file name"), str("document").doc("its name"), str("text"), str("focus"), tabID},
			Rule:        readsTab("Summarise the whole page", "总结页面全文"),
			Cases: []Case{
				{Param: "attachment", Rule: readsOnly("Summarise", "总结", "attachment").quoting(Attachments)},
				{Param: "document", Rule: readsOnly("Summarise", "总结", "document").quoting(OwnDocuments)},
				{Param: "text", Rule: readsOnly("Summarise the text", "总结文本")},
			},
		},
		&Tool{
			Name:        GenerateChecklist,
			Description: "Draft a checklist or weekly-report material from the page and the knowledge base, or amend the last one.",
			Keywords:    "checklist/check-list/to-do-list/weekly-report/status-report, 清单/周报/待办",
			InOrder:     true,
			Params: []Param{
				oneOf("kind", "checklist", "weekly_report"), str("topic"), str("amend").doc("the change to make"), boolean("usePage").doc("default true"), tabID,
			},
			Rule: readsTab("Draft a list", "起草清单", "topic").colon(),
			Cases: []Case{
				{Param: "amend", Rule: readsOnly("Amend the list", "修改清单", "amend").colon()},
				{Param: "usePage", Values: []string{"false"}, Rule: readsOnly("Draft a list", "起草清单", "topic").colon()},
			},
		},
	)
}
