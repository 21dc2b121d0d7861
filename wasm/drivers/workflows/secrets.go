package workflows

import (
	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

// lackedSecret names the first of a step's secrets that this worker has not been given.
func lackedSecret(r run.Handle, step *events.ForWorkflow) string {
	for _, name := range step.Secrets {
		if run.Secrets(r).Given[name] == "" {
			return name
		}
	}
	return ""
}

// askForSecret asks in the chat, unless the user has just declined to answer.
func askForSecret(r run.Handle, pass *chat.Pass, step, name string) error {
	if len(pass.Calls) > 0 {
		last := pass.Calls[len(pass.Calls)-1]
		if last.Workflow.Errand == events.ToAskSecret && last.Round.Seq > r.State().Run.Seq && (last.Approval == nil || last.Approval.Answer != events.AllowOnce) {
			return i18n.Fail("no_secret", "The workflow needs “%s” to go on. Resume to enter it.", "工作流需要“%s”才能继续。请点击继续并输入。", name)
		}
	}
	return run.Call(r, events.Call{
		Tool: catalog.ClarifyQuestion, Args: string(plainjson.Of(catalog.Args{"question": name, "options": []string{}})),
		Workflow: &events.ForWorkflow{Step: step, Errand: events.ToAskSecret, Secrets: []string{name}},
	})
}
