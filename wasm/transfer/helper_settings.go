package transfer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// helperConfig is AI Helper's settings. Taking a key removes it, so what is left was not carried over.
type helperConfig struct {
	left map[string]gjson.Result
	err  error
}

// take gives use the key's value, if it has one. A value of another type spoils the file.
func (c *helperConfig) take(key string, fits func(gjson.Result) bool, use func(gjson.Result)) {
	value := c.left[key]
	delete(c.left, key)
	switch {
	case value.Type == gjson.Null:
	case fits(value):
		use(value)
	default:
		c.err = fmt.Errorf("%s cannot be %.40s", key, value.Raw)
	}
}

func (c *helperConfig) text(key string) (text string) {
	c.take(key, func(v gjson.Result) bool { return v.Type == gjson.String }, func(v gjson.Result) { text = strings.TrimSpace(v.Str) })
	return text
}

func (c *helperConfig) number(key string, use func(float64)) {
	c.take(key, func(v gjson.Result) bool { return unquoted(v).Type == gjson.Number }, func(v gjson.Result) { use(unquoted(v).Num) })
}

// unquoted takes a number out of the quotes in which a form's field stores it.
func unquoted(value gjson.Result) gjson.Result {
	if inner := gjson.Parse(value.Str); inner.Type == gjson.Number && gjson.Valid(value.Str) {
		return inner
	}
	return value
}

func (c *helperConfig) flag(key string, use func(bool)) {
	c.take(key, gjson.Result.IsBool, func(v gjson.Result) { use(v.Bool()) })
}

func (c *helperConfig) list(key string) (items []gjson.Result) {
	c.take(key, gjson.Result.IsArray, func(v gjson.Result) { items = v.Array() })
	return items
}

func readHelperSettings(config gjson.Result, current settings.Settings) (Contents, error) {
	c, s := &helperConfig{left: config.Map()}, current
	s.Providers, s.Assistants, s.Prompts, s.Toolbar.Actions, s.Toolbar.BlockedSites = nil, nil, nil, nil, nil

	address, key := cmp.Or(c.text("apiBase"), settings.Presets[0].BaseURL), c.text("apiKey")
	// The ID follows from the address, so that a model which was chosen here never moves with a later file.
	id := IDOf("ai-helper" + address)
	s.Model = cmp.Or(addProvider(&s, id, address, key, c.text("modelName"), c.list("customModels")), s.Model)
	imageAddress, imageKey := cmp.Or(c.text("imageApiBase"), address), c.text("imageApiKey")
	if imageAddress == address {
		imageKey = cmp.Or(imageKey, key)
	}
	s.VisionModel = cmp.Or(addProvider(&s, IDOf("ai-helper-vision"+imageAddress), imageAddress, imageKey, c.text("imageModelName"), c.list("imageModels")), s.VisionModel)

	s.SystemPrompt = cmp.Or(c.text("systemPrompt"), s.SystemPrompt)
	c.number("temperature", func(n float64) { s.Temperature = &n })
	c.number("reactMaxIterations", func(n float64) { s.Limits.Steps = int(n) })
	for key, seconds := range map[string]*int{"reactApiTimeout": &s.Limits.RequestSeconds, "reactLoopTimeout": &s.Limits.RunSeconds, "reactToolTimeout": &s.Limits.ToolSeconds} {
		c.number(key, func(millis float64) { *seconds = max(int(millis/1000), 1) })
	}
	c.flag("enableToolPreselect", func(on bool) {
		s.Preselect = settings.LocalRanker
		if on {
			s.Preselect = settings.HelperPicks
		}
	})
	c.flag("toolConfirmationEnabled", func(on bool) { s.ConfirmSensitive = on })
	c.flag("toolbarIconOnly", func(on bool) { s.Toolbar.IconsOnly = on })
	c.flag("enableSelectionToolbar", func(on bool) { s.Toolbar.Enabled = on })
	c.take("reflectionConfig", gjson.Result.IsObject, func(v gjson.Result) { readReflection(v, &s.Reflection) })

	for _, site := range c.list("blockedDomains") {
		s.Toolbar.BlockedSites = append(s.Toolbar.BlockedSites, site.String())
	}
	for _, prompt := range c.list("customPrompts") {
		name := prompt.Get("code").String()
		s.Prompts = append(s.Prompts, settings.Prompt{ID: "ai-helper-" + name, Name: name, Text: prompt.Get("content").Str})
	}
	tools := c.list("toolbarTools")
	slices.SortStableFunc(tools, func(a, b gjson.Result) int { return cmp.Compare(a.Get("order").Num, b.Get("order").Num) })
	for _, tool := range tools {
		if !tool.Get("builtin").Bool() {
			s.Toolbar.Actions = append(s.Toolbar.Actions, settings.Prompt{ID: "ai-helper-" + tool.Get("id").String(), Name: tool.Get("name").Str, Text: tool.Get("systemPrompt").Str})
		}
	}
	for _, agent := range c.list("customAgents") {
		s.Assistants = append(s.Assistants, readAssistant(agent, id))
	}
	var notes []i18n.Text
	s.Daemons, notes = readPairedAgents(c)
	contents := merged(current, s)
	contents.Notes = append(contents.Notes, notes...)
	if len(c.left) > 0 {
		names := strings.Join(slices.Sorted(maps.Keys(c.left)), ", ")
		contents.Notes = append(contents.Notes, i18n.T("These have no counterpart here: %.1000s.", "以下设置在这里没有对应项：%.1000s。").With(names))
	}
	return contents, c.err
}

// addProvider adds a provider that has any models, and returns a reference to the chosen one, if there is one.
func addProvider(s *settings.Settings, id, address, key, chosen string, models []gjson.Result) settings.ModelRef {
	provider := settings.Provider{ID: id, Name: "AI Helper", Preset: "custom", API: settings.ChatCompletions, BaseURL: address, APIKey: key}
	if chosen != "" {
		provider.Models = []settings.Model{{Name: chosen}}
	}
	var listed []settings.Model
	for _, model := range models {
		listed = append(listed, settings.Model{Name: cmp.Or(model.Get("name").Str, model.Str), ContextWindow: int(model.Get("contextWindow").Int())})
	}
	provider.Models = mergeModels(provider.Models, listed)
	if len(s.Providers) > 0 && addressOf(s.Providers[0]) == addressOf(provider) && s.Providers[0].APIKey == key {
		id, s.Providers[0].Models = s.Providers[0].ID, mergeModels(s.Providers[0].Models, provider.Models)
	} else if len(provider.Models) > 0 {
		s.Providers = append(s.Providers, provider)
	}
	if chosen == "" {
		return settings.ModelRef{}
	}
	return settings.ModelRef{Provider: id, Name: chosen}
}

func readReflection(config gjson.Result, r *settings.Reflection) {
	for path, flag := range map[string]*bool{
		"enabled": &r.Enabled, "postReflection.enabled": &r.Answers, "subtaskReflection.enabled": &r.Subtasks,
		"toolReflection.triggerOnError": &r.OnError, "toolReflection.triggerOnEmpty": &r.OnEmpty,
		"toolReflection.triggerOnOversized": &r.OnOversize, "toolReflection.triggerOnConsecutiveFails": &r.OnRepeatedFailure,
	} {
		if value := config.Get(path); value.Exists() {
			*flag = value.Bool()
		}
	}
	if config.Get("toolReflection.enabled").Type == gjson.False {
		r.OnError, r.OnEmpty, r.OnOversize, r.OnRepeatedFailure = false, false, false, false
	}
	r.Rounds = min(cmp.Or(int(config.Get("postReflection.maxRounds").Int()), r.Rounds), 5)
	r.PassScore = cmp.Or(config.Get("postReflection.qualityThreshold").Float(), r.PassScore)
	r.ReviseScore = min(cmp.Or(config.Get("postReflection.refineThreshold").Float(), r.ReviseScore), r.PassScore)
}

func readAssistant(agent gjson.Result, provider string) settings.Assistant {
	assistant := settings.Assistant{ID: "ai-helper-" + agent.Get("id").String(), Name: agent.Get("name").Str, Icon: agent.Get("icon").Str, Prompt: agent.Get("systemPrompt").Str}
	if model := agent.Get("model").Str; model != "" {
		assistant.Model = settings.ModelRef{Provider: provider, Name: model}
	}
	if temperature := unquoted(agent.Get("temperature")); temperature.Type == gjson.Number {
		assistant.Temperature = &temperature.Num
	}
	if allowed := agent.Get("toolIds"); allowed.IsArray() {
		for _, tool := range catalog.Builtin {
			if tool.Name != catalog.FindTools && !tool.ScriptOnly && !slices.ContainsFunc(allowed.Array(), func(name gjson.Result) bool { return name.Str == tool.Name }) {
				assistant.ToolsOff = append(assistant.ToolsOff, tool.Name)
			}
		}
	}
	return assistant
}
