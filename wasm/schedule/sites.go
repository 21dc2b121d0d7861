package schedule

import (
	"slices"
	"strings"
	"unicode"

	"outrigger/wasm/gate"
)

const maxSites = 100

// Sites returns the scopes of a typed list of sites or addresses.
func Sites(typed string) ([]string, error) {
	entries := strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;，；、", r) })
	if len(entries) > maxSites {
		return nil, invalid("A schedule may use %d sites. Remove some.", "一个定时任务最多使用 %d 个网站，请删除一些。", maxSites)
	}
	scopes := []string{}
	for _, entry := range entries {
		given := entry
		if !strings.Contains(entry, "://") {
			given = "https://" + entry
		}
		address, err := gate.Address(given)
		if err != nil {
			return nil, invalid("“%.80s” is not a site. Name each in full, such as shop.example.com.", "“%.80s”不是网站。请写出完整名称，例如 shop.example.com。", entry)
		}
		scopes = append(scopes, gate.ScopeOf(address))
	}
	slices.Sort(scopes)
	return slices.Compact(scopes), nil
}
