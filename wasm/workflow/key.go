package workflow

import (
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
)

// SetKey checks the template that tells one job from another. A parameter's bare name stands for its value.
func (w *Workflow) SetKey(template string, tools catalog.Catalog) error {
	if template = strings.TrimSpace(template); w.Parameter(template) != nil {
		template = "{{" + template + "}}"
	}
	if w.Key = template; template == "" {
		return nil
	}
	quoted, err := w.checkTemplates(Step{Expect: Expect{Text: template}}, nil)
	if err != nil {
		return invalid("The key: %s", "去重键：%s", i18n.AsProblem(err).Message)
	}
	if !strings.Contains(template, "{{") {
		return invalid("The key “%.80s” is the same for every run. Make it of a parameter, like {{invoice}}.",
			"去重键“%.80s”每次运行都相同。请使用参数，例如 {{invoice}}。", template)
	}
	changes := func(step Step) bool { return tools.Find(step.Tool).RuleFor(step.Args).Effect != catalog.Reads }
	for _, id := range quoted {
		if at := w.StepIndex(id); at < 0 || !slices.ContainsFunc(w.Steps[at+1:], changes) {
			return invalid("The key needs “%.80s” to be a step that runs before the one that submits.", "去重键引用的“%.80s”必须是在提交之前运行的步骤。", id)
		}
	}
	return nil
}
