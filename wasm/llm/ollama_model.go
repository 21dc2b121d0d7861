package llm

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
)

const (
	// ollamaOwnWindow is what Ollama gives a request that names none, on most machines.
	ollamaOwnWindow = 4096
	// A model gets roomyWindow if its cache then fits in maxCacheBytes, and else modestWindow.
	roomyWindow, modestWindow = 32_768, 16_384
	maxCacheBytes             = 3 << 30
)

func (q inquiry) showOllama(ctx context.Context, name string) (gjson.Result, error) {
	return q.own(ctx, "/api/show", nil, marshal(object{"model": name}))
}

func (q inquiry) aboutOllama(ctx context.Context, name string) (settings.Traits, error) {
	shown, err := q.showOllama(ctx, name)
	if err != nil {
		return settings.Traits{}, err
	}
	if !shown.Get("details").IsObject() {
		return settings.Traits{}, errForeign
	}
	info, abilities := shown.Get("model_info").Map(), shown.Get("capabilities")
	family := info["general.architecture"].Str
	figure := func(name string) int { return int(info[family+"."+name].Int()) }

	window := modestWindow
	if bytes := cacheBytesPerToken(figure); bytes > 0 && bytes <= maxCacheBytes/roomyWindow {
		window = roomyWindow
	}
	// A larger size that the model's file names, or that is loaded now, is one that this machine can hold.
	window = max(window, modelfileWindow(shown.Get("parameters").Str), q.loadedInOllama(ctx, name))
	if trained := figure("context_length"); trained >= leastWindow && (trained < window || shown.Get("remote_host").Str != "") {
		window = trained
	}
	traits := settings.Traits{
		Window: min(window, mostWindow),
		Ollama: &settings.OllamaTraits{Thinks: holds(abilities, "thinking"), TakesLevels: strings.ReplaceAll(family, "-", "") == "gptoss"},
	}
	if abilities.Exists() {
		traits.Vision = new(holds(abilities, "vision"))
	}
	return traits, nil
}

// cacheBytesPerToken is the size of the keys and values at 16 bits, or 0 if the file does not say.
func cacheBytesPerToken(figure func(name string) int) int {
	heads := figure("attention.head_count")
	if heads == 0 {
		return 0
	}
	key := cmp.Or(figure("attention.key_length"), figure("embedding_length")/heads)
	value := cmp.Or(figure("attention.value_length"), key)
	return 2 * figure("block_count") * cmp.Or(figure("attention.head_count_kv"), heads) * (key + value)
}

func modelfileWindow(parameters string) (window int) {
	for line := range strings.Lines(parameters) {
		if fields := strings.Fields(line); len(fields) == 2 && fields[0] == "num_ctx" {
			window, _ = strconv.Atoi(fields[1])
		}
	}
	return window
}

func (q inquiry) loadedInOllama(ctx context.Context, name string) int {
	running, _ := q.own(ctx, "/api/ps", nil, nil) // with no answer, nothing counts as loaded
	for _, model := range running.Get("models").Array() {
		if loaded := model.Get("name").Str; strings.EqualFold(loaded, name) || strings.EqualFold(loaded, name+":latest") {
			return windowIn(model, "context_length")
		}
	}
	return 0
}
