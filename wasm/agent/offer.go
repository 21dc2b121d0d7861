package agent

import (
	"context"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/preselect"
)

const (
	maxFound = 4
	// maxOffered is the most tools that providers take in a request.
	maxOffered = 128
)

// preselect offers the tools that the latest message is likely to need.
func (r *runner) preselect(ctx context.Context) error {
	r.refreshServers(ctx)
	if err := r.brief(ctx); err != nil {
		return err
	}
	r.listCollections(ctx)
	asking, enabled := r.thread().Asking, r.enabledTools()
	// A message that brings its own page, as a summary does, needs nothing more.
	if asking.Message != nil && asking.Message.IsSummary() {
		return r.offer(coreOf(enabled), asking.Seq)
	}
	request := asking.Text
	if asking.Message == nil {
		request = r.thread().Spawned.Task
	}
	if chosen := r.pickedTools(); len(chosen) > 0 || r.settings().Preselect != settings.HelperPicks {
		return r.offer(slices.Concat(coreOf(enabled), chosen, preselect.Suggest(enabled, request)), asking.Seq)
	}
	if len(enabled) <= preselect.MaxPicked {
		return r.offer(enabled, asking.Seq)
	}
	// The light call sees no history, attachment, memory, skill or collection, so it may answer only where there is none.
	mayAnswer := asking.Message != nil && len(r.rounds()) == 1 && len(asking.Message.Attachments)+len(asking.Calls) == 0 &&
		r.thread().Briefing == events.Briefing{} && len(r.collections) == 0
	reply, err := r.help(ctx, lightCall{purpose: events.ForPreselect, system: preselect.PickPrompt(enabled, mayAnswer), text: request})
	if err != nil {
		return err
	}
	picked, answer := preselect.ReadPick(enabled, reply)
	switch {
	case mayAnswer && answer != "":
		// The round is left without tools, so they are picked if a review sends the answer back.
		return r.record(events.Event{Reply: &events.Reply{Text: answer}})
	case picked == nil:
		picked = append(coreOf(enabled), preselect.Suggest(enabled, request)...)
	}
	if finder := enabled.Find(catalog.FindTools); finder != nil {
		picked = append(picked, finder)
	}
	return r.offer(picked, asking.Seq)
}

func coreOf(tools catalog.Catalog) []*catalog.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return !tool.Core })
}

// offer records whatever the next request changes in its prefix: more tools, or another system prompt.
func (r *runner) offer(tools []*catalog.Tool, forRound int) error {
	thread, offered := r.thread(), &events.Offered{For: forRound}
	if system := r.systemPrompt(); system != thread.System {
		offered.System = system
	}
	tools = slices.Concat(tools, r.attachmentTools(), r.skillTools(), r.knowledgeTools(), r.checklistTools())
	// Tools that have gone, such as an earlier page's, leave room for others.
	room := maxOffered - len(r.offeredTools())
	for i, tool := range tools {
		if !thread.Offers(tool.Name) && slices.Index(tools, tool) == i && len(offered.Tools) < room {
			offered.Tools = append(offered.Tools, events.ToolSpec{Name: tool.Name, Description: r.describe(tool), Schema: tool.Schema()})
		}
	}
	if offered.System == "" && offered.Tools == nil && forRound == 0 {
		return nil
	}
	return r.record(events.Event{Offered: offered})
}

func (r *runner) describe(tool *catalog.Tool) string {
	if tool.Name == catalog.DispatchTask {
		return tool.Description + " subAgentId is one of: " + r.assistantNames() + "."
	}
	if tool.Name == catalog.FindTools && r.serverNames() != nil {
		return tool.Description + " Also those of the MCP servers " + strings.Join(r.serverNames(), ", ") + "."
	}
	if tool.Name == catalog.SearchKnowledge && len(r.collections) > 0 {
		return tool.Description + " Collections: " + chat.Clip(strings.Join(r.collections, ", "), 400) + "."
	}
	return tool.Description
}

func (r *runner) assistantNames() string {
	var names []string
	for _, assistant := range r.settings().AllAssistants() {
		if name := chat.Clip(assistant.Name, 200); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// offeredTools returns the tools of the next request: those offered so far, less any switched off since.
func (r *runner) offeredTools() []llm.Tool {
	var tools []llm.Tool
	current := r.tools()
	for _, spec := range r.thread().Tools {
		if tool := current.Find(spec.Name); tool != nil && r.mayUse(tool) && len(tools) < maxOffered {
			tools = append(tools, llm.Tool(currentSpec(spec, tool)))
		}
	}
	return tools
}

func (r *runner) findTools(ctx context.Context, args catalog.Args) (wire.BrowserResult, error) {
	r.refreshServers(ctx)
	enabled := r.enabledTools()
	found := preselect.Search(enabled, args.String("query"), maxFound)
	var hint string
	if best := preselect.Search(r.engine.Catalog, args.String("query"), 1); len(best) > 0 && r.lacksDaemon(best[0]) && r.mayUse(best[0]) {
		hint = best[0].Name + " needs " + withoutDaemon
	}
	if len(found) > 0 {
		return wire.BrowserResult{Text: "Ready to call: " + toolNames(found), Hint: hint}, r.offer(found, 0)
	}
	hidden := slices.DeleteFunc(enabled, func(tool *catalog.Tool) bool { return r.thread().Offers(tool.Name) })
	return wire.BrowserResult{Text: "No tool matches. You can load these by name: " + toolNames(hidden), Hint: hint}, nil
}

func toolNames(tools []*catalog.Tool) string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return strings.Join(names, ", ")
}
