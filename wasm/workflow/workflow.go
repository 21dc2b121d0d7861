// Package workflow reads, checks and writes workflows, and works out a pass's next move. It runs nothing.
package workflow

import (
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
)

// Format is the version of the files that this build writes. AI Helper's have none.
const Format = 2

const (
	maxSteps      = 500
	maxParameters = 100
	maxNameRunes  = 100
)

// Workflow is a checked workflow. A run's journal holds it as JSON, so fields are only ever added.
type Workflow struct {
	Name        string           `json:"name"`
	Description string           `json:"description,omitempty"`
	Version     string           `json:"version,omitempty"`
	Off         bool             `json:"off,omitempty"`
	Sites       []string         `json:"sites,omitempty"`
	Parameters  []wire.Parameter `json:"parameters,omitempty"`
	// Format is that of its file. From 2 on, an empty value gets no default.
	Format int `json:"format,omitempty"`
	// Key is a template. What it gives is submitted once, in whichever run.
	Key string `json:"key,omitempty"`
	// Steps are in the order in which they run.
	Steps []Step `json:"steps"`
}

// Step is one call. Any text in it but ID, Tool and DependsOn is a template.
type Step struct {
	ID          string            `json:"id"`
	Description string            `json:"description,omitempty"`
	Tool        string            `json:"tool"`
	Targets     []events.Landmark `json:"targets,omitempty"`
	Args        map[string]any    `json:"args,omitempty"`
	DependsOn   []string          `json:"dependsOn,omitempty"`
	When        string            `json:"when,omitempty"`
	// Optional skips the step if its first target is not on the page.
	Optional bool `json:"optional,omitempty"`
	// SkipEmpty leaves a field as it is if its value comes to nothing.
	SkipEmpty bool   `json:"skipEmpty,omitempty"`
	Expect    Expect `json:"expect,omitzero"`
}

// Expect is the change that a step should cause. At most one of Text, Gone and State is set.
type Expect struct {
	// Sent is the method and path of the request that the step submits, Status its answer, and Page the other path that
	// it leads to. In a path, * stands for anything.
	Sent   string `json:"sent,omitempty"`
	Status int    `json:"status,omitempty"`
	Page   string `json:"page,omitempty"`
	// Text appears on the page, and Gone leaves it.
	Text string `json:"text,omitempty"`
	Gone string `json:"gone,omitempty"`
	// State is a control as the step leaves it: its role, name and state.
	State string `json:"state,omitempty"`
}

func invalid(en, zh string, args ...any) *i18n.Problem {
	return &i18n.Problem{Code: "bad_workflow", Message: i18n.T(en, zh).With(args...)}
}

func inStep(id string, err error) error {
	cause := i18n.AsProblem(err)
	problem := invalid("Step “%.80s”: %s", "步骤“%.80s”：%s", id, cause.Message)
	problem.Detail = cause.Detail
	return problem
}

// Parameter returns nil if there is none of that name.
func (w *Workflow) Parameter(name string) *wire.Parameter {
	if at := slices.IndexFunc(w.Parameters, func(p wire.Parameter) bool { return p.Name == name }); at >= 0 {
		return &w.Parameters[at]
	}
	return nil
}

// StepIndex returns -1 if there is no such step.
func (w *Workflow) StepIndex(id string) int {
	return slices.IndexFunc(w.Steps, func(step Step) bool { return step.ID == id })
}

// Scopes are the sites that the workflow lists, and those that its steps' addresses spell out.
func (w *Workflow) Scopes() []string {
	scopes := slices.Clone(w.Sites)
	for _, step := range w.Steps {
		if address, err := gate.Address(origin(catalog.Args(step.Args).String("url"))); err == nil {
			scopes = append(scopes, gate.ScopeOf(address))
		}
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// Info is the workflow's line in the list.
func (w *Workflow) Info(ref wire.WorkflowRef) wire.WorkflowInfo {
	return wire.WorkflowInfo{Ref: ref, Name: w.Name, Description: w.Description, Parameters: w.Parameters, Sites: w.Scopes(), Steps: len(w.Steps), Off: w.Off, Key: w.Key, Format: w.Format}
}

// ScopesGiven are the sites that the user gave for a parameter that is a step's whole address.
func (w *Workflow) ScopesGiven(passes []map[string]string) []string {
	var scopes []string
	for _, step := range w.Steps {
		if name := tag().FindStringSubmatch(origin(catalog.Args(step.Args).String("url"))); name != nil {
			for _, given := range passes {
				scopes = append(scopes, gate.Named(given[strings.TrimSpace(name[1])])...)
			}
		}
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// OpensItsPage reports whether the workflow starts in a tab of its own, and so has no use for the user's.
func (w *Workflow) OpensItsPage() bool {
	return w.Steps[0].Tool == catalog.ManageTab && w.Steps[0].Args["action"] == "open"
}

// NeedsOpenPage reports whether a step works on a tab before any has opened one.
func (w *Workflow) NeedsOpenPage(tools catalog.Catalog) bool {
	for _, step := range w.Steps {
		if tool := tools.Find(step.Tool); tool != nil && tool.RuleFor(step.Args).OnTab {
			return true
		}
		if step.Tool == catalog.ManageTab {
			break
		}
	}
	return false
}

// RunsCommands reports whether any step needs a shell.
func (w *Workflow) RunsCommands() bool {
	return slices.ContainsFunc(w.Steps, func(step Step) bool { return step.Tool == catalog.AgentExec })
}
