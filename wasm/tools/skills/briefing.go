package skills

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/offer"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
	"outrigger/wasm/skills"
)

const (
	// skillsRoom is in bytes, which bound tokens from above: counting tokens would load the vocabulary before a first request.
	skillsRoom = 12_000

	skillsHeading    = "Skills. When one fits the task, first load it with " + catalog.AgentSkill + ":\n"
	workflowsHeading = "Saved workflows (* is required). When one fits the task, call " + catalog.AgentSkill + " with action run, name and params. With file, it runs for each row:\n"
	skillsChanged    = "[The skills have changed. These replace any earlier list.]\n"
	noSkills         = "There are none now."
)

// Contribution lists the skills, and offers the tool that loads them.
func (f Tool) Contribution() offer.Contribution {
	return offer.Contribution{Prepare: f.brief, Standing: skillTools}
}

// brief puts the list in a new thread's system prompt. Later, a change is added to the history instead, so that the prefix stays.
func (f Tool) brief(ctx context.Context, r run.Handle, briefing *events.Briefing) error {
	list := f.skillsBriefing(ctx, r)
	if briefing != nil {
		briefing.Skills = list
	} else if list != skillsTold(r) {
		return r.Record(events.Event{Note: &events.Note{Text: skillsChanged + cmp.Or(list, noSkills)}})
	}
	return nil
}

func (f Tool) usableSkills(ctx context.Context, r run.Handle) (usable []skills.Skill) {
	if switches := r.Settings().Skills; switches.Enabled && run.MayUseNamed(r, catalog.AgentSkill) {
		r.Waiting(func() { usable = f.Skills.Shelf(ctx).Usable(switches) })
	}
	return usable
}

func (f Tool) skillsBriefing(ctx context.Context, r run.Handle) string {
	room := min(skillsRoom, r.Budget().Request/4)
	list := skills.Brief(f.usableSkills(ctx, r), room)
	if list != "" {
		list = skillsHeading + list
	}
	return chat.Lines(list, workflowsBriefing(f.usableWorkflows(ctx, r), room/3))
}

// workflowsBriefing lists as many as fit so many bytes.
func workflowsBriefing(usable []wire.WorkflowInfo, room int) string {
	if len(usable) == 0 {
		return ""
	}
	lines := workflowLines(usable)
	for at, line := range lines {
		if room -= len(line) + 1; room < 0 {
			lines = append(lines[:at], fmt.Sprintf("%d more are shown by the action list.", len(lines)-at))
			break
		}
	}
	return workflowsHeading + strings.Join(lines, "\n")
}

// skillsTold returns the list of skills that the model now has.
func skillsTold(r run.Handle) string {
	told := r.Thread().Briefing.Skills
	for _, round := range profile.Rounds(r) {
		if list, changed := strings.CutPrefix(round.Text, skillsChanged); changed && round.Kind == chat.NoteRound {
			told = strings.TrimPrefix(list, noSkills)
		}
	}
	return told
}

// skillTools returns the tool that loads skills, if the model has been told of any.
func skillTools(r run.Handle) catalog.Catalog {
	asking := r.Thread().Asking
	picked := asking != nil && asking.Message != nil && asking.Message.Skill != ""
	if !picked && skillsTold(r) == "" {
		return nil
	}
	return run.Usable(r, catalog.AgentSkill)
}
