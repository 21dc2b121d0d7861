package config

import (
	"strings"
	"unicode/utf8"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

const (
	maxSavedPrompts     = 200
	maxSavedPromptRunes = 80
)

func checkSavedPrompts(prompts []settings.Prompt) error {
	seen := map[string]bool{}
	for _, prompt := range prompts {
		switch {
		case strings.TrimSpace(prompt.Name) == "" || utf8.RuneCountInString(prompt.Name) > maxSavedPromptRunes:
			return invalid(i18n.T("Give the prompt a name of at most %d characters.", "请给提示词起一个名称，最多 %d 个字符。"), maxSavedPromptRunes)
		case strings.TrimSpace(prompt.Text) == "":
			return invalid(i18n.T("Write the text of the prompt “%s”.", "请填写提示词“%s”的内容。"), prompt.Name)
		case prompt.ID == "" || seen[prompt.ID]:
			return invalid(i18n.T("The prompt “%s” needs an ID of its own.", "提示词“%s”需要一个不重复的 ID。"), prompt.Name)
		}
		if err := checkPrompt(prompt.Text); err != nil {
			return err
		}
		seen[prompt.ID] = true
	}
	return inRange(i18n.T("The number of saved prompts", "提示词数量"), len(prompts), 0, maxSavedPrompts)
}
