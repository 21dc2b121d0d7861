package llm

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"outrigger/shared/settings"
)

const (
	// defaultWindow is low: too small a guess only compacts early.
	defaultWindow = 32_768
	// ollamaWindow is Ollama's default whatever the model. It drops the excess without a word.
	ollamaWindow = 4096
)

// families are tried in order against a model's name.
var families = []struct {
	name   string
	window int
	images bool
}{
	{`deepseek-(v4-)?flash`, 1_000_000, true},
	{`deepseek-v4`, 1_000_000, false},
	{`deepseek`, 128_000, false},
	{`gpt-oss`, 131_072, false},
	{`gpt-4\.1`, 1_000_000, true},
	{`gpt-4o|gpt-4-turbo|gpt-[5-9].*-chat`, 128_000, true},
	{`gpt-4(-0[36]1[34])?$`, 8192, false},
	{`gpt-3\.?5`, 16_385, false},
	{`gpt-[5-9]`, 272_000, true},
	{`(^|/)o[13]-mini`, 128_000, false},
	{`(^|/)o[134](-|$)`, 200_000, true},
	{`claude`, 200_000, true},
	{`gemini`, 1_000_000, true},
	{`gemma-?3[:-](1b|270m)`, 32_768, false},
	{`gemma-?[34]`, 128_000, true},
	{`grok-[4-9]`, 256_000, true},
	{`grok`, 131_072, false},
	{`kimi-k2\.[5-9]|kimi-k[3-9]`, 256_000, true},
	{`kimi|glm-(4\.[5-9]|[5-9])|minimax-m|qwen-?(plus|turbo|flash)`, 128_000, false},
	{`qwen-?3-(coder|max|next|vl)`, 256_000, false},
	{`qwen-?3\.[5-9]`, 256_000, true},
	{`llama-?4`, 128_000, true},
	{`llama-?3\.[1-3]`, 128_000, false},
	{`llama-?3|gemma|smollm`, 8192, false},
	{`mistral-(medium|small-?3\.[1-9])|pixtral`, 128_000, true},
	{`mistral-(large|nemo)|ministral|devstral|codestral`, 128_000, false},
}

var (
	statedWindow = regexp.MustCompile(`[-_:](\d{1,4})k\b`)
	statedImages = regexp.MustCompile(`vision|llava|omni|vl\b|glm-[\d.]+v\b|minicpm-v`)
)

// family finds what a model's name implies. Each name is looked up once, as a step asks several times.
func family(name string) traits {
	if known, ok := traitsByName.Load(name); ok {
		return known.(traits)
	}
	found, lower := traits{window: defaultWindow}, strings.ToLower(strings.TrimSpace(name))
	for _, family := range families {
		if regexp.MustCompile(family.name).MatchString(lower) {
			found = traits{family.window, family.images}
			break
		}
	}
	if stated := statedWindow.FindStringSubmatch(lower); stated != nil {
		if thousands, _ := strconv.Atoi(stated[1]); thousands > 0 {
			found.window = thousands * 1000
		}
	}
	found.images = found.images || statedImages.MatchString(lower)
	traitsByName.Store(name, found)
	return found
}

type traits struct {
	window int
	images bool
}

var traitsByName sync.Map

// Window is the model's context window in tokens: the user's override, or else what its name implies.
func Window(model settings.Model, provider settings.Provider) int {
	switch {
	case model.ContextWindow > 0:
		return model.ContextWindow
	case runsInOllama(model, provider):
		return ollamaWindow
	}
	return family(model.Name).window
}

func runsInOllama(model settings.Model, provider settings.Provider) bool {
	base, ok := parseAddress(provider.BaseURL)
	if !ok || base.Hostname() == "ollama.com" || strings.HasSuffix(model.Name, "cloud") {
		return false
	}
	return provider.Preset == "ollama" || base.Port() == "11434"
}

// SeesImages reports whether the model takes images: the user's override, or else what its name implies.
func SeesImages(model settings.Model) bool {
	if model.Vision != nil {
		return *model.Vision
	}
	return family(model.Name).images
}
