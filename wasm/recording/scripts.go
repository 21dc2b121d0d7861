package recording

import (
	"cmp"
	"slices"
	"strings"

	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/workflow"
)

var (
	// token is a comment, a regular expression, a string, a template, a name or a number of JavaScript.
	token = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/|[(,=:!&|]\s*/(?:\\.|\[[^\]\n]*\]|[^/*\n\\\[])(?:\\.|\[[^\]\n]*\]|[^/\n\\\[])*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` +
		"`(?:\\\\.|[^`\\\\])*`" + `|[\pL_$][\pL\d_$]*|\d+(?:\.\d+)?`)
	// holder is the variable, key or property that a literal is given to or compared with.
	holder = lazy.Regexp(`([\pL_][\pL\d_]*)['"\])]*\s*(?::|[=!<>]=*|\.(?:includes|startsWith)\()\s*$`)
	// fieldBefore is the label in fill_form's {text: 'Name', value: …}.
	fieldBefore = lazy.Regexp(`text['"]?:\s*['"]([^'"]+)['"],\s*['"]?value['"]?:\s*$`)
	ownInput    = lazy.Regexp(`\binput\b`)
	fixedRef    = lazy.Regexp(`\bref['"]?:\s*\d`)
	// toolWords are the arguments that say how a tool works, and not what it works on.
	toolWords = strings.Fields("action dataType column selector format key state target timeout ref tabId length")
)

// script returns run_script's arguments, with the message's values taken out of the code and given to it as data.
func (v *values) script(code string) map[string]any {
	input, object := map[string]any{}, "input"
	if ownInput().MatchString(code) {
		object = "globalThis.input"
	}
	read := func(label, value, kind string) string {
		k, ok := v.find(func(k knownValue) bool { return k.value == value && !v.isSecret(k) })
		if !ok {
			k = v.declare(label, wire.Parameter{Type: kind, Example: value, Required: true}, false)
		}
		input[k.name] = k.tag()
		return object + "[" + string(plainjson.Of(k.name)) + "]"
	}
	var out strings.Builder
	end := 0
	for _, at := range token().FindAllStringIndex(code, -1) {
		before, after := code[max(at[0]-100, 0):at[0]], strings.TrimSpace(code[at[1]:])
		out.WriteString(code[end:at[0]] + v.literal(before, code[at[0]:at[1]], after, read))
		end = at[1]
	}
	if fixedRef().MatchString(code) {
		v.notes = append(v.notes, i18n.T("A script names a control by its ref, which holds for one page only. Name it by text.", "脚本用 ref 指定了控件，而 ref 只对单个页面有效。请改用 text。"))
	}
	args := map[string]any{"code": workflow.Literal(out.String() + code[end:])}
	if len(input) > 0 {
		args["input"] = input
	}
	return args
}

// literal returns a token as it is, or the expression that reads its value.
func (v *values) literal(before, text, after string, read func(label, value, kind string) string) string {
	var name string
	if found := holder().FindStringSubmatch(before); found != nil {
		name = found[1]
	}
	if found := fieldBefore().FindStringSubmatch(before); found != nil {
		name = found[1]
	}
	last := strings.TrimSpace(before)
	isKey := strings.HasPrefix(after, ":") && (strings.HasSuffix(last, "{") || strings.HasSuffix(last, ",")) ||
		strings.HasPrefix(after, "]") && len(last) > 1 && strings.HasSuffix(last, "[") && !strings.ContainsAny(last[len(last)-2:len(last)-1], " (=:,")
	switch quote := text[:1]; {
	case isKey || slices.Contains(toolWords, name):
	case plainly().MatchString(text) && v.wasSaid(text) && (len(text) > 1 || name != "" && text > "1"):
		return "Number(" + read(cmp.Or(name, "number"), text, "number") + ")"
	case strings.ContainsAny(quote, "\"'`") && len(text) > 2:
		value := text[1 : len(text)-1]
		// A control's words may be in the message by chance.
		if workflow.PhraseAt(v.said, value) >= 0 && hasWord().MatchString(value) && !strings.Contains(value, "${") && (name != "text" || v.isKnown(value) || v.numberSaidIn(value) != "") {
			return read(name, value, "string")
		}
		number := v.numberSaidIn(value)
		at := workflow.PhraseAt(value, number)
		switch {
		case at < 0 || strings.Count(value[:at], "${") > strings.Count(value[:at], "}"):
		case quote == "`":
			return quote + value[:at] + "${" + read("record", number, "string") + "}" + value[at+len(number):] + quote
		default:
			return "(" + quote + value[:at] + quote + " + " + read("record", number, "string") + " + " + quote + value[at+len(number):] + quote + ")"
		}
	}
	return text
}

var hasWord = lazy.Regexp(`[\pL\d]{2}`)
