package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MaxArgumentBytes bounds the arguments of one call.
const MaxArgumentBytes = 4 << 20

// Args are checked arguments: string, int, float64, bool, []any or map[string]any.
type Args map[string]any

// String returns a string argument, or "".
func (a Args) String(name string) string { s, _ := a[name].(string); return s }

// Int returns an integer argument, or 0.
func (a Args) Int(name string) int { n, _ := a[name].(int); return n }

// Bool returns a boolean argument, or false.
func (a Args) Bool(name string) bool { b, _ := a[name].(bool); return b }

// Check parses a call's arguments against the tool's parameters. It drops
// unknown names and converts what models often misquote ("12", "true").
// The error is worded for the model to correct.
func (t *Tool) Check(raw string) (Args, error) {
	if len(raw) > MaxArgumentBytes {
		return nil, fmt.Errorf("the arguments exceed %d MB; send less in one call, such as a long text in several parts", MaxArgumentBytes>>20)
	}
	if t.Foreign != nil {
		return t.Foreign.check(raw)
	}
	var given map[string]any
	if strings.TrimSpace(raw) != "" {
		if err := json.Unmarshal([]byte(raw), &given); err != nil {
			// Not every server says that it stopped at the output limit.
			if errors.Is(json.NewDecoder(strings.NewReader(raw)).Decode(&given), io.ErrUnexpectedEOF) {
				err = errors.New("they break off, perhaps at the output limit; if so, send less in one call")
			}
			return nil, fmt.Errorf("the arguments are not a valid JSON object (%w)", err)
		}
	}
	return checkFields(t.Params, given, "")
}

func checkFields(params []Param, given map[string]any, path string) (map[string]any, error) {
	checked := map[string]any{}
	for _, param := range params {
		value := given[param.Name]
		// Models fill parameters that they do not need with "".
		if value == nil || value == "" && (param.Type != "string" || param.Enum != nil) {
			if param.Required {
				return nil, fmt.Errorf("%s%s is required (%s)", path, param.Name, param.expected())
			}
			continue
		}
		converted, err := param.check(value, path+param.Name)
		if err != nil {
			return nil, err
		}
		checked[param.Name] = converted
	}
	return checked, nil
}

func (p Param) check(value any, path string) (any, error) {
	if quoted, ok := value.(string); ok && p.Type != "string" {
		// If it does not parse, value stays a string and is refused below.
		_ = json.Unmarshal([]byte(quoted), &value)
	}
	switch v := value.(type) {
	case string:
		if p.Type == "string" && p.Enum == nil {
			return v, nil
		}
		if i := slices.IndexFunc(p.Enum, func(e string) bool { return strings.EqualFold(e, v) }); i >= 0 {
			return p.Enum[i], nil
		}
	case bool:
		switch p.Type {
		case "boolean":
			return v, nil
		case "string":
			return p.check(strconv.FormatBool(v), path)
		}
	case float64:
		switch {
		case p.Type == "number":
			return v, nil
		case p.Type == "integer" && v == math.Trunc(v) && math.Abs(v) < 1<<53:
			return int(v), nil
		case p.Type == "string":
			return p.check(strconv.FormatFloat(v, 'f', -1, 64), path)
		}
	case []any:
		if p.Type == "array" {
			return p.checkItems(v, path)
		}
	case map[string]any:
		switch {
		case p.Type == "object" && p.Fields == nil:
			return v, nil
		case p.Type == "object":
			return checkFields(p.Fields, v, path+".")
		}
	}
	return nil, fmt.Errorf("%s must be %s", path, p.expected())
}

func (p Param) checkItems(items []any, path string) ([]any, error) {
	checked := make([]any, len(items))
	for i, item := range items {
		var err error
		if checked[i], err = p.Item.check(item, fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return nil, err
		}
	}
	return checked, nil
}

func (p Param) expected() string {
	if p.Enum != nil {
		return "one of " + strings.Join(p.Enum, ", ")
	}
	return "of type " + p.Type
}
