package catalog

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

var (
	updateMemory  = Rule{Label: i18n.T("Revise memory", "修改记忆"), Colon: true, Effect: Changes, Idempotent: true, Shows: []string{"content", "title", "tags", "memoryId"}}
	deleteMemory  = Rule{Label: i18n.T("Forget", "删除记忆"), Colon: true, Effect: Changes, Idempotent: true, Shows: []string{"memoryId"}}
	reviewMemory  = Rule{Label: i18n.T("Review memory", "检查记忆"), Effect: Reads, Quotes: Memories}
	compactMemory = Rule{Label: i18n.T("Compact memory", "整理记忆"), Effect: Changes, Idempotent: true}
)

func onSubAction(action string, rule Rule) Case {
	return Case{Param: "subAction", Values: []string{action}, Rule: rule}
}

// MemoryAction returns what a call of AgentMemory does. AI Helper's subAction comes first, as it does in the rules.
func MemoryAction(args Args) string {
	switch action, sub := args.String("action"), args.String("subAction"); {
	case sub != "" && sub != "add":
		return sub
	case action == "manage":
		return "review"
	default:
		return action
	}
}

func memoryTools() []*Tool {
	return family("agent", InCore,
		&Tool{
			Name:        AgentMemory,
			Description: "Memory across chats. Store what the user tells you to keep, one fact at a time, never a secret. review lists the least useful; compact merges duplicates.",
			Keywords: "remember/memorise/memorize/recall/keep-in-mind/from-now-on, forget that/my/about/what, memory your/my/save/store/review/compact/delete, " +
				"know about-me, 记住/记得/记忆/忘掉/忘记/记下/记一下/以后都",
			InOrder: true,
			Params: []Param{
				oneOf("action", "store", "update", "delete", "recall", "review", "compact", "manage").required(),
				str("content"), oneOf("type", events.Fact.Values()...), oneOf("category", events.MemoryCategory("").Values()...),
				str("title"), list("tags", str("")), integer("importance").doc("1 to 10"), str("memoryId"), str("query"), integer("limit"),
				oneOf("subAction", "add", "update", "delete", "review", "compact").unlisted(), oneOf("memoryType", "fact", "summary", "all").unlisted(),
			},
			Rule: Rule{Label: i18n.T("Remember", "记住"), Colon: true, Effect: Changes, Idempotent: true, Shows: []string{"content", "title", "tags"}},
			Cases: []Case{
				onSubAction("update", updateMemory), onSubAction("delete", deleteMemory), onSubAction("review", reviewMemory), onSubAction("compact", compactMemory),
				onAction("update", updateMemory), onAction("delete", deleteMemory), onAction("review", reviewMemory), onAction("compact", compactMemory),
				onAction("manage", reviewMemory), onAction("recall", Rule{Label: i18n.T("Recall", "回忆"), Colon: true, Effect: Reads, Quotes: Memories, Shows: []string{"query"}}),
			},
		},
		&Tool{
			Name:        AgentSkill,
			Description: "Load a skill or one of its resources, or run a workflow. To make a skill, load skill-creator.",
			Keywords:    "skill, run/list/use/which workflow, 技能, 运行/执行/哪些 工作流",
			Params: []Param{
				oneOf("action", "load", "list", "propose", "run"), str("name"), str("resource"), str("content").doc("to propose: a whole SKILL.md"), integer("cursor").unlisted(),
				object("params"), str("file"), str("sheet").unlisted(), object("columns").unlisted(),
			},
			InOrder: true,
			Rule:    Rule{Label: i18n.T("Load the skill", "加载技能"), Effect: Reads, Shows: []string{"name", "resource"}},
			Cases: []Case{
				onAction("list", Rule{Label: i18n.T("List skills", "列出技能"), Effect: Reads}),
				// Each of its steps passes the gate.
				onAction("run", Rule{Label: i18n.T("Run the workflow", "运行工作流"), Effect: Reads, Delegates: true, Shows: []string{"name", "file"}}),
				// A proposal is only shown. Nothing but the user's own Save stores it.
				onAction("propose", Rule{Label: i18n.T("Draft a skill", "起草技能"), Effect: Reads}),
			},
		},
	)
}
