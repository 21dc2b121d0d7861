package agent

import (
	"context"
	"fmt"

	"outrigger/shared/catalog"
	"outrigger/shared/wire"
)

// runCoreTool returns a verdict if the call is wrong. Any other error ends the run.
func (r *runner) runCoreTool(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	if a.tool.Foreign != nil {
		return r.callServer(ctx, a)
	}
	switch a.tool.Name {
	case catalog.FindTools:
		return r.findTools(ctx, a.args)
	case catalog.PlanTask:
		return r.planTask(ctx, a)
	case catalog.DispatchTask:
		return r.dispatchTask(ctx, a)
	case catalog.RunTask:
		return r.runTask(ctx, a)
	case catalog.WaitTime:
		return r.waitTime(ctx, a)
	case catalog.ClarifyQuestion:
		return r.clarify(ctx, a)
	case catalog.SteerResearch:
		return r.awaitSteering(ctx, a.call)
	case catalog.AgentMemory:
		return r.runMemoryTool(a)
	case catalog.AgentSkill:
		return r.runSkillTool(ctx, a)
	case catalog.SearchChats:
		return r.searchChats(a.args)
	case catalog.ReadAttachment:
		return r.readAttachment(a)
	case catalog.SearchKnowledge:
		return r.searchKnowledge(ctx, a)
	case catalog.SummarizeText:
		return r.summarizeText(ctx, a)
	case catalog.GenerateChecklist:
		return r.generateChecklist(ctx, a)
	case catalog.ExecLog:
		return r.execLog(a)
	case catalog.AgentFile, catalog.AgentSearch, catalog.AgentTrash:
		return r.runFileTool(ctx, a)
	case catalog.AgentExec:
		return r.runCommand(ctx, a)
	case catalog.ManageAgent:
		return r.manageAgent(ctx, a)
	case catalog.ListTabs:
		return r.listTabs(a)
	default:
		return wire.BrowserResult{}, fmt.Errorf("%s has no implementation", a.tool.Name)
	}
}
