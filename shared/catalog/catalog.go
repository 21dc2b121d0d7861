// Package catalog declares every tool once: what the model is told, what the
// gate must check and where the tool runs. TypeScript argument types and
// docs/tools.md are generated from it.
package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// Effect is how much a call can do.
type Effect string

const (
	// Reads changes nothing, so it may run in parallel and again after a restart.
	Reads Effect = "reads"
	// Changes is journalled before it runs and never runs twice.
	Changes Effect = "changes"
	// Sensitive is a change that asks each time.
	Sensitive Effect = "sensitive"
)

// Place is where a tool's code lives.
type Place string

// The places that run tools.
const (
	InBrowser Place = "browser"
	InCore    Place = "core"
)

// Resource is a private store of the user's that is a scope of its own.
type Resource string

// Scope returns the name that grants know it by.
func (r Resource) Scope() string { return "@" + string(r) }

// The resources that need a grant.
const (
	Files     Resource = "files"
	History   Resource = "history"
	Cookies   Resource = "cookies"
	Clipboard Resource = "clipboard"
)

// These need no grant to be read. As after any read, what a model then writes asks before it goes to a site.
const (
	Attachments    Resource = "attachments"
	OwnDocuments   Resource = "knowledge"
	EarlierAnswers Resource = "answers"
	BrowserFiles   Resource = "workspace"
	Memories       Resource = "memory"
	OtherChats     Resource = "chats"
	Prototypes     Resource = "prototypes"
	TabTitles      Resource = "tabs"
)

// Rule is what the gate and the journal need to know about a call.
type Rule struct {
	// Label is the plain verb phrase of steps and approvals.
	Label  i18n.Text
	Effect Effect
	// Hint is set for a change whose server or page says that it only reads. It is one once the user has granted this.
	Hint *events.Need
	// OnTab marks a call on the tab in tabId, or else on the chat's working tab.
	OnTab bool
	// Address names the parameter that holds a URL or site that the call reaches.
	// When the call leaves it out, the working tab's address stands in.
	Address  string
	Resource Resource
	// Quotes is a store that needs no grant, and whose text the reply holds.
	Quotes Resource
	// OnWorkspace marks a call that goes to the active agentd, which is the Files scope, or with none to the browser's own files.
	OnWorkspace bool
	// Sends marks a call that hands model-written text to the site.
	Sends bool
	// Delegates is the tool's field of that name, for a tool of which only some calls start a subtask.
	Delegates bool
	// Idempotent marks a change that does no further harm when the model asks for it again.
	Idempotent bool
	// OrdinaryOnOwnTab makes a sensitive call an ordinary change on a tab that the chat opened.
	OrdinaryOnOwnTab bool
	// Shows names the parameters whose values steps and approvals display.
	Shows []string
	// InChinese words a value of a parameter's own list, where that is the subject of the label.
	InChinese map[string]string
	// ShowsWhole marks values that the user must see all of, however long.
	ShowsWhole bool
	// Colon marks a label that is complete without the shown value, which would otherwise run on from it.
	Colon bool
}

// Case replaces a tool's rule when Param has one of Values, or any value but "" if Values is empty.
type Case struct {
	Param  string
	Values []string
	Rule   Rule
}

// Tool is one entry of the catalog.
type Tool struct {
	Name string
	// Description is sent with every request that offers the tool, so each word costs.
	Description string
	Category    string
	Place       Place
	// Core tools are always offered; the rest are found on demand.
	Core bool
	// Keywords help preselection find the tool: what people say when they need it, in English and Chinese.
	// Commas part the phrases. One sentence must hold all of a phrase's parts, in any order and inflection;
	// "a/b" is either, and "a-b" two words in a row. So "take/grab picture" fits "Grab some pictures".
	Keywords string
	// Cacheable marks a read whose result depends only on its arguments and on the page's DOM.
	Cacheable bool
	// DrivenOnly tools are for outside agents and other drivers. No model is offered them, or may call them.
	DrivenOnly bool
	// ScriptOnly tools stand behind a script's own functions. Nothing else may call them.
	ScriptOnly bool
	// InOrder keeps the tool's reads from running beside others: later calls depend on them.
	InOrder bool
	// Delegates marks a tool that starts subtasks, whose own calls pass the gate.
	Delegates bool
	// SideBySide calls of one reply do not depend on each other, so one's failure does not hold back the rest.
	SideBySide bool
	// NeedsSearchEngine tools are off while the user has chosen none.
	NeedsSearchEngine bool
	// NeedsDaemon tools are offered only while an agentd is paired.
	NeedsDaemon bool
	Params      []Param
	Rule        Rule
	// Cases are tried in order before Rule.
	Cases []Case
	// Foreign, if set, takes the place of Params.
	Foreign *Foreign
}

// RuleFor returns the rule that governs a call with these checked arguments.
func (t *Tool) RuleFor(args Args) Rule {
	for _, c := range t.Cases {
		value, given := args[c.Param]
		if given && value != "" && (len(c.Values) == 0 || slices.Contains(c.Values, fmt.Sprint(value))) {
			return c.Rule
		}
	}
	return t.Rule
}

// Category groups tools in the tool picker and the docs.
type Category struct {
	ID    string    `json:"id"`
	Label i18n.Text `json:"label"`
}

// Categories are listed in this order.
var Categories = []Category{
	{"read", i18n.T("Read", "读取")},
	{"act", i18n.T("Act", "操作")},
	{"forms", i18n.T("Forms", "表单")},
	{"browser", i18n.T("Browser", "浏览器")},
	{"media", i18n.T("Media", "媒体")},
	{"diagnose", i18n.T("Diagnose", "诊断")},
	{"files", i18n.T("Files and commands", "文件与命令")},
	{"agent", i18n.T("Agent", "智能体")},
}

// Catalog is a set of tools in a fixed order.
type Catalog []*Tool

// Builtin holds the tools that ship with the extension. The families are functions because, as variables, they
// would share one huge initialiser, which Chrome spends a second and 45 MB optimising after it has run.
var Builtin = Catalog(slices.Concat(
	readTools(), extractTools(), attachmentTools(), knowledgeTools(), actTools(), formTools(), browserTools(), dataTools(),
	mediaTools(), diagnoseTools(), fileTools(), commandTools(), memoryTools(), proposalTools(), agentTools(), scriptTools(), drivenTools(), researchTools, workflowTools,
))

// Find returns the tool of that name, or nil.
func (c Catalog) Find(name string) *Tool {
	if i := slices.IndexFunc(c, func(t *Tool) bool { return t.Name == name }); i >= 0 {
		return c[i]
	}
	return nil
}

// Lookup returns the tool that a call names. The error is worded for a model.
func (c Catalog) Lookup(name string) (*Tool, error) {
	if tool := c.Find(name); tool != nil {
		return tool, nil
	}
	return nil, fmt.Errorf("there is no tool named %.64q. Use %s to look for one", name, FindTools)
}

func family(category string, place Place, tools ...*Tool) []*Tool {
	for _, tool := range tools {
		tool.Category, tool.Place = category, cmp.Or(tool.Place, place)
		tool.InOrder = tool.InOrder || category == "act"
	}
	return tools
}

func onAction(action string, rule Rule) Case {
	return Case{Param: "action", Values: []string{action}, Rule: rule}
}
