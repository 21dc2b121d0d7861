package gate

import (
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

var resourceNames = map[string]i18n.Text{
	catalog.Files.Scope():     i18n.T("your local files", "你的本地文件"),
	catalog.History.Scope():   i18n.T("your history and bookmarks", "你的历史记录和书签"),
	catalog.Cookies.Scope():   i18n.T("your cookies", "你的 Cookie"),
	catalog.Clipboard.Scope(): i18n.T("your clipboard", "你的剪贴板"),

	catalog.Attachments.Scope():    i18n.T("your attachments", "你的附件"),
	catalog.OwnDocuments.Scope():   i18n.T("your knowledge base", "你的知识库"),
	catalog.EarlierAnswers.Scope(): i18n.T("its earlier answers", "先前的回答"),
	catalog.BrowserFiles.Scope():   i18n.T("your workspace", "你的工作区"),
	catalog.Memories.Scope():       i18n.T("your memory", "你的记忆"),
	catalog.OtherChats.Scope():     i18n.T("your other chats", "你的其他对话"),
	catalog.Prototypes.Scope():     i18n.T("your prototypes", "你的原型"),
	catalog.TabTitles.Scope():      i18n.T("your tabs' titles", "你的标签页标题"),
}

func scopeName(scope string) i18n.Text {
	if name, ok := resourceNames[scope]; ok {
		return name
	}
	if id, ok := strings.CutPrefix(scope, catalog.Resource(catalog.ServerCategory).Scope()); ok {
		return i18n.T("the MCP server "+id, " MCP 服务器 "+id+" ")
	}
	return i18n.T(scope, " "+scope+" ")
}

// A Latin name in Chinese has a space on either side, but none beside punctuation, which is wide already.
var closeUp = strings.NewReplacer(" 。", "。", " ，", "，", " 、 ", "、", " 、", "、", "、 ", "、")

// Reasons tell the user why the gate asks. The flows to one site make one sentence.
func Reasons(needs []events.Need) (reasons []i18n.Text) {
	var read i18n.Text
	for i, need := range needs {
		if need.Kind != events.NeedFlow {
			reasons = append(reasons, reason(need))
			continue
		}
		if name := scopeName(need.From); read.En == "" {
			read = name
		} else {
			read = i18n.T("%s, %s", "%s、%s").With(read, name)
		}
		if i+1 == len(needs) || needs[i+1].Kind != events.NeedFlow || needs[i+1].Scope != need.Scope {
			sentence := i18n.T("This chat has read %s, and would now send text to %s.", "此对话读取过%s，现在要向%s发送文字。")
			reasons, read = append(reasons, sentence.With(read, scopeName(need.Scope))), i18n.Text{}
		}
	}
	for i := range reasons {
		reasons[i].Zh = closeUp.Replace(reasons[i].Zh)
	}
	return reasons
}

func reason(need events.Need) i18n.Text {
	switch need.Kind {
	case events.NeedScope:
		return i18n.T("This chat has no access to %s yet.", "此对话尚未获准访问%s。").With(scopeName(need.Scope))
	case events.NeedSensitive:
		return i18n.T("This is a sensitive action.", "这是敏感操作。")
	case events.NeedConsequence:
		return warning(need.Consequence)
	case events.NeedRisky:
		return i18n.T("A command like this always needs your approval.", "此类命令始终需要你批准。")
	case events.NeedRepeat:
		return i18n.T("This was started once before and may already have happened. Check first.", "此操作之前已发起过，可能已经生效。请先检查。")
	case events.NeedHint:
		return i18n.T("Only %s says that this tool changes nothing, and Outrigger cannot check. Allow it if you trust that.",
			"只有%s自己声称此工具不会更改任何内容，Outrigger 无法核实。如果你信任这一说法，请允许。").With(scopeName(need.Scope))
	case events.NeedImage:
		return i18n.T("Masking cannot cover images. The model would see this one as it is.", "脱敏无法处理图片，模型将看到这张图片的全部内容。")
	case events.NeedMend:
		return i18n.T("The model chose this in place of the workflow's own target.", "模型选择了它来代替工作流原有的目标。")
	default:
		return i18n.T("Ask mode confirms every change.", "询问模式下，每项更改都需确认。")
	}
}

// GrantLabel names a remembered grant in settings.
func GrantLabel(need events.Need) i18n.Text {
	if need.Kind == events.NeedFlow {
		return i18n.T("Send text to %[2]s after reading %[1]s", "读取%[1]s后向%[2]s发送文字").With(scopeName(need.From), scopeName(need.Scope))
	}
	if need.Kind == events.NeedHint {
		return i18n.T("Trust %s that its tool “%.80s” only reads", "信任%s的工具“%.80s”为只读").With(scopeName(need.Scope), need.From)
	}
	return i18n.T("Use %s", "使用%s").With(scopeName(need.Scope))
}

func warning(kind events.Consequence) i18n.Text {
	switch kind {
	case events.Paying:
		return i18n.T("This looks like a payment, which cannot simply be taken back.", "这看起来是付款，无法轻易撤回。")
	case events.Ordering:
		return i18n.T("This looks like placing an order, which cannot simply be taken back.", "这看起来是下单，无法轻易撤回。")
	case events.Sending:
		return i18n.T("This looks like sending something, which cannot be taken back.", "这看起来是发送内容，发出后无法撤回。")
	case events.Publishing:
		return i18n.T("This looks like it changes what is published for others to see.", "这看起来会更改对他人公开的内容。")
	case events.Deleting:
		return i18n.T("This looks like deleting or ending something, perhaps for good.", "这看起来是删除或终止，可能无法恢复。")
	case events.ChangingAccess:
		return i18n.T("This looks like it can change who has access.", "这看起来可能更改访问权限。")
	case events.Affirming:
		return i18n.T("The site itself asks whether you are sure.", "网站自己也在询问你是否确定。")
	default:
		return i18n.T("The model says that this cannot be taken back.", "模型表示此操作无法撤回。")
	}
}

// OriginLabel says where a value came from, or nothing if that was not worked out.
func OriginLabel(value events.SentValue) *i18n.Text {
	var label i18n.Text
	switch value.From {
	case events.FromUser:
		label = i18n.T("from your message", "来自你的消息")
	case events.FromPage:
		label = i18n.T("from this site", "来自此网站")
	case events.FromFile:
		label = i18n.T("from the file %s", "来自文件 %s").With(value.Source)
	case events.FromElsewhere:
		label = i18n.T("from %s", "来自%s").With(scopeName(value.Source))
	case events.FromScript:
		label = i18n.T("from the script", "来自脚本")
	case events.FromNowhere:
		label = i18n.T("from nowhere: the model wrote it", "没有出处：由模型写出")
	default:
		return nil
	}
	return &label
}
