package catalog

import "encoding/json"

// Param is one parameter of a tool.
type Param struct {
	Name string
	// Type is a JSON Schema type.
	Type     string
	Doc      string
	Enum     []string
	Required bool
	// Unlisted parameters work but stay out of the schema, where they would cost tokens on every request.
	Unlisted bool
	// Item describes an array's elements.
	Item *Param
	// Fields describe an object. With none, it takes any keys.
	Fields []Param
}

func str(name string) Param     { return Param{Name: name, Type: "string"} }
func integer(name string) Param { return Param{Name: name, Type: "integer"} }
func number(name string) Param  { return Param{Name: name, Type: "number"} }
func boolean(name string) Param { return Param{Name: name, Type: "boolean"} }

func oneOf(name string, values ...string) Param {
	return Param{Name: name, Type: "string", Enum: values}
}

func list(name string, item Param) Param { return Param{Name: name, Type: "array", Item: &item} }

func object(name string, fields ...Param) Param {
	return Param{Name: name, Type: "object", Fields: fields}
}

func (p Param) doc(doc string) Param { p.Doc = doc; return p }
func (p Param) required() Param      { p.Required = true; return p }
func (p Param) unlisted() Param      { p.Unlisted = true; return p }

var tabID = integer("tabId")

// targeted adds the tab and the three ways to name an element.
func targeted(params ...Param) []Param {
	return append(params, integer("ref"), str("text"), str("selector"), tabID)
}

type schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`
}

func (p Param) schema() *schema {
	s := &schema{Type: p.Type, Description: p.Doc, Enum: p.Enum}
	if p.Item != nil {
		s.Items = p.Item.schema()
	}
	if p.Type == "object" {
		s.Properties = map[string]*schema{}
	}
	for _, field := range p.Fields {
		if field.Unlisted {
			continue
		}
		s.Properties[field.Name] = field.schema()
		if field.Required {
			s.Required = append(s.Required, field.Name)
		}
	}
	return s
}

// Schema returns the JSON Schema of the tool's arguments, always as the same bytes.
func (t *Tool) Schema() json.RawMessage {
	var declared any = object("", t.Params...).schema()
	if t.Foreign != nil {
		declared = t.Foreign.schema()
	}
	encoded, _ := json.Marshal(declared) // strings and maps always encode
	return encoded
}
