package catalog

import "outrigger/shared/i18n"

// Planning and dispatching change nothing themselves: each call of a subtask passes the gate.
func agentTools() []*Tool {
	return family("agent", InCore,
		&Tool{
			Name:        FindTools,
			Description: "Load more tools by need or name: tables, scrolling, waiting, screenshots, uploads, downloads, web search, HTTP, cookies, plans, recurring tasks, asking the user and more.",
			Core:        true,
			Params:      []Param{str("query").required()},
			Rule:        Rule{Label: i18n.T("Find tools", "查找工具"), Colon: true, Effect: Reads, Shows: []string{"query"}},
		},
		&Tool{
			Name:        PlanTask,
			Description: "Run a large task as subtasks, each by an agent that sees only its description and its dependencies' reports. Parallel ones get their own tab.",
			Keywords: "subtask/parallel/simultaneously/break-down/multi-step, plan make/first/out/step, " +
				"子任务/并行/同时/分步/拆解/拆分/计划/规划",
			InOrder: true, Delegates: true,
			Params: []Param{
				str("taskDescription").required(),
				list("subtasks", object("",
					str("id").required(), str("name").required(), str("description").required(), list("dependencies", str("")),
					str("condition").doc("run only if this holds of the dependencies' reports"),
					boolean("isComplex"), failurePolicy.unlisted(),
				)).required(),
				oneOf("strategy", "sequential", "parallel", "conditional"), failurePolicy, boolean("isComplex").unlisted(),
			},
			Rule: Rule{Label: i18n.T("Plan", "规划"), Colon: true, Effect: Reads, Shows: []string{"taskDescription"}},
		},
		&Tool{
			Name:        DispatchTask,
			Description: "Give a task to another assistant and get its report. Several calls run in parallel.",
			Keywords: "delegate/dispatch/subagent/sub-agent/hand-off, assistant/agent ask/have/let/another/other, " +
				"委派/分派/交给/子代理, 助手/智能体 让/请/叫/其他",
			Delegates: true, SideBySide: true,
			Params: []Param{str("subAgentId").required(), str("task").required()},
			Rule:   Rule{Label: i18n.T("Ask an assistant", "委派助手"), Colon: true, Effect: Reads, Shows: []string{"task"}},
		},
		&Tool{
			Name:        ClarifyQuestion,
			Description: "Ask the user to choose, to explain, or to do a step such as signing in, and wait.",
			Keywords: "ask-me/check-with-me/confirm-with-me/clarify, let-me choose/pick/decide/sign/log, " +
				"问我/让我选/澄清, 跟我/和我/向我/找我 确认",
			InOrder: true,
			Params: []Param{
				str("question").required(), list("options", str("")), integer("recommendedOption").doc("index from 0"),
			},
			Rule: Rule{Label: i18n.T("Ask you", "向你提问"), Effect: Reads},
		},
		&Tool{
			Name:        SearchChats,
			Description: "Search the user's chats. Join terms with & and |.",
			Keywords:    "chat/conversation earlier/previous/past/search/find, we discussed/talked/said/mentioned, 聊天记录/聊过/说过/提到过, 对话 之前/以前/上次/搜索",
			Params:      []Param{str("query").required(), oneOf("searchScope", "all_sessions", "current_session"), integer("maxResults")},
			Rule:        Rule{Label: i18n.T("Search your chats", "搜索对话"), Colon: true, Effect: Reads, Quotes: OtherChats, Shows: []string{"query"}},
			Cases:       []Case{{Param: "searchScope", Values: []string{"current_session"}, Rule: readsOnly("Search this chat", "搜索此对话", "query").colon()}},
		},
		&Tool{
			Name:        ExecLog,
			Description: "Read the steps of past runs, in this chat or another.",
			Keywords: "execution-log/step-log, last/previous/earlier/past run/chat/session/conversation, what did-you, " +
				"执行记录/日志, 刚才/上次/之前 执行/做了/操作/步骤",
			Params: []Param{
				oneOf("scope", "last_n_rounds", "full_session"), integer("rounds"), str("sessionId"), integer("cursor"),
			},
			Rule: Rule{Label: i18n.T("Read past steps", "查看执行记录"), Effect: Reads},
		},
	)
}

var failurePolicy = oneOf("onFailure", "continue", "retry", "rollback")
