package config

import (
	"cmp"
	"slices"
	"strings"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/weburl"
)

const (
	day           = 24 * 60 * 60
	maxProviders  = 100
	maxModels     = 10_000
	maxKeyBytes   = 16 << 10
	maxAssistants = 200
	maxPrice      = 100_000
	maxSwitches   = 10_000
	minWindow     = 2048
	maxWindow     = 100_000_000
)

func invalid(message i18n.Text, args ...any) error {
	return &i18n.Problem{Code: "invalid_settings", Message: message.With(args...), InSettings: true}
}

func inRange[N int | float64](name i18n.Text, value, least, most N) error {
	if value < least || value > most {
		return invalid(i18n.T("%s must be from %v to %v.", "%s必须在 %v 到 %v 之间。"), name, least, most)
	}
	return nil
}

func oneOf[E interface {
	~string
	Values() []string
}](name i18n.Text, value E) error {
	if !slices.Contains(value.Values(), string(value)) {
		return invalid(i18n.T("%s must be one of: %s.", "%s必须是以下之一：%s。"), name, strings.Join(value.Values(), ", "))
	}
	return nil
}

// checked returns the settings as they are stored, or the first thing wrong with them.
func checked(s settings.Settings) (settings.Settings, error) {
	s.Version, s.Lost = settings.Version, nil
	s.SummaryLength = cmp.Or(s.SummaryLength, settings.MediumSummary)
	s.Providers = append([]settings.Provider{}, s.Providers...)
	for i, provider := range s.Providers {
		var err error
		if s.Providers[i], err = CheckProvider(provider); err != nil {
			return s, err
		}
	}
	if err := cmp.Or(tidyToolbar(&s.Toolbar), tidyDaemons(&s), tidyResearch(&s.Research)); err != nil {
		return s, err
	}
	s.Model.Name = strings.TrimSpace(s.Model.Name)
	if _, ok := s.Endpoint(s.Model); !ok && s.Model != (settings.ModelRef{}) && s.Model.Provider != settings.ManagedProvider {
		return s, invalid(i18n.T("Enter a model's name, or pick one from the server's list.", "请输入模型名称，或从服务器的列表中选择。"))
	}
	s.ManagedKey = strings.TrimSpace(s.ManagedKey)
	s.Prompts = append([]settings.Prompt{}, s.Prompts...)
	s.Assistants = append([]settings.Assistant{}, s.Assistants...)
	for _, assistant := range s.Assistants {
		if err := checkAssistant(assistant); err != nil {
			return s, err
		}
	}
	return s, cmp.Or(
		checkKey(s.ManagedKey),
		checkTemperature(s.Temperature),
		checkEffort(s.Effort),
		checkPrompt(s.SystemPrompt),
		checkSavedPrompts(s.Prompts),
		oneOf(i18n.T("Preselection", "工具预选"), s.Preselect),
		inRange(i18n.T("The number of assistants", "助手数量"), len(s.Assistants), 0, maxAssistants),
		inRange(i18n.T("The number of facts", "事实数量"), s.Memory.MaxFacts, 1, 1000),
		inRange(i18n.T("The number of summaries", "摘要数量"), s.Memory.MaxSummaries, 1, 1000),
		inRange(i18n.T("The number of skills switched", "已切换的技能数量"), len(s.Skills.Switched), 0, maxSwitches),
		inRange(i18n.T("Earlier turns to send", "发送的历史轮数"), s.HistoryTurns, 0, 10_000),
		inRange(i18n.T("Rounds of review", "评审轮数"), s.Reflection.Rounds, 0, 5),
		inRange(i18n.T("The pass score", "通过分数"), s.Reflection.PassScore, 0, 10),
		inRange(i18n.T("The score for a revision", "修订分数"), s.Reflection.ReviseScore, 0, s.Reflection.PassScore),
		inRange(i18n.T("Seconds for a question", "等待回答的秒数"), s.Limits.QuestionSeconds, 1, day),
		inRange(i18n.T("The cap on tokens", "token 上限"), s.Limits.RunTokens, 0, 1_000_000_000),
		inRange(i18n.T("The cap on cost", "费用上限"), s.Limits.RunCost, 0, maxPrice),
		inRange(i18n.T("The number of providers", "服务商数量"), len(s.Providers), 0, maxProviders),
		oneOf(i18n.T("The mode", "模式"), s.Mode),
		oneOf(i18n.T("The language", "语言"), s.Language),
		oneOf(i18n.T("The length of summaries", "总结长度"), s.SummaryLength),
		oneOf(i18n.T("The theme", "主题"), s.Theme),
		inRange(i18n.T("Screenshots in a task", "每个任务的截图数"), s.Lending.Screenshots, 0, 10_000),
		inRange(i18n.T("Scripts in a task", "每个任务的脚本数"), s.Lending.Scripts, 0, 10_000),
		inRange(i18n.T("The typing delay", "打字延迟"), s.TypingDelayMillis, 0, 100),
		inRange(i18n.T("Steps in a run", "每次运行的步数"), s.Limits.Steps, 1, 10_000),
		inRange(i18n.T("Seconds to wait for the model", "等待模型的秒数"), s.Limits.RequestSeconds, 1, day),
		inRange(i18n.T("Seconds for a tool", "单个工具的秒数"), s.Limits.ToolSeconds, 1, day),
		inRange(i18n.T("Seconds for a run", "每次运行的秒数"), s.Limits.RunSeconds, 1, day),
		inRange(i18n.T("Seconds for an approval", "等待批准的秒数"), s.Limits.ApprovalSeconds, 0, day),
	)
}

// CheckProvider returns the provider without the stray spaces of a paste, or what is wrong with it.
func CheckProvider(p settings.Provider) (settings.Provider, error) {
	p.BaseURL, p.APIKey = strings.TrimSpace(p.BaseURL), strings.TrimSpace(p.APIKey)
	if _, ok := weburl.Parse(p.BaseURL); !ok {
		return p, invalid(i18n.T(
			"The API base URL must start with https:// or http://, as in https://api.deepseek.com/v1.",
			"API 基础地址必须以 https:// 或 http:// 开头，例如 https://api.deepseek.com/v1。"))
	}
	if err := cmp.Or(checkKey(p.APIKey), inRange(i18n.T("The number of models", "模型数量"), len(p.Models), 0, maxModels)); err != nil {
		return p, err
	}
	p.Models = slices.Clone(p.Models)
	for i, model := range p.Models {
		p.Models[i].Name = strings.TrimSpace(model.Name)
		if err := inRange(i18n.T("The context window", "上下文窗口"), cmp.Or(model.ContextWindow, minWindow), minWindow, maxWindow); err != nil {
			return p, err
		}
		if prices := model.Prices; prices != nil {
			for _, price := range []float64{prices.Input, prices.Output, *cmp.Or(prices.Cached, &prices.Input), *cmp.Or(prices.CacheWrite, &prices.Input)} {
				if err := inRange(i18n.T("A price", "价格"), price, 0, maxPrice); err != nil {
					return p, err
				}
			}
		}
	}
	return p, oneOf(i18n.T("The protocol", "协议"), p.API)
}

func checkKey(key string) error {
	if len(key) > maxKeyBytes {
		return invalid(i18n.T("The API key is over %d KB. Copy only the key.", "API 密钥超过 %d KB，请只复制密钥本身。"), maxKeyBytes>>10)
	}
	if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return invalid(i18n.T("The API key holds a character that no key has. Copy it again.", "API 密钥中含有无效字符，请重新复制。"))
	}
	return nil
}

func checkTemperature(temperature *float64) error {
	if temperature == nil {
		return nil
	}
	return inRange(i18n.T("The temperature", "温度"), *temperature, 0, 2)
}

func checkEffort(effort settings.Effort) error {
	if effort == "" {
		return nil
	}
	return oneOf(i18n.T("The thinking effort", "思考强度"), effort)
}

func checkPrompt(prompt string) error {
	if len(prompt) > settings.MaxPromptBytes {
		return invalid(i18n.T("A prompt may be at most %d KB long. Shorten it.", "提示词最长为 %d KB，请缩短。"), settings.MaxPromptBytes>>10)
	}
	return nil
}

func checkAssistant(assistant settings.Assistant) error {
	if strings.TrimSpace(assistant.Name) == "" || assistant.ID == "" || len(assistant.Name) > 200 {
		return invalid(i18n.T("Give the assistant a short name.", "请给助手起一个简短的名称。"))
	}
	return cmp.Or(checkPrompt(assistant.Prompt), CheckOptions(settings.ChatOptions{Temperature: assistant.Temperature, Effort: assistant.Effort, ToolsOff: assistant.ToolsOff}))
}

// CheckOptions returns what is wrong with a chat's options.
func CheckOptions(options settings.ChatOptions) error {
	return cmp.Or(checkTemperature(options.Temperature), checkEffort(options.Effort),
		inRange(i18n.T("The number of tools switched off", "关闭的工具数量"), len(options.ToolsOff), 0, maxSwitches))
}
