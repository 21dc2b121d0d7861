package workflow

import (
	"cmp"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

// Review puts a workflow into words, for the user to check before saving it.
func (w *Workflow) Review(tools catalog.Catalog) wire.WorkflowReview {
	review := wire.WorkflowReview{Parameters: w.Parameters}
	for _, step := range w.Steps {
		rule := tools.Find(step.Tool).RuleFor(step.Args)
		review.Steps = append(review.Steps, wire.StepReview{ID: step.ID, Label: rule.Label, Details: w.details(step, rule), Success: step.Expect.inWords()})
	}
	return review
}

// details are what a step acts on and with which values, as templates.
func (w *Workflow) details(s Step, rule catalog.Rule) (lines []string) {
	fields, _ := s.Args["fields"].([]any)
	for i, target := range s.Targets {
		target.Name = cmp.Or(w.fieldLabel(s, i), target.Name)
		// A field's context is often just its neighbour's label.
		if (fields != nil || s.Tool == catalog.KeyboardInput) && target.Name != "" && !HasTags(target.Context) {
			target.Context = ""
		}
		lines = append(lines, strings.Join(slices.DeleteFunc([]string{target.Context, target.Name}, func(part string) bool { return part == "" }), " › "))
	}
	for i, field := range fields {
		given, _ := field.(map[string]any)
		if i >= len(lines) {
			lines = append(lines, catalog.Args(given).String("text")+catalog.Args(given).String("column"))
		}
		lines[i] += " ← " + catalog.Args(given).String("value")
	}
	for _, name := range slices.Compact(append([]string{rule.Address}, rule.Shows...)) {
		if value, _ := s.Args[name].(string); value != "" {
			lines = append(lines, value)
		}
	}
	return lines
}

func (e Expect) inWords() (signs []i18n.Text) {
	add := func(value, en, zh string) {
		if value != "" {
			signs = append(signs, i18n.T(en, zh).With(value))
		}
	}
	if e.Status != 0 {
		signs = append(signs, i18n.T("%s is answered with %d", "%s 返回 %d").With(e.Sent, e.Status))
	} else {
		add(e.Sent, "%s is accepted", "%s 被接受")
	}
	add(e.Page, "It leads to %s", "转到 %s")
	add(e.Text, "“%s” appears", "出现“%s”")
	add(e.Gone, "“%s” goes away", "“%s”消失")
	add(e.State, "It leaves “%s”", "结果为“%s”")
	if e.Sent != "" {
		signs = append(signs, i18n.T("The page shows no error", "页面没有显示错误"))
	}
	return signs
}
