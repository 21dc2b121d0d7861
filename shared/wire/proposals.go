package wire

import "outrigger/shared/i18n"

// ProposalCard is the kind of card whose data is a Proposal.
const ProposalCard = "proposal"

// ProposalMethods serve the cards on which a model proposes something to save.
type ProposalMethods struct {
	// ConfirmProposal saves a proposal as the user has edited it. One that has been confirmed is left as it is.
	ConfirmProposal Method[ConfirmedProposal, None] `json:"confirmProposal"`
}

// Proposal is a workflow, a schedule, both of those, or a watch. The journal holds it, so fields are only ever added.
type Proposal struct {
	// Call is the one that proposed it.
	Call     string            `json:"call"`
	Workflow *ProposedWorkflow `json:"workflow,omitempty"`
	// Schedule runs Workflow, or with none, its prompt. It and Watch get their IDs when they are confirmed.
	Schedule  *NewSchedule `json:"schedule,omitempty"`
	Watch     *NewWatch    `json:"watch,omitempty"`
	Confirmed bool         `json:"confirmed,omitempty"`
}

// ProposedWorkflow has a Ref in its Source if it is saved already. The rest follows from that text.
type ProposedWorkflow struct {
	Source WorkflowText   `json:"source"`
	Info   WorkflowInfo   `json:"info"`
	Steps  []ProposedStep `json:"steps"`
}

// ProposedStep is a step in plain words, with what it would send.
type ProposedStep struct {
	Label   i18n.Text `json:"label"`
	Details []string  `json:"details,omitempty"`
}

// ConfirmedProposal is a proposal of that chat.
type ConfirmedProposal struct {
	Chat     string   `json:"chat"`
	Proposal Proposal `json:"proposal"`
}
