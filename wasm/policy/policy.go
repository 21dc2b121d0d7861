// Package policy reads an administrator's policy and the build's manifest, and lays them over the user's settings.
package policy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/weburl"
)

const (
	maxBytes    = 1 << 20
	maxPatterns = 200
	minWindow   = 2048
)

// Manifest is what the build may reach.
type Manifest struct {
	Permissions     []string `json:"permissions"`
	HostPermissions []string `json:"host_permissions"`
	ContentScripts  []struct {
		Matches []string `json:"matches"`
	} `json:"content_scripts"`
}

// Read returns the locks of a policy, given as JSON, in a build. A policy with a mistake in it locks everything.
func Read(managed []byte, manifest Manifest) settings.Locks {
	locks := ofBuild(manifest)
	if text := string(bytes.TrimSpace(managed)); text == "" || text == "{}" {
		return locks
	}
	locks.Policy = &settings.Policy{}
	if mistake := fill(&locks, managed); mistake != nil {
		locks.Policy, locks.NoAgentd, locks.Sites.Never = &settings.Policy{}, true, []string{anySite}
		locks.Problem = &i18n.Problem{Code: "bad_policy", Message: i18n.T(
			"Your organisation's policy has a mistake, so Outrigger is paused. Ask your administrator to correct it: %s",
			"你所在组织的策略有误，Outrigger 已暂停。请联系管理员更正：%s").With(*mistake)}
	}
	return locks
}

func mistake(en, zh string, args ...any) *i18n.Text { return new(i18n.T(en, zh).With(args...)) }

func fill(locks *settings.Locks, managed []byte) *i18n.Text {
	policy := locks.Policy
	if len(managed) > maxBytes {
		return mistake("it is larger than %d MB.", "策略超过 %d MB。", maxBytes>>20)
	}
	if err := json.Unmarshal(managed, policy); err != nil {
		return mistake("it cannot be read (%v).", "策略无法读取（%v）。", err)
	}
	if policy.Version > settings.PolicyVersion {
		return mistake("its version, %d, needs a newer Outrigger.", "其版本 %d 需要更新的 Outrigger。", policy.Version)
	}
	allowed, badAllowed := sitesPattern("allowedSites", policy.AllowedSites)
	blocked, badBlocked := sitesPattern("blockedSites", policy.BlockedSites)
	locks.Sites.Only, locks.Sites.Never = append(locks.Sites.Only, allowed...), blocked
	locks.NoAgentd = locks.NoAgentd || policy.NoAgentd
	return cmp.Or(badAllowed, badBlocked, checkEndpoint(policy.Endpoint), checkTools(policy), checkMasking(policy.Masking))
}

func tidy(entries []string) []string {
	var kept []string
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry != "" {
			kept = append(kept, entry)
		}
	}
	return kept
}

func checkEndpoint(endpoint *settings.PolicyEndpoint) *i18n.Text {
	if endpoint == nil {
		return nil
	}
	endpoint.BaseURL, endpoint.APIKey, endpoint.Models = strings.TrimSpace(endpoint.BaseURL), strings.TrimSpace(endpoint.APIKey), tidy(endpoint.Models)
	endpoint.API = cmp.Or(endpoint.API, settings.ChatCompletions)
	switch _, isAddress := weburl.Parse(endpoint.BaseURL); {
	case !isAddress:
		return mistake("endpoint.baseUrl must start with https:// or http://.", "endpoint.baseUrl 必须以 https:// 或 http:// 开头。")
	case len(endpoint.Models) == 0:
		return mistake("endpoint.models must name at least one model.", "endpoint.models 至少要列出一个模型。")
	case !slices.Contains(endpoint.API.Values(), string(endpoint.API)):
		return mistake("endpoint.api must be one of: %s.", "endpoint.api 必须是以下之一：%s。", strings.Join(endpoint.API.Values(), ", "))
	case endpoint.ContextWindow != 0 && endpoint.ContextWindow < minWindow:
		return mistake("endpoint.contextWindow must be at least %d.", "endpoint.contextWindow 至少为 %d。", minWindow)
	}
	return nil
}

// checkTools refuses a name that it does not know, since a misspelt one would leave the tool on.
func checkTools(policy *settings.Policy) *i18n.Text {
	policy.DisabledTools = tidy(policy.DisabledTools)
	for _, name := range policy.DisabledTools {
		lower := strings.ToLower(name)
		known := slices.ContainsFunc(catalog.Builtin, func(tool *catalog.Tool) bool { return tool.Name == lower || tool.Category == lower })
		if !known && !strings.HasPrefix(lower, "mcp") && !strings.HasPrefix(lower, catalog.PageCategory) {
			return mistake("disabledTools names %.80q, which is no tool or category.", "disabledTools 中的 %.80q 不是工具或类别。", name)
		}
	}
	return nil
}

func checkMasking(masking settings.PolicyMasking) *i18n.Text {
	if len(masking.Patterns) > maxPatterns || len(masking.Labels) > maxPatterns {
		return mistake("masking takes at most %d patterns and as many labels.", "masking 的模式和标签各最多 %d 个。", maxPatterns)
	}
	for _, each := range masking.Patterns {
		if _, err := regexp.Compile(each.Pattern); err != nil || each.Pattern == "" {
			return mistake("the masking pattern %.80q is no regular expression in RE2 syntax, which has no lookaround or backreferences.",
				"脱敏模式 %.80q 不是 RE2 语法的正则表达式（RE2 不支持环视和反向引用）。", each.Name)
		}
	}
	return nil
}

// Forbids reports whether the policy disables a tool, or the build lacks its permission.
func Forbids(locks settings.Locks, tool *catalog.Tool) bool {
	if slices.Contains(locks.Lacks, tool.Permission()) || locks.NoAgentd && tool.NeedsDaemon {
		return true
	}
	return locks.Policy != nil && slices.ContainsFunc(locks.Policy.DisabledTools, func(name string) bool {
		return strings.EqualFold(name, tool.Name) || strings.EqualFold(name, tool.Category) ||
			strings.EqualFold(name+":", catalog.ServerCategory) && strings.HasPrefix(tool.Category, catalog.ServerCategory)
	})
}
