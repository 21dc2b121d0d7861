package catalog

import "outrigger/shared/i18n"

// The tools that the core treats specially.
const (
	FindTools    = "find_tools"
	PlanTask     = "plan_task"
	DispatchTask = "dispatch_task"
)

// Planning and dispatching change nothing themselves: each call of a subtask passes the gate.
var agentTools = family("agent", InCore,
	&Tool{
		Name:        FindTools,
		Description: "Load more tools by need or name: tables, scrolling, waiting, screenshots, uploads, downloads, HTTP, cookies, plans, asking the user and more.",
		Core:        true,
		Params:      []Param{str("query").required()},
		Rule:        Rule{Label: i18n.T("Find tools", "查找工具"), Effect: Reads, Shows: []string{"query"}},
	},
	&Tool{
		Name:        PlanTask,
		Description: "Run a large task as subtasks, each by an agent that sees only its description and its dependencies' reports. Parallel ones get their own tab.",
		InOrder:     true,
		Params: []Param{
			str("taskDescription").required(),
			list("subtasks", object("",
				str("id").required(), str("name").required(), str("description").required(), list("dependencies", str("")),
				str("condition").doc("run only if this holds of the dependencies' reports"),
				boolean("isComplex"), failurePolicy.unlisted(),
			)).required(),
			oneOf("strategy", "sequential", "parallel", "conditional"), failurePolicy, boolean("isComplex").unlisted(),
		},
		Rule: Rule{Label: i18n.T("Plan", "规划"), Effect: Reads, Shows: []string{"taskDescription"}},
	},
	&Tool{
		Name:        DispatchTask,
		Description: "Give a task to another assistant and get its report. Several calls run in parallel.",
		Params:      []Param{str("subAgentId").required(), str("task").required()},
		Rule:        Rule{Label: i18n.T("Ask an assistant", "委派助手"), Effect: Reads, Shows: []string{"task"}},
	},
	&Tool{
		Name:        "clarify_question",
		Description: "Ask the user to choose, to explain, or to do a step such as signing in, and wait.",
		InOrder:     true,
		Params: []Param{
			str("question").required(), list("options", str("")), integer("recommendedOption").doc("index from 0"),
		},
		Rule: Rule{Label: i18n.T("Ask you", "向你提问"), Effect: Reads},
	},
	&Tool{
		Name:        "exec_log",
		Description: "Read the steps of past runs, in this chat or another.",
		Params: []Param{
			oneOf("scope", "last_n_rounds", "full_session"), integer("rounds"), str("sessionId"), integer("cursor"),
		},
		Rule: Rule{Label: i18n.T("Read past steps", "查看执行记录"), Effect: Reads},
	},
)

var failurePolicy = oneOf("onFailure", "continue", "retry", "rollback")
