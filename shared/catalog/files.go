package catalog

import "outrigger/shared/i18n"

func onFiles(en, zh string, effect Effect, shows ...string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: effect, OnWorkspace: true, Shows: shows}
}

func fileTools() []*Tool {
	return family("files", InCore,
		&Tool{
			Name:        AgentFile,
			Description: "Work with the user's files. read gives the text of PDF, Word and Excel too. edit replaces oldText, which must occur once. Relative paths start in the workspace.",
			Keywords: "workspace/folder/directory/readme/txt/md/disk, file read/write/create/edit/save/delete/remove/list/append/change/update/local/open, " +
				"工作区/文件夹/工作目录/磁盘/本地文件, 文件 读/写/创建/新建/编辑/修改/保存/删/列出/追加",
			Params: []Param{
				oneOf("action", "read", "write", "edit", "list", "delete", "download", "undo").required(), str("path"), str("content"),
				str("from").doc("file to copy"),
				str("oldText"), str("newText"), boolean("replaceAll"), integer("startLine"), integer("endLine"),
				cursor.unlisted(), str("change").unlisted(), pdfPage,
			},
			Rule: onFiles("Read the file", "读取文件", Reads, "path"),
			Cases: []Case{
				onAction("list", onFiles("List the folder", "列出文件夹", Reads, "path")),
				onAction("write", onFiles("Write the file", "写入文件", Changes, "path", "content", "from").idempotent()),
				onAction("edit", onFiles("Edit the file", "编辑文件", Changes, "path", "oldText", "newText")),
				onAction("delete", onFiles("Move to the trash", "移到回收站", Sensitive, "path").colon().idempotent()),
				onAction("download", onFiles("Download the file", "下载文件", Sensitive, "path")),
				onAction("undo", onFiles("Undo the change", "撤销更改", Changes, "path").colon().idempotent()),
			},
		},
		&Tool{
			Name:        AgentSearch,
			Description: "Find the user's files by name (a glob) or by content (a regular expression).",
			Keywords: "grep/ripgrep/glob/codebase, file/folder/directory/workspace/repo find/search/locate/contain/mention/where/which, " +
				"代码库, 文件/目录/工作区 搜/找/包含/提到/哪",
			Params: []Param{
				oneOf("searchType", "file", "content").required(), str("pattern"), str("path"), str("filePattern"), boolean("caseSensitive"),
				integer("contextLines"), integer("maxResults"), boolean("recursive").unlisted(), cursor.unlisted(),
			},
			Rule: onFiles("Search the files for", "在文件中搜索", Reads, "pattern", "path"),
		},
		&Tool{
			Name:        AgentTrash,
			Description: "List or restore files that were deleted or overwritten in the last 7 days.",
			Keywords: "trash/undelete/recycle-bin, file/folder/version restore/recover/bring-back/get-back/deleted-by, " +
				"回收站/误删, 文件/目录/版本 恢复/还原/找回",
			Params: []Param{oneOf("action", "list", "restore").required(), str("trashId"), integer("hours"), oneOf("type", "file", "directory").unlisted(), cursor.unlisted()},
			Rule:   onFiles("List the trash", "查看回收站", Reads),
			Cases:  []Case{onAction("restore", onFiles("Restore from the trash", "从回收站恢复", Changes).idempotent())},
		},
		&Tool{
			Name:        ManageAgent,
			Description: "List the paired computers (agentd), or switch the one that files and commands use.",
			Keywords: "agentd/daemon/paired, machine/computer switch/which/other/connected, " +
				"守护进程/配对, 电脑/机器/主机/代理 切换/哪台/另一台",
			InOrder:     true,
			NeedsDaemon: true,
			Params:      []Param{oneOf("action", "list", "switch").required(), str("agentName"), str("agentId").unlisted()},
			Rule:        Rule{Label: i18n.T("List the paired computers", "列出已配对的电脑"), Effect: Reads},
			// The choice holds for every chat, and the Files scope follows it.
			Cases: []Case{onAction("switch", Rule{Label: i18n.T("Switch to the computer", "切换到电脑"), Effect: Sensitive, Idempotent: true, Shows: []string{"agentName", "agentId"}})},
		},
	)
}
