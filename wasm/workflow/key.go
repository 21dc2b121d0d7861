package workflow

import (
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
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

const maxKeyRunes = 300

// key is "" until the steps that it quotes are behind the pass, which has got to the step at an index.
func (k *walk) key(at int) (string, error) {
	all, _ := pieces(k.Workflow.Key) // SetKey has checked it
	for _, each := range all {
		for _, name := range []string{each.name, each.condition} {
			if path := strings.Split(name, "."); path[0] == "step" && k.Workflow.StepIndex(path[1]) >= at {
				return "", nil
			}
		}
	}
	if k.Workflow.Key == "" {
		return "", nil
	}
	filled, _, _, err := k.fillIn(Step{Expect: Expect{Text: k.Workflow.Key}})
	blank, _ := render(k.Workflow.Key, func(string) (string, error) { return "", nil }, verbatim)
	switch key := strings.TrimSpace(filled.Expect.Text); {
	case err != nil:
		return "", err
	case strings.Join(strings.Fields(key), "") == strings.Join(strings.Fields(blank), ""):
		return "", invalid("The key, %s, is empty, so nothing shows whether this was done before. Give it a value.", "去重键 %s 为空，无法判断是否已提交过。请填写。", k.Workflow.Key)
	case utf8.RuneCountInString(key) > maxKeyRunes:
		return "", invalid("The key, %s, is over %d characters. Make it of something shorter.", "去重键 %s 超过 %d 个字符，请改用更短的内容。", k.Workflow.Key, maxKeyRunes)
	default:
		return key, nil
	}
}

// keyed gives a move its pass's key, or ends a pass that has none to give.
func (k *walk) keyed(move Move, at int, end *events.Pass) Move {
	var err error
	if move.Key, err = k.key(at); err != nil {
		end.Outcome, end.Problem = events.Failed, i18n.AsProblem(err)
		end.NothingSent = !slices.ContainsFunc(k.pass.Calls, func(call *chat.Call) bool { return len(call.Receipts) > 0 && !k.onlySignedIn(call) })
		return Move{End: end}
	}
	return move
}

// MayRetry reports whether a pass failed in a way that leaves the application as it was.
func MayRetry(ended *events.Pass) bool {
	hasRun := slices.ContainsFunc(ended.Steps, func(step events.StepOutcome) bool { return step.Call != "" })
	return (ended.Outcome == events.Failed || ended.Outcome == events.Refused) && (ended.NothingSent || ended.Rejected || !hasRun)
}
