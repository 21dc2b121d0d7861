package workflow

import (
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/lazy"
)

var (
	tag = lazy.Regexp(`(?s)\\\{\{|\{\{(.*?)\}\}`)
	// expression is all that a tag may hold, other than /if.
	expression = lazy.Regexp(`^(#if\s+(!\s*)?)?([\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*)$`)
	operator   = lazy.Regexp(`[=<>!&|]|(?i)\b(and|or|not)\b`)
	outputs    = []string{"content", "success", "url", "tab"}
)

// Literal returns the template that stands for a text as it is.
func Literal(text string) string { return strings.ReplaceAll(text, "{{", `\{{`) }

// HasTags reports whether a template is more than literal text.
func HasTags(template string) bool {
	return strings.Contains(strings.ReplaceAll(template, `\{{`, ""), "{{")
}

// IsOneTag reports whether a template is a single {{tag}} with nothing around it.
func IsOneTag(template string) bool {
	return strings.HasPrefix(template, "{{") && tag().FindString(template) == template
}

// piece is literal text or a name. It counts only if its condition, when it has one, is as wanted.
type piece struct {
	text, name string
	condition  string
	wanted     bool
}

func pieces(template string) ([]piece, error) {
	var all []piece
	var within piece
	add := func(text, name string) { all = append(all, piece{text, name, within.condition, within.wanted}) }
	end := 0
	for _, at := range tag().FindAllStringSubmatchIndex(template, -1) {
		add(template[end:at[0]], "")
		if end = at[1]; at[2] < 0 {
			add("{{", "")
			continue
		}
		inner := strings.TrimSpace(template[at[2]:at[3]])
		switch parts := expression().FindStringSubmatch(inner); {
		case inner == "/if" && within.condition != "":
			within = piece{}
		case parts != nil && parts[1] == "":
			add("", parts[3])
		case parts != nil && within.condition == "":
			within = piece{condition: parts[3], wanted: parts[2] == ""}
		default:
			return nil, invalid(`{{%.80s}} is not supported. Use {{name}} or an unnested {{#if name}}…{{/if}}, or write \{{ for plain braces.`,
				`不支持 {{%.80s}}。请使用 {{name}} 或不嵌套的 {{#if name}}…{{/if}}；普通花括号请写成 \{{。`, inner)
		}
	}
	if within.condition != "" || strings.Contains(template[end:], "{{") {
		return nil, invalid("a {{ or an {{#if}} is not closed.", "有未闭合的 {{ 或 {{#if}}。")
	}
	add(template[end:], "")
	return all, nil
}

// escaper makes a value safe to follow the literal text so far.
type escaper func(before, value string) (string, error)

func verbatim(_, value string) (string, error) { return value, nil }

func truthy(value string) bool {
	return !slices.Contains([]string{"", "false", "0"}, strings.ToLower(strings.TrimSpace(value)))
}

func render(template string, lookUp func(name string) (string, error), escape escaper) (string, error) {
	all, err := pieces(template)
	if err != nil {
		return "", err
	}
	var out, literal strings.Builder
	for _, each := range all {
		if each.condition != "" {
			value, err := lookUp(each.condition)
			if err != nil {
				return "", err
			}
			if truthy(value) != each.wanted {
				continue
			}
		}
		if each.name == "" {
			out.WriteString(each.text)
			literal.WriteString(each.text)
			continue
		}
		value, err := lookUp(each.name)
		if err == nil {
			value, err = escape(literal.String(), value)
		}
		if err != nil {
			return "", err
		}
		literal.WriteByte('x')
		if out.WriteString(value); out.Len() > catalog.MaxArgumentBytes {
			return "", invalid("its arguments exceed %d MB.", "其参数超过 %d MB。", catalog.MaxArgumentBytes>>20)
		}
	}
	return out.String(), nil
}

// rewriter is given each template of a step, with the name of the argument that it is in, if any.
type rewriter func(argument, template string) (string, error)

// rewrite returns a copy of the step with all its templates but When replaced.
func (s Step) rewrite(change rewriter) (_ Step, err error) {
	text := func(argument, template string) string {
		if err == nil {
			template, err = change(argument, template)
		}
		return template
	}
	args := map[string]any{}
	for name, value := range s.Args {
		args[name] = MapStrings(value, func(template string) string { return text(name, template) })
	}
	s.Args, s.Targets = args, slices.Clone(s.Targets)
	for i, target := range s.Targets {
		s.Targets[i].Name, s.Targets[i].Context = text("", target.Name), text("", target.Context)
	}
	s.Expect.Text, s.Expect.Gone, s.Expect.State = text("", s.Expect.Text), text("", s.Expect.Gone), text("", s.Expect.State)
	return s, err
}

// MapStrings returns a copy of a JSON value with each string in it changed.
func MapStrings(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = MapStrings(item, change)
		}
		return items
	case map[string]any:
		fields := map[string]any{}
		for name, field := range value {
			fields[name] = MapStrings(field, change)
		}
		return fields
	default:
		return value
	}
}

// checkTemplates refuses what could not be filled in, and returns the steps whose output is quoted.
func (w *Workflow) checkTemplates(step Step, tool *catalog.Tool) (quoted []string, err error) {
	check := func(argument, template string) (string, error) {
		all, err := pieces(template)
		for _, each := range all {
			for _, name := range []string{each.name, each.condition} {
				path := strings.Split(name, ".")
				switch p := w.Parameter(path[0]); {
				case name == "":
				case path[0] == "step" && len(path) == 3 && slices.Contains(outputs, path[2]):
					quoted = append(quoted, path[1])
				case w.namesSignIn(name):
					if name != each.name || !typesInto(step.Tool, argument) {
						return "", invalid("{{%.80s}} may only be the value of a field in fill_form, or the text of keyboard_input.",
							"{{%.80s}} 只能用作 fill_form 中字段的值，或 keyboard_input 的 text。", name)
					}
				case p == nil || len(path) > 1 && p.Type != "object" && p.Type != "array":
					return "", invalid("{{%.80s}} names nothing. Declare it under parameters, or write step.ID. and one of: %s.",
						"{{%.80s}} 未定义。请在 parameters 中声明，或写成 step.ID. 加上以下之一：%s。", name, strings.Join(outputs, ", "))
				case p.Secret && (argument == "" || name == each.condition || tool.Place != catalog.InBrowser):
					return "", invalid("the secret “%s” may only be an argument of a browser tool. Anywhere else it would be stored.",
						"机密“%s”只能用作浏览器工具的参数，用在别处会被保存下来。", name)
				}
			}
		}
		if err == nil {
			_, err = render(template, func(string) (string, error) { return "x", nil }, escaperFor(step.Tool, argument, false))
		}
		return template, err
	}
	if _, err = step.rewrite(check); err == nil {
		_, err = check("", step.When)
	}
	literal := strings.ToLower(strings.TrimSpace(tag().ReplaceAllString(step.When, "")))
	if isConstant := !strings.Contains(step.When, "{{"); err == nil && (operator().MatchString(literal) || isConstant && !slices.Contains([]string{"", "true", "false"}, literal)) {
		err = invalid("when has no operators or bare names. Write {{name}}, or {{#if !name}}true{{/if}}.", "when 不支持运算符或裸名称。请写成 {{name}} 或 {{#if !name}}true{{/if}}。")
	}
	return quoted, err
}
