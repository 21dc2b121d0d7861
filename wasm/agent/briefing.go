package agent

import (
	"cmp"
	"context"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/skills"
	"outrigger/wasm/toolbar"
)

// These are in bytes, which bound tokens from above: counting tokens would load the vocabulary before a first request.
const (
	factsRoom  = 1200
	skillsRoom = 12_000
)

const (
	factsHeading  = "What you remember of the user (" + catalog.AgentMemory + " has more):\n"
	skillsHeading = "Skills. When one fits the task, first load it with " + catalog.AgentSkill + ":\n"
	skillsChanged = "[The skills have changed. These replace any earlier list.]\n"
	noSkills      = "There are none now."
)

// brief fixes what a new thread's system prompt says of memory and skills. Later, a change of skills is added to the
// history instead, so that the prefix stays.
func (r *runner) brief(ctx context.Context) error {
	if r.inAside() {
		return nil
	}
	now, thread := events.Briefing{Skills: r.skillsBriefing(ctx)}, r.thread()
	if thread.System == "" || thread.System == toolbar.SystemPrompt {
		if now.Facts, now.Private = r.factsBriefing(); now == thread.Briefing {
			return nil
		}
		return r.record(events.Event{Briefed: &now})
	}
	if now.Skills == r.skillsTold() {
		return nil
	}
	return r.record(events.Event{Note: &events.Note{Text: skillsChanged + cmp.Or(now.Skills, noSkills)}})
}

func (r *runner) mayUseNamed(name string) bool {
	tool := r.engine.Catalog.Find(name)
	return tool != nil && r.mayUse(tool)
}

func (r *runner) factsBriefing() (text string, private bool) {
	if !r.settings().Memory.InNewChats || !r.mayUseNamed(catalog.AgentMemory) {
		return "", false
	}
	book, err := r.engine.Memory.Read()
	if err != nil {
		return "", false // the chat can do without, and the Memory screen says what is wrong
	}
	if facts, afterReading := book.Brief(min(factsRoom, r.budget().Request/8)); facts != "" {
		return factsHeading + chat.AsData(facts), afterReading
	}
	return "", false
}

func (r *runner) usableSkills(ctx context.Context) (usable []skills.Skill) {
	if switches := r.settings().Skills; switches.Enabled && r.mayUseNamed(catalog.AgentSkill) {
		r.waiting(func() { usable = r.engine.Skills.Shelf(ctx).Usable(switches) })
	}
	return usable
}

func (r *runner) skillsBriefing(ctx context.Context) string {
	if list := skills.Brief(r.usableSkills(ctx), min(skillsRoom, r.budget().Request/4)); list != "" {
		return skillsHeading + list
	}
	return ""
}

// skillsTold returns the list of skills that the model now has.
func (r *runner) skillsTold() string {
	told := r.thread().Briefing.Skills
	for _, round := range r.rounds() {
		if list, changed := strings.CutPrefix(round.Text, skillsChanged); changed && round.Kind == chat.NoteRound {
			told = strings.TrimPrefix(list, noSkills)
		}
	}
	return told
}

// skillTools returns the tool that loads skills, if the model has been told of any.
func (r *runner) skillTools() []*catalog.Tool {
	asking := r.thread().Asking
	picked := asking != nil && asking.Message != nil && asking.Message.Skill != ""
	if !r.mayUseNamed(catalog.AgentSkill) || !picked && r.skillsTold() == "" {
		return nil
	}
	return []*catalog.Tool{r.engine.Catalog.Find(catalog.AgentSkill)}
}
