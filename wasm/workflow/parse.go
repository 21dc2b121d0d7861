package workflow

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/wasm/gate"
)

// nameLetters leaves the length out: a count would be compiled into 64 copies of the class at every start.
var nameLetters = lazy.Regexp(`^[\p{L}\p{N}_-]+$`)

func isName(name string) bool {
	return utf8.RuneCountInString(name) <= 64 && nameLetters().MatchString(name)
}

// formerTools are the names that AI Helper once gave to its file tools' actions.
var formerTools = map[string]struct{ tool, param, value string }{
	"agent_read_file":      {catalog.AgentFile, "action", "read"},
	"agent_write_file":     {catalog.AgentFile, "action", "write"},
	"agent_list_dir":       {catalog.AgentFile, "action", "list"},
	"agent_delete_file":    {catalog.AgentFile, "action", "delete"},
	"agent_download_file":  {catalog.AgentFile, "action", "download"},
	"agent_search_files":   {catalog.AgentSearch, "searchType", "file"},
	"agent_search_content": {catalog.AgentSearch, "searchType", "content"},
}

// Parse reads a workflow's file, and checks all that can be checked before it runs.
func Parse(text string, tools catalog.Catalog) (*Workflow, error) {
	root, err := document(text)
	if err != nil {
		return nil, err
	}
	if root.Get("format").Int() > Format {
		return nil, invalid("A newer Outrigger wrote this workflow. Update the extension.", "此工作流由更新版本的 Outrigger 写入，请升级扩展。")
	}
	w := &Workflow{
		Name: strings.TrimSpace(textOf(root.Get("name"))), Description: strings.TrimSpace(textOf(root.Get("description"))),
		Version: textOf(root.Get("version")), Off: root.Get("enabled").Exists() && !isTrue(root.Get("enabled")),
	}
	w.Format = max(int(root.Get("format").Int()), 1)
	steps := root.Get("steps")
	switch count := len(steps.Array()); {
	case w.Name == "" || !steps.IsArray() || count == 0:
		return nil, invalid("A workflow needs a name and a list of steps.", "工作流需要 name 和 steps 列表。")
	case count > maxSteps || utf8.RuneCountInString(w.Name) > maxNameRunes:
		return nil, invalid("A workflow may have %d steps, and a name of %d characters.", "工作流最多 %d 个步骤，名称最长 %d 个字符。", maxSteps, maxNameRunes)
	}
	for _, site := range root.Get("sites").Array() {
		address, err := gate.Address(site.String())
		if err != nil {
			if address, err = gate.Address("http://" + site.String()); err != nil {
				return nil, invalid("“%.80s” in sites is not a site. Write it like example.com.", "sites 中的“%.80s”不是网站，请写成 example.com 的形式。", site.String())
			}
		}
		w.Sites = append(w.Sites, gate.ScopeOf(address))
	}
	if err := w.readParameters(root.Get("parameters")); err != nil {
		return nil, err
	}
	for i, given := range steps.Array() {
		step, err := readStep(given, tools, root.Get("format").Exists())
		if code := catalog.Args(step.Args).String("code"); err == nil && step.Tool == catalog.RunScript && root.Get("format").Int() > 1 && HasTags(code) {
			err = invalid(`a value cannot be written into code. Put it under input, and read input.NAME. Write \{{ for plain braces.`,
				`不能把取值写入代码。请把它放在 input 下，并读取 input.名称；普通花括号请写成 \{{。`)
		}
		if err == nil && w.StepIndex(step.ID) >= 0 {
			err = invalid("another step has this id. Give each its own.", "另一个步骤也使用了此 id，请为每个步骤使用不同的 id。")
		}
		if err != nil {
			return nil, inStep(cmp.Or(step.ID, strconv.Itoa(i+1)), err)
		}
		w.Steps = append(w.Steps, step)
	}
	if err := w.order(tools); err != nil {
		return nil, err
	}
	return w, w.SetKey(textOf(root.Get("key")), tools)
}

// textOf keeps a number as it was typed: 1.10 is not 1.1.
func textOf(value gjson.Result) string {
	if value.Type == gjson.Number {
		return value.Raw
	}
	return value.String()
}

func isTrue(value gjson.Result) bool { return booleans[strings.ToLower(value.String())] == "true" }

func onlyKeys(object gjson.Result, known ...string) error {
	if object.Type != gjson.Null && !object.IsObject() {
		return invalid("“%.80s” should be a map with the keys %s.", "“%.80s”应为映射，可用的键：%s。", object.String(), strings.Join(known, ", "))
	}
	for _, key := range slices.Sorted(maps.Keys(object.Map())) {
		if !slices.Contains(known, key) {
			return invalid("“%.80s” is not known here. Use one of: %s.", "此处无法识别“%.80s”。可用：%s。", key, strings.Join(known, ", "))
		}
	}
	return nil
}

// readStep passes over unknown arguments unless it is strict: AI Helper's tools have some that ours do not need.
func readStep(given gjson.Result, tools catalog.Catalog, strict bool) (Step, error) {
	step := Step{ID: textOf(given.Get("id")), Description: textOf(given.Get("description")), Tool: given.Get("tool").String(), When: textOf(given.Get("when"))}
	if err := onlyKeys(given, "id", "tool", "args", "params", "targets", "dependsOn", "when", "optional", "skipEmpty", "expect", "name", "description"); err != nil {
		return step, err
	}
	if !isName(step.ID) {
		return step, invalid("it needs an id of up to 64 letters, digits, - and _.", "需要一个 id，最多 64 个字母、数字、- 或 _。")
	}
	args := given.Get("args")
	if !args.Exists() {
		args = given.Get("params")
	}
	if args.Type != gjson.Null && !args.IsObject() {
		return step, invalid("args must be a map of names to values.", "args 必须是名称到值的映射。")
	}
	step.Args = map[string]any{}
	for key, value := range args.ForEach {
		step.Args[key.String()] = value.Value()
	}
	delete(step.Args, "")
	if former, ok := formerTools[step.Tool]; ok {
		step.Tool, step.Args[former.param] = former.tool, former.value
	}
	tool := tools.Find(step.Tool)
	if tool == nil {
		return step, invalid("there is no tool named “%.80s”. Correct its name.", "没有名为“%.80s”的工具，请更正名称。", step.Tool)
	}
	if err := checkArgs(step, tool, args, strict); err != nil {
		return step, err
	}
	for _, id := range given.Get("dependsOn").Array() {
		step.DependsOn = append(step.DependsOn, textOf(id))
	}
	return step, step.readPage(given)
}

func checkArgs(step Step, tool *catalog.Tool, args gjson.Result, strict bool) error {
	var names []string
	for _, param := range tool.Params {
		names = append(names, param.Name)
		if param.Required && step.Args[param.Name] == nil {
			return invalid("%s needs the argument “%s”.", "%s 需要参数“%s”。", tool.Name, param.Name)
		}
		if given, ok := step.Args[param.Name].(string); ok && param.Enum != nil && !strings.Contains(given, "{{") && !slices.Contains(param.Enum, strings.ToLower(given)) && !slices.Contains(param.Enum, given) {
			return invalid("%s must be one of: %s.", "%s 必须是以下之一：%s。", param.Name, strings.Join(param.Enum, ", "))
		}
	}
	if names == nil {
		return nil
	}
	if strict {
		return onlyKeys(args, names...)
	}
	// Kept, they would be written into a file with a format, which is read strictly.
	maps.DeleteFunc(step.Args, func(name string, _ any) bool { return !slices.Contains(names, name) })
	return nil
}

// readPage reads what the step says about the page: its targets, and the change to expect.
func (s *Step) readPage(given gjson.Result) error {
	for _, target := range given.Get("targets").Array() {
		if err := onlyKeys(target, "role", "name", "context", "partly", "varies"); err != nil {
			return err
		}
		if target.Get("role").String() == "" {
			return invalid("a target needs a role, such as button, link or textbox.", "目标需要 role，例如 button、link 或 textbox。")
		}
		s.Targets = append(s.Targets, events.Landmark{
			Role: strings.ToLower(target.Get("role").String()), Name: textOf(target.Get("name")), Context: textOf(target.Get("context")),
			Partly: isTrue(target.Get("partly")), Varies: isTrue(target.Get("varies")),
		})
	}
	if most := s.mostTargets(); len(s.Targets) > most || s.Tool == catalog.FillForm && s.Targets != nil && len(s.Targets) < most {
		return invalid("it has %d targets, but here %s takes %d.", "有 %d 个目标，但此处 %s 需要 %d 个。", len(s.Targets), s.Tool, most)
	}
	if s.Optional = isTrue(given.Get("optional")); s.Optional && s.Targets == nil {
		return invalid("only a step with targets can be optional. Add them, or use when.", "只有带 targets 的步骤才能设为 optional。请添加 targets，或改用 when。")
	}
	s.SkipEmpty = isTrue(given.Get("skipEmpty"))
	return s.Expect.read(given.Get("expect"))
}

func (e *Expect) read(given gjson.Result) error {
	*e = Expect{
		Sent: given.Get("sent").String(), Status: int(given.Get("status").Int()), Page: given.Get("page").String(),
		Text: textOf(given.Get("text")), Gone: textOf(given.Get("gone")), State: textOf(given.Get("state")),
	}
	method, path, _ := strings.Cut(e.Sent, " ")
	switch {
	case e.Text != "" && e.Gone != "" || e.State != "" && *e != Expect{State: e.State}:
		return invalid("expect takes one of text, gone and state, and state stands alone.", "expect 只能包含 text、gone、state 之一，且 state 只能单独使用。")
	case e.Sent != "" && (method != strings.ToUpper(method) || !strings.HasPrefix(path, "/")), e.Sent == "" && (e.Status != 0 || e.Page != ""):
		return invalid("sent is a method and a path, such as POST /orders/*. status and page need it.", "sent 由方法和路径组成，例如 POST /orders/*。status 和 page 必须与它一起使用。")
	case given.Get("status").Exists() && (e.Status < 200 || e.Status > 399), e.Page != "" && e.Page[0] != '/':
		return invalid("status is from 200 to 399, and page is a path that starts with /.", "status 的范围是 200 到 399，page 是以 / 开头的路径。")
	}
	return onlyKeys(given, "sent", "status", "page", "text", "gone", "state")
}

func (s *Step) mostTargets() int {
	switch s.Tool {
	case catalog.FillForm:
		fields, _ := s.Args["fields"].([]any)
		return len(fields)
	case catalog.DragDrop:
		return 2
	case catalog.InteractElement, catalog.KeyboardInput, catalog.SelectDropdown, catalog.FileUpload:
		return 1
	default:
		return 0
	}
}

// order puts each step after those that it depends on or quotes, and otherwise keeps the file's order.
func (w *Workflow) order(tools catalog.Catalog) error {
	var ordered []Step
	placed, placing := map[string]bool{}, map[string]bool{}
	var place func(step Step) error
	place = func(step Step) error {
		if placed[step.ID] {
			return nil
		}
		if placing[step.ID] {
			return inStep(step.ID, invalid("it depends on itself, directly or through others. Break the circle.", "它直接或间接依赖自身，请消除循环依赖。"))
		}
		placing[step.ID] = true
		quoted, err := w.checkTemplates(step, tools.Find(step.Tool))
		if err != nil {
			return inStep(step.ID, err)
		}
		for _, id := range slices.Concat(step.DependsOn, quoted) {
			at := w.StepIndex(id)
			if at < 0 {
				return inStep(step.ID, invalid("there is no step “%.80s” for it to depend on.", "它依赖的步骤“%.80s”不存在。", id))
			}
			if err := place(w.Steps[at]); err != nil {
				return err
			}
		}
		placed[step.ID], ordered = true, append(ordered, step)
		return nil
	}
	for _, step := range w.Steps {
		if err := place(step); err != nil {
			return err
		}
	}
	w.Steps = ordered
	return nil
}
