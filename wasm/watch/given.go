package watch

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

const (
	nameRunes      = 80
	conditionRunes = 500
	addressBytes   = 2000
	partBytes      = 4000
	idBytes        = 200
)

func invalid(en, zh string, args ...any) *i18n.Problem {
	return &i18n.Problem{Code: "bad_watch", Message: i18n.T(en, zh).With(args...)}
}

// Checked returns what the user filled in as it is kept, or what is wrong with it.
func Checked(given wire.NewWatch) (wire.NewWatch, error) {
	address, err := gate.Address(strings.TrimSpace(given.URL))
	if err != nil || len(address) > addressBytes {
		return given, invalid("Give a web address of up to %d characters, such as https://shop.example.com/tea.", "请输入不超过 %d 个字符的网址，例如 https://shop.example.com/tea。", addressBytes)
	}
	given.URL, given.Name = address, cmp.Or(chat.Clip(strings.TrimSpace(given.Name), nameRunes), gate.ScopeOf(address))
	condition := &given.Condition
	condition.Kind, condition.Text = cmp.Or(condition.Kind, wire.WhenChanged), strings.TrimSpace(condition.Text)
	needsText := slices.Contains([]wire.ConditionKind{wire.WhenContains, wire.WhenLacks, wire.WhenJudged}, condition.Kind)
	switch part := given.Part; {
	case given.ID == "" || len(given.ID) > idBytes:
		return given, invalid("A watch needs an ID of up to %d characters.", "监视需要不超过 %d 个字符的 ID。", idBytes)
	case !slices.Contains(condition.Kind.Values(), string(condition.Kind)):
		return given, invalid("Choose when to be told.", "请选择何时提醒。")
	case needsText && condition.Text == "" || utf8.RuneCountInString(condition.Text) > conditionRunes:
		return given, invalid("Write the condition, in up to %d characters.", "请填写条件，最多 %d 个字符。", conditionRunes)
	case part != nil && (len(part.Selectors) == 0 || len(strings.Join(part.Selectors, "")+part.Row+part.Sample) > partBytes):
		return given, invalid("That element cannot be found again. Pick one around it.", "无法再次定位该元素，请选取它外层的元素。")
	case given.Timing.Repeat == wire.Once:
		return given, invalid("A watch repeats. Choose how often.", "监视需要重复进行，请选择频率。")
	}
	return given, nil
}
