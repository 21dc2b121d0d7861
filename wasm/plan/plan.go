// Package plan reads and checks the arguments of plan_task.
package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
)

// MaxSubtasks bounds one plan.
const MaxSubtasks = 20

// NameRunes is how much of a subtask's name is shown.
const NameRunes = 200

// ThreadID names the thread of a subtask, by the plan's call.
func ThreadID(call, subtask string) string { return call + "/" + subtask }

// Policy is what follows a subtask's failure.
type Policy string

const (
	// Continue goes on with the subtasks that do not depend on it.
	Continue Policy = "continue"
	// Retry sends it back a few times first.
	Retry Policy = "retry"
	// Rollback starts nothing further, and undoes what can be undone.
	Rollback Policy = "rollback"
)

// Subtask is one part of a plan.
type Subtask struct {
	ID, Name, Description string
	Dependencies          []string
	// Condition, if set, is judged against the dependencies' reports.
	Condition string
	Complex   bool
	OnFailure Policy
}

// Plan is a task in parts.
type Plan struct {
	Task     string
	Parallel bool
	// Subtasks each come after those that they depend on, and otherwise in the order given.
	Subtasks []Subtask
}

// Read returns the plan in checked arguments. The error is worded for the model to correct.
func Read(args catalog.Args) (Plan, error) {
	plan := Plan{Task: args.String("taskDescription"), Parallel: args.String("strategy") == "parallel"}
	given, _ := args["subtasks"].([]any)
	if len(given) == 0 || len(given) > MaxSubtasks {
		return plan, fmt.Errorf("give from 1 to %d subtasks", MaxSubtasks)
	}
	var waiting []Subtask
	for _, item := range given {
		fields := catalog.Args(item.(map[string]any))
		subtask := Subtask{
			ID: fields.String("id"), Name: fields.String("name"), Description: fields.String("description"), Condition: fields.String("condition"),
			Complex:   fields.Bool("isComplex") || args.Bool("isComplex"),
			OnFailure: cmp.Or(Policy(fields.String("onFailure")), Policy(args.String("onFailure")), Continue),
		}
		dependencies, _ := fields["dependencies"].([]any)
		for _, id := range dependencies {
			subtask.Dependencies = append(subtask.Dependencies, id.(string))
		}
		if has(waiting, subtask.ID) {
			return plan, fmt.Errorf("two subtasks have the id %.40q", subtask.ID)
		}
		waiting = append(waiting, subtask)
	}
	var err error
	plan.Subtasks, err = inOrder(waiting)
	return plan, err
}

func has(subtasks []Subtask, id string) bool {
	return slices.ContainsFunc(subtasks, func(subtask Subtask) bool { return subtask.ID == id })
}

func inOrder(waiting []Subtask) ([]Subtask, error) {
	for _, subtask := range waiting {
		for _, id := range subtask.Dependencies {
			if !has(waiting, id) {
				return nil, fmt.Errorf("subtask %.40q depends on %.40q, which is not in the plan", subtask.ID, id)
			}
		}
	}
	var ordered []Subtask
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(subtask Subtask) bool {
			return !slices.ContainsFunc(subtask.Dependencies, func(id string) bool { return !has(ordered, id) })
		})
		if next < 0 {
			var ids []string
			for _, subtask := range waiting {
				ids = append(ids, subtask.ID)
			}
			return nil, fmt.Errorf("the dependencies form a cycle among %.200s", strings.Join(ids, ", "))
		}
		ordered = append(ordered, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return ordered, nil
}
