package recording

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/workflow"
)

// pointers are the arguments that name an element of one page, as it was.
var pointers = []string{"ref", "selector", "tag", "row", "column", "targetText", "triggerSelector", "optionSelector", "sourceRef", "sourceText", "sourceSelector", "targetRef", "targetSelector"}

// fill writes the step that sets a deed's fields.
func (r *recorder) fill(d deed, step *workflow.Step) {
	var fields []any
	for _, s := range d.set {
		field := map[string]any{"value": s.value}
		maps.Copy(field, s.extra)
		step.Targets = append(step.Targets, r.pick(s.target, s.field, s.selectsRow()).Landmark)
		if !s.selectsRow() {
			field["value"] = r.typed(s)
		}
		fields = append(fields, field)
	}
	step.Args["fields"] = fields
	step.SkipEmpty = !d.signsIn()
}

// parameterise puts templates in the arguments of a deed that is not a plain setting of fields.
func (r *recorder) parameterise(d deed, step *workflow.Step) {
	target, field, _ := d.target(0)
	given, _ := d.args["fields"].([]any)
	for i, each := range given {
		args, own := catalog.Args(each.(map[string]any)), step.Args["fields"].([]any)[i].(map[string]any)
		if row := args.String("row"); row != "" {
			own["row"] = r.row(row)
		}
		own["value"] = r.typed(setting{target: events.Landmark{Name: cmp.Or(args.String("column"), args.String("text"))}, value: args.String("value")})
		step.SkipEmpty = true
	}
	for argument, tools := range map[string][]string{"text": {catalog.KeyboardInput, catalog.HandleDialog}, "optionText": {catalog.SelectDropdown}, "fileName": {catalog.FileUpload}} {
		if value := d.args.String(argument); slices.Contains(tools, d.Tool) && value != "" {
			step.Args[argument] = r.typed(setting{target: target, field: field, value: value})
			step.SkipEmpty = (d.Tool == catalog.KeyboardInput || d.Tool == catalog.SelectDropdown) && !d.signsIn()
		}
	}
	if row := d.args.String("row"); row != "" && (d.Intent == nil || d.Intent.Landmarks == nil) {
		step.Args["row"] = r.row(row)
	}
	if label := d.args.String("label"); d.Tool == catalog.ReadValue && label != "" {
		step.Args["label"] = r.template(label)
	}
	if text := d.args.String("text"); d.Tool == catalog.WaitElement {
		step.Args["text"] = cmp.Or(r.steadyPart(text), r.template(text))
	}
	if address := d.args.String("url"); r.made[address] != "" {
		step.Args["url"] = "{{step." + r.made[address] + ".url}}"
	} else if address != "" {
		step.Args["url"] = r.address(address)
	}
}

// row returns the template for the words that name a table's row.
func (r *recorder) row(words string) string {
	if k, ok := r.naming(words); ok {
		return r.require(k)
	}
	if first, _, _ := strings.Cut(words, " | "); r.said == "" || r.wasSaid(first) {
		return r.record("", first, true)
	}
	return workflow.Literal(words)
}

// aim names a step's targets in a way that outlasts the page and the record.
func (r *recorder) aim(d deed, step *workflow.Step) {
	if d.Intent == nil || len(d.Intent.Landmarks) == 0 || slices.ContainsFunc(d.Intent.Landmarks, isNameless) {
		return
	}
	dropPointers(step.Tool, step.Args)
	for i := range d.Intent.Landmarks {
		target, field, _ := d.target(i)
		p := r.pick(target, field, d.Tool == catalog.InteractElement || d.Tool == catalog.DragDrop)
		if p.isChoice {
			r.noteRecordPage(d)
			// The record's name would be a poor name for the step.
			step.ID = r.newID(d.rule.Label.En + " " + strings.Trim(p.Name, "{}"))
		}
		if p.column != "" && d.Tool == catalog.InteractElement {
			step.Args["row"], step.Args["column"] = p.Context, workflow.Literal(p.column)
			return
		}
		step.Targets = append(step.Targets, p.Landmark)
	}
}

func dropPointers(tool string, args map[string]any) {
	named := slices.ContainsFunc(slices.Concat(pointers, []string{"text"}), func(name string) bool { return args[name] != nil })
	maps.DeleteFunc(args, func(name string, _ any) bool {
		return slices.Contains(pointers, name) || name == "text" && tool != catalog.KeyboardInput || !named && (name == "x" || name == "y")
	})
}
