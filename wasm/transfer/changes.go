package transfer

import (
	"bytes"
	"slices"
	"strings"

	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
)

func same(a, b any) bool { return bytes.Equal(plainjson.Of(a), plainjson.Of(b)) }

// Changes lists what next has otherwise than current. An import removes nothing.
func Changes(current, next settings.Settings) (changes []wire.SettingChange) {
	before := valuesOf(current)
	for _, each := range entriesOf(next) {
		old, had := before[each.id()]
		if had && same(old, each.value) {
			continue
		}
		change := wire.SettingChange{ID: each.id(), Path: each.path, Entry: each.key, New: plainjson.Of(each.value), Loosens: !harmless(each.path, old, each.value)}
		if had {
			change.Old = plainjson.Of(old)
		}
		ref, _ := each.value.(settings.ModelRef)
		if assistant, is := each.value.(settings.Assistant); is {
			ref = assistant.Model
		}
		if _, saved := current.Endpoint(ref); !saved {
			if _, comes := next.Endpoint(ref); comes {
				change.Needs = entry{path: "providers", key: ref.Provider}.id()
			}
		}
		changes = append(changes, change)
	}
	return changes
}

// Replacement lists what changes when next takes the place of current, as in a restore. An entry that goes has no New.
func Replacement(current, next settings.Settings) []wire.SettingChange {
	changes, after := Changes(current, next), valuesOf(next)
	for _, each := range entriesOf(current) {
		if _, stays := after[each.id()]; !stays {
			changes = append(changes, wire.SettingChange{ID: each.id(), Path: each.path, Entry: each.key, Old: plainjson.Of(each.value), Loosens: !dispensable(each)})
		}
	}
	return changes
}

// dispensable names the entries that hold nothing back. The loss of any other counts as loosening.
func dispensable(e entry) bool {
	switch e.path {
	case "providers", "assistants", "prompts", "toolbar.actions", "daemons":
		return true
	}
	return e.path == "skills.switched" && e.value == true
}

// harmless names the changes that let nothing more happen and send nothing elsewhere. Any other, as of a setting that is
// added later, counts as loosening.
func harmless(path string, old, next any) bool {
	switch path {
	case "temperature", "effort", "historyTurns", "preselect", "summaryLength", "typingDelayMillis", "sound", "language", "theme",
		"prompts", "toolbar.actions", "toolbar.iconsOnly", "toolbar.shown", "toolbar.blockedSites", "memory.maxFacts", "memory.maxSummaries",
		"limits.requestSeconds", "limits.toolSeconds", "limits.questionSeconds", "limits.approvalSeconds", "daemons":
		return true
	case "masking", "confirmSensitive", "confirmConsequential":
		return next == true
	case "lending.enabled", "lending.terminal", "toolbar.enabled", "memory.inNewChats", "skills.enabled", "skills.switched",
		"knowledge.helperReranks", "research.knowledge", "research.unattended":
		return next == false
	case "lending.screenshots", "lending.scripts", "limits.steps", "limits.runSeconds", "research.pages", "research.minutes", "research.tokens":
		return next.(int) < old.(int)
	case "limits.runTokens":
		return lowerCap(old.(int), next.(int))
	case "limits.runCost":
		return lowerCap(old.(float64), next.(float64))
	case "mode":
		return next == settings.ReadOnly || old == settings.Auto
	case "research.engine":
		return next == settings.NoSearch
	case "model", "helperModel", "visionModel", "knowledge.embeddingModel", "knowledge.rerankModel":
		return old.(settings.ModelRef).Provider == next.(settings.ModelRef).Provider
	case "providers":
		here, known := old.(settings.Provider)
		there := next.(settings.Provider)
		return known && here.BaseURL == there.BaseURL && here.APIKey == there.APIKey && keepsPrices(here.Models, there.Models)
	}
	return strings.HasPrefix(path, "reflection.")
}

// keepsPrices matters as prices count towards the cap on cost.
func keepsPrices(old, next []settings.Model) bool {
	return !slices.ContainsFunc(old, func(model settings.Model) bool {
		var namesake settings.Model
		if at := slices.IndexFunc(next, func(each settings.Model) bool { return each.Name == model.Name }); at >= 0 {
			namesake = next[at]
		}
		return !same(model.Prices, namesake.Prices)
	})
}

// lowerCap compares caps of which 0 is none.
func lowerCap[N int | float64](old, next N) bool { return next != 0 && (old == 0 || next < old) }

// Apply returns current with the chosen ones of the changes that lead to next, and how many those are.
func Apply(current, next settings.Settings, changes []wire.SettingChange, chosen []string) (settings.Settings, int) {
	wanted, values := map[string]bool{}, valuesOf(next)
	for _, id := range chosen {
		wanted[id] = true
	}
	var made []entry
	for _, change := range changes {
		if wanted[change.ID] && (change.Needs == "" || wanted[change.Needs]) {
			made = append(made, entry{change.Path, change.Entry, values[change.ID]})
		}
	}
	return with(current, made), len(made)
}

// Undo returns current without an import's changes, but for those that were changed again, which it counts.
func Undo(current settings.Settings, done wire.SettingsImport) (_ settings.Settings, kept int) {
	before, now := valuesOf(done.Before), valuesOf(current)
	var back []entry
	for _, each := range entriesOf(done.After) {
		switch old := before[each.id()]; {
		case same(old, each.value) || same(old, now[each.id()]):
		case same(each.value, now[each.id()]):
			back = append(back, entry{each.path, each.key, old})
		default:
			kept++
		}
	}
	undone := with(current, back)
	// The user may since have made a provider from the file the default.
	if _, saved := undone.Endpoint(undone.Model); !saved {
		undone.Model = done.Before.Model
	}
	return undone, kept
}
