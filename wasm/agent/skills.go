package agent

import (
	"bytes"
	"context"
	"fmt"
	"mime"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/skills"
)

const listedResources = 100

// attachSkill has the core load the skill that the user picked.
func (s *session) attachSkill(message *events.Message, name string) {
	if message.Skill = chat.Clip(name, 64); message.Skill != "" {
		s.addRead(message, catalog.AgentSkill, catalog.Args{"name": message.Skill})
		message.Context += fmt.Sprintf("\n[The user picked the skill %q. Follow it]", message.Skill)
	}
}

func (r *runner) runSkillTool(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	if a.args.String("action") == "propose" {
		return proposeSkill(a.args.String("content"))
	}
	usable := r.usableSkills(ctx)
	skill := skills.Named(usable, a.args.String("name"))
	switch {
	case len(usable) == 0:
		return wire.BrowserResult{}, failure("no skill is switched on.")
	case a.args.String("action") == "list":
		return r.skillPage(a, "Skills:", skills.Lines(usable))
	case skill == nil:
		return wire.BrowserResult{}, failure("no skill named %.64q is switched on. Use the action list.", a.args.String("name"))
	case a.args.String("resource") != "":
		return r.loadResource(ctx, a, skill)
	}
	heading := "The skill " + skill.Name + "."
	if count := len(skill.Resources); count > 0 {
		heading += fmt.Sprintf(" Its %d resource(s), to load when needed: %s", count, strings.Join(skill.Resources[:min(count, listedResources)], ", "))
	}
	return r.skillPage(a, heading, skill.Body)
}

func (r *runner) loadResource(ctx context.Context, a *attempt, skill *skills.Skill) (reply wire.BrowserResult, err error) {
	name := path.Clean(strings.ReplaceAll(a.args.String("resource"), `\`, "/"))
	if !slices.Contains(skill.Resources, name) {
		return reply, failure("%s has no resource %.200q. Load the skill to see those that it has.", skill.Name, name)
	}
	ctx, cancel := r.inToolTime(ctx)
	defer cancel()
	var document wire.Document
	r.waiting(func() {
		var data []byte
		data, err = r.engine.Skills.Resource(ctx, skill, name)
		if document.Text = string(data); err == nil && (documentName.MatchString(name) || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0) {
			document, err = r.engine.Browser.ReadDocument(name, mime.TypeByExtension(path.Ext(name)), data)
		}
	})
	switch {
	case err != nil:
		return reply, failure("%s", chat.Clip(daemonTrouble(err), reasonRunes))
	case document.PictureID != "":
		return wire.BrowserResult{Text: name + " is an image.", Image: &events.File{ID: document.PictureID, Name: name, Type: "image/jpeg"}}, nil
	case document.Text == "":
		return reply, failure("%s holds no text that can be read.", name)
	}
	return r.skillPage(a, name+":", document.Text)
}

// skillPage returns a page of a skill's text. It is not marked as data: the user installed it as instructions.
func (r *runner) skillPage(a *attempt, heading, text string) (wire.BrowserResult, error) {
	cursor := a.args.Int("cursor")
	if cursor < 0 || cursor > len(text) {
		return wire.BrowserResult{}, failure("the cursor must be from 0 to %d.", len(text))
	}
	page := r.engine.Counter.FirstPage(text[cursor:], r.pageFor(a.call))
	if end := cursor + len(page); end < len(text) {
		a.args["cursor"] = end
		page += fmt.Sprintf("\n[Read to byte %d of %d. For more, call %s %s]", end, len(text), catalog.AgentSkill, plainjson.Of(a.args))
	}
	return wire.BrowserResult{Text: heading, Hint: page}, nil
}

// proposeSkill only draws a card, from which the user can review and save the skill.
func proposeSkill(text string) (wire.BrowserResult, error) {
	text = chat.Visible(text)
	manifest, err := skills.Parse(text, "")
	if err == nil && manifest.Body == "" {
		err = fmt.Errorf("the skill has no instructions below its front matter")
	}
	if err != nil {
		return wire.BrowserResult{}, failure("%v", err)
	}
	return wire.BrowserResult{
		Text: "The draft is shown to the user. It is not saved unless they review and save it.",
		Card: &events.Card{Kind: "skill", Data: plainjson.Of(catalog.Args{"name": manifest.Name, "description": manifest.Description, "text": text})},
	}, nil
}
