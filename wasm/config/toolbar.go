package config

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
)

const (
	maxShown           = 12
	maxHostBytes       = 253
	maxBlockedSites    = 2000
	maxToolbarActions  = 50
	maxActionNameRunes = 60
)

var hostName = lazy.Regexp(`^([\pL\pN_-]+(\.[\pL\pN_-]+)*|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]+)$`)

// hostOf reads a site as people type or paste it, and returns "" if it is none.
func hostOf(typed string) string {
	if _, rest, ok := strings.Cut(typed, "://"); ok {
		typed = rest
	}
	host := strings.ToLower(typed)
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	// An IPv6 address is stored without its brackets, and would then read as a host and a port.
	if address, err := url.Parse("//" + host); err == nil && !hostName().MatchString(host) {
		host = address.Hostname()
	}
	host = strings.Trim(strings.TrimPrefix(host, "*"), ".")
	if rest := strings.TrimPrefix(host, "www."); strings.Contains(rest, ".") {
		host = rest
	}
	if len(host) > maxHostBytes || !hostName().MatchString(host) {
		return ""
	}
	return host
}

// tidyToolbar reduces the blocked sites to host names, each once, and returns what is wrong.
func tidyToolbar(bar *settings.Toolbar) error {
	if err := cmp.Or(
		inRange(i18n.T("The number of actions on the bar", "工具栏上的操作数量"), bar.Shown, 1, maxShown),
		inRange(i18n.T("The number of blocked sites", "屏蔽的网站数量"), len(bar.BlockedSites), 0, maxBlockedSites),
		inRange(i18n.T("The number of toolbar prompts", "工具栏提示词数量"), len(bar.Actions), 0, maxToolbarActions),
	); err != nil {
		return err
	}
	sites := []string{}
	for _, typed := range bar.BlockedSites {
		typed = strings.TrimSpace(typed)
		switch host := hostOf(typed); {
		case host == "" && typed != "":
			return invalid(i18n.T("“%s” is not a site. Write it as example.com, or paste a page's address.", "“%s”不是网站。请写成 example.com 的形式，或粘贴网页地址。"), chat.Clip(typed, 80))
		case host != "" && !slices.Contains(sites, host):
			sites = append(sites, host)
		}
	}
	bar.BlockedSites, bar.Actions = sites, append([]settings.Prompt{}, bar.Actions...)
	for i, action := range bar.Actions {
		if action.ID == "" || slices.ContainsFunc(bar.Actions[:i], func(other settings.Prompt) bool { return other.ID == action.ID }) {
			return invalid(i18n.T("Each toolbar prompt needs an ID of its own.", "每个工具栏提示词都需要唯一的 ID。"))
		}
		if err := checkToolbarAction(action); err != nil {
			return err
		}
	}
	return nil
}

func checkToolbarAction(action settings.Prompt) error {
	if strings.TrimSpace(action.Name) == "" || utf8.RuneCountInString(action.Name) > maxActionNameRunes {
		return invalid(i18n.T("Give the toolbar prompt a name of up to %d characters.", "请给工具栏提示词起一个不超过 %d 个字符的名称。"), maxActionNameRunes)
	}
	if strings.TrimSpace(action.Text) == "" {
		return invalid(i18n.T("Write what “%s” should do with the selected text.", "请填写“%s”要如何处理选中的文本。"), action.Name)
	}
	return checkPrompt(action.Text)
}
