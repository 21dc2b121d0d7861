// Package skills has agent_skill, and tells a model which skills and workflows there are.
package skills

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"mime"
	"path"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/textfile"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon/agentd"
	"outrigger/wasm/filespace"
	"outrigger/wasm/run"
	"outrigger/wasm/skills"
	"outrigger/wasm/workflow"
	"outrigger/wasm/workspace"
)

const listedResources = 100

// Tool is the handler.
type Tool struct {
	Skills       *skills.Folders
	ReadDocument func(name, mediaType string, data []byte) (wire.Document, error)
	Workflows    workflow.Library
	Files        *filespace.Space
	// DriverFor returns what drives the thread of a job, unless the job cannot run.
	DriverFor func(workflow.Job) (events.Driver, error)
}

// Aim implements run.Handler.
func (f Tool) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	if a.Args.String("action") != "run" {
		return run.Func(f.runSkillTool), nil
	}
	if name := a.Args.String("file"); name != "" {
		f.Files.Find(r, name).AimSend(a)
	}
	return run.Func(f.runWorkflow), nil
}

// Attach has the core load the skill that the user picked.
func Attach(state *chat.State, message *events.Message, name string) {
	if message.Skill = chat.Clip(name, 64); message.Skill != "" {
		state.AddRead(message, catalog.AgentSkill, catalog.Args{"name": message.Skill})
		message.Context += fmt.Sprintf("\n[The user picked the skill %q. Follow it]", message.Skill)
	}
}

func (f Tool) runSkillTool(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	if a.Args.String("action") == "propose" {
		return proposeSkill(a.Args.String("content"))
	}
	usable := f.usableSkills(ctx, r)
	skill := skills.Named(usable, a.Args.String("name"))
	switch {
	case a.Args.String("action") == "list":
		return f.list(ctx, r, a, usable)
	case len(usable) == 0:
		return run.Reply{}, run.Failure("no skill is switched on.")
	case skill == nil:
		return run.Reply{}, run.Failure("no skill named %.64q is switched on. Use the action list.", a.Args.String("name"))
	case a.Args.String("resource") != "":
		return f.loadResource(ctx, r, a, skill)
	}
	heading := "The skill " + skill.Name + "."
	if count := len(skill.Resources); count > 0 {
		heading += fmt.Sprintf(" Its %d resource(s), to load when needed: %s", count, strings.Join(skill.Resources[:min(count, listedResources)], ", "))
	}
	return skillPage(r, a, heading, skill.Body)
}

func (f Tool) list(ctx context.Context, r run.Handle, a *run.Attempt, usable []skills.Skill) (run.Reply, error) {
	listed := chat.Lines(skills.Lines(usable), workflowsBriefing(f.usableWorkflows(ctx, r), math.MaxInt))
	if listed == "" {
		return run.Reply{}, run.Failure("no skill is switched on.")
	}
	return skillPage(r, a, "Skills:", listed)
}

func (f Tool) loadResource(ctx context.Context, r run.Handle, a *run.Attempt, skill *skills.Skill) (reply run.Reply, err error) {
	name := path.Clean(strings.ReplaceAll(a.Args.String("resource"), `\`, "/"))
	if !slices.Contains(skill.Resources, name) {
		return reply, run.Failure("%s has no resource %.200q. Load the skill to see those that it has.", skill.Name, name)
	}
	ctx, cancel := run.InToolTime(ctx, r)
	defer cancel()
	var document wire.Document
	r.Waiting(func() {
		var data []byte
		data, err = f.Skills.Resource(ctx, skill, name)
		text := textfile.Decode(data)
		if document.Text = string(text); err == nil && (workspace.IsDocument(name) || !textfile.IsText(text)) {
			document, err = f.ReadDocument(name, mime.TypeByExtension(path.Ext(name)), data)
		}
	})
	switch {
	case err != nil:
		return reply, run.Failure("%s", agentd.Reason(err))
	case document.PictureID != "":
		return run.Reply{Text: name + " is an image.", Image: &events.File{ID: document.PictureID, Name: name, Type: "image/jpeg"}}, nil
	case document.Text == "":
		return reply, run.Failure("%s holds no text that can be read: %s.", name, filespace.Unreadable[cmp.Or(document.Unreadable, "empty")])
	}
	reply, err = skillPage(r, a, name+":", document.Text)
	reply.Gaps = document.Gaps
	return reply, err
}

// skillPage returns a page of a skill's text. It is not marked as data: the user installed it as instructions.
func skillPage(r run.Handle, a *run.Attempt, heading, text string) (run.Reply, error) {
	cursor := a.Args.Int("cursor")
	if cursor < 0 || cursor > len(text) {
		return run.Reply{}, run.Failure("the cursor must be from 0 to %d.", len(text))
	}
	page := r.Counter().FirstPage(text[cursor:], a.Page)
	if end := cursor + len(page); end < len(text) {
		a.Args["cursor"] = end
		page += fmt.Sprintf("\n[Read to byte %d of %d. For more, call %s %s]", end, len(text), catalog.AgentSkill, plainjson.Of(a.Args))
	}
	return run.Reply{Text: heading, Hint: page}, nil
}

// proposeSkill only draws a card, from which the user can review and save the skill.
func proposeSkill(text string) (run.Reply, error) {
	text = chat.Visible(text)
	manifest, err := skills.Parse(text, "")
	if err == nil && manifest.Body == "" {
		err = fmt.Errorf("the skill has no instructions below its front matter")
	}
	if err != nil {
		return run.Reply{}, run.Failure("%v", err)
	}
	return run.Reply{
		Text: "The draft is shown to the user. It is not saved unless they review and save it.",
		Card: &events.Card{Kind: "skill", Data: plainjson.Of(catalog.Args{"name": manifest.Name, "description": manifest.Description, "text": text})},
	}, nil
}
