package catalog

import "slices"

// The tools that only a workflow calls.
const (
	ReadValue   = "read_value"
	ReadOutcome = "read_outcome"
)

var workflowTools = family("read", InBrowser,
	&Tool{
		Name: ReadValue, Description: "Read the one value that stands after a label, or in a row and column.", DrivenOnly: true,
		Params: []Param{str("label"), rowWords, columnHeading, oneOf("as", "text", "word", "number"), tabID},
		Rule:   readsTab("Read a value", "读取取值", "label", "row", "column").colon(),
	},
	&Tool{
		Name: ReadOutcome, Description: "Wait until the page shows that a submission was taken or refused.", DrivenOnly: true,
		Params: []Param{str("text"), str("gone"), str("path").doc("a regular expression"), str("from"), boolean("unsent"), waitTimeout, tabID},
		Rule:   readsTab("Check the outcome", "检查结果"),
	},
)

// ForWorkflows reports whether the tool is one that only a workflow calls.
func (t *Tool) ForWorkflows() bool { return t.DrivenOnly && slices.Contains(workflowTools, t) }
