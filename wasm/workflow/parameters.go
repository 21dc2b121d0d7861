package workflow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/wire"
)

var (
	types    = []string{"string", "number", "integer", "date", "boolean", "object", "array"}
	booleans = map[string]string{
		"true": "true", "yes": "true", "y": "true", "on": "true", "1": "true", "是": "true",
		"false": "false", "no": "false", "n": "false", "off": "false", "0": "false", "否": "false",
	}
)

// IsBoolean reports whether a value is one of the words for yes or no.
func IsBoolean(value string) bool { return booleans[value] != "" }

// readParameters takes a JSON Schema, or a flat map of names to what a schema would say of each.
func (w *Workflow) readParameters(given gjson.Result) error {
	if given.Type == gjson.Null || given.Raw == "[]" {
		return nil
	}
	var required []gjson.Result
	if given.Get("properties").IsObject() || given.Get("type").Str == "object" {
		given, required = given.Get("properties"), given.Get("required").Array()
	}
	if given.Exists() && !given.IsObject() || len(given.Map()) > maxParameters {
		return invalid("parameters must be a map of up to %d names.", "parameters 必须是映射，最多 %d 个名称。", maxParameters)
	}
	for name, declared := range given.ForEach {
		if name.Str == "required" && declared.IsArray() {
			required = declared.Array()
		} else if err := w.readParameter(name.Str, declared); err != nil {
			return err
		}
	}
	for _, name := range required {
		parameter := w.Parameter(name.String())
		if parameter == nil {
			return invalid("“%.80s” is required, but is not among the parameters.", "“%.80s”被标为必填，但不在参数之中。", name.String())
		}
		parameter.Required = true
	}
	return nil
}

func (w *Workflow) readParameter(name string, declared gjson.Result) (err error) {
	p := wire.Parameter{
		Name: name, Type: strings.ToLower(cmp.Or(declared.Get("type").String(), declared.Str, "string")), Description: textOf(declared.Get("description")),
		Required: isTrue(declared.Get("required")), Secret: isTrue(declared.Get("secret")) || declared.Get("format").Str == "password",
	}
	p.Example = textOf(declared.Get("example"))
	for _, choice := range declared.Get("enum").Array() {
		p.Choices = append(p.Choices, textOf(choice))
	}
	fallback := textOf(declared.Get("default"))
	switch {
	case !isName(name) || name == "step" || w.Parameter(name) != nil:
		return invalid("“%.80s” cannot name a parameter. Use a new name of letters, digits, - and _, other than “step”.",
			"“%.80s”不能用作参数名。请使用由字母、数字、- 和 _ 组成且不重复的名称（“step”除外）。", name)
	case !slices.Contains(types, p.Type):
		return invalid("The type of “%s” must be one of: %s.", "“%s”的类型必须是以下之一：%s。", name, strings.Join(types, ", "))
	case p.Secret && (fallback+p.Example != "" || p.Choices != nil):
		return invalid("“%s” is a secret, which is never stored. Remove its default, example and choices.", "“%s”是机密，不会被保存。请删除它的默认值、示例和选项。", name)
	}
	p.Default, err = coerce(p, typedIn(p, fallback))
	w.Parameters = append(w.Parameters, p)
	return err
}

func orDefault(p wire.Parameter, given cell) (string, error) {
	value, err := coerce(p, given)
	return cmp.Or(value, p.Default), err
}

// Bind checks one pass's values against the parameters, and fills in defaults. It refuses secrets, as its result is journalled.
func (w *Workflow) Bind(given map[string]string) (map[string]string, error) {
	return w.bind(given, func(p wire.Parameter) (string, error) { return orDefault(p, typedIn(p, given[p.Name])) })
}

func (w *Workflow) bind(given map[string]string, valueOf func(wire.Parameter) (string, error)) (map[string]string, error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if p := w.Parameter(name); p == nil {
			return nil, invalid("The workflow has no parameter “%.80s”.", "此工作流没有参数“%.80s”。", name)
		} else if p.Secret {
			return nil, invalid("“%s” is a secret. Leave it out, and it will be asked for.", "“%s”是机密。请不要填写，运行时会另行询问。", name)
		}
	}
	values := map[string]string{}
	for _, p := range w.Parameters {
		if p.Secret {
			continue
		}
		value, err := valueOf(p)
		if err != nil {
			return nil, err
		}
		if values[p.Name] = value; value == "" && p.Required {
			return nil, invalid("“%s” needs a value.", "“%s”不能为空。", p.Name)
		}
	}
	return values, nil
}

// Admit refuses values that must not reach the journal, and those of a lone pass that do not fit.
func (w *Workflow) Admit(passes []map[string]string) error {
	return (&Job{Workflow: w, Passes: passes}).Admit()
}

// Admit is the workflow's, but leaves a row of a file to fail in its turn, however few rows there are.
func (j *Job) Admit() error {
	for _, given := range j.Passes {
		isLone := len(j.Passes) == 1 && j.Source == nil
		if isLone || slices.ContainsFunc(j.Workflow.Parameters, func(p wire.Parameter) bool { return p.Secret && given[p.Name] != "" }) {
			if _, err := j.Workflow.Bind(given); err != nil {
				return err
			}
		}
	}
	return nil
}
