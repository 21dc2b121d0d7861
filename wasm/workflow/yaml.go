package workflow

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"outrigger/shared/plainjson"
	"outrigger/shared/textfile"
	"outrigger/shared/wire"
)

const maxDepth = 32

// document reads JSON or YAML as JSON, with its keys in their order.
func document(text string) (gjson.Result, error) {
	if len(text) > wire.MaxWorkflowBytes {
		return gjson.Result{}, errTooLarge
	}
	text = textfile.Decode(text)
	if json.Valid([]byte(text)) {
		if root := gjson.Parse(text); !nestsDeeper(root, maxDepth) {
			return root, nil
		}
		return gjson.Result{}, errTooLarge
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		problem := invalid("This is neither JSON nor YAML. Correct the line named below, and put text that holds {{ or : in quotes.",
			"这既不是 JSON 也不是 YAML。请修正下面指出的行，并给含有 {{ 或 : 的文本加上引号。")
		problem.Detail = err.Error()
		return gjson.Result{}, problem
	}
	var out bytes.Buffer
	err := writeJSON(&out, &root, 0)
	return gjson.Parse(out.String()), err
}

var errTooLarge = invalid("A workflow may hold %d MB, nested %d deep. Split it up.", "工作流最大 %d MB，最多嵌套 %d 层，请将其拆分。", wire.MaxWorkflowBytes>>20, maxDepth)

func nestsDeeper(value gjson.Result, levels int) bool {
	if value.Type != gjson.JSON {
		return false
	}
	for _, item := range value.ForEach {
		if levels == 0 || nestsDeeper(item, levels-1) {
			return true
		}
	}
	return false
}

func writeJSON(out *bytes.Buffer, node *yaml.Node, depth int) error {
	// Aliases can multiply a small file.
	if depth > maxDepth || out.Len() > 2*wire.MaxWorkflowBytes {
		return errTooLarge
	}
	switch node.Kind {
	case yaml.DocumentNode:
		return writeJSON(out, node.Content[0], depth)
	case yaml.AliasNode:
		return writeJSON(out, node.Alias, depth+1)
	case yaml.MappingNode:
		// A template with no quotes around it reads as a map whose key is a map.
		if len(node.Content) == 2 && node.Content[0].Kind == yaml.MappingNode && len(node.Content[0].Content) == 2 {
			out.Write(plainjson.Of("{{" + node.Content[0].Content[0].Value + "}}"))
			return nil
		}
		return writeItems(out, node, depth, "{}")
	case yaml.SequenceNode:
		return writeItems(out, node, depth, "[]")
	}
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		out.WriteString("null")
	case tag == "!!bool":
		out.WriteString(strings.ToLower(node.Value))
	case (tag == "!!int" || tag == "!!float") && json.Valid([]byte(node.Value)):
		out.WriteString(node.Value)
	default:
		// Dates, and numbers such as 007, stay as they were typed.
		out.Write(plainjson.Of(node.Value))
	}
	return nil
}

func writeItems(out *bytes.Buffer, node *yaml.Node, depth int, brackets string) error {
	out.WriteByte(brackets[0])
	for i, item := range node.Content {
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; isKey {
			if item.ShortTag() == "!!merge" {
				return invalid("Line %d: YAML's << is not supported. Write the keys out.", "第 %d 行：不支持 YAML 的 <<，请直接写出各个键。", item.Line)
			}
			out.Write(append(plainjson.Of(item.Value), ':'))
			continue
		}
		if err := writeJSON(out, item, depth+1); err != nil {
			return err
		}
		if i < len(node.Content)-1 {
			out.WriteByte(',')
		}
	}
	out.WriteByte(brackets[1])
	return nil
}

// YAML writes the workflow as a file.
func (w *Workflow) YAML() (string, error) {
	type declared struct {
		Type        string   `json:"type"`
		Description string   `json:"description,omitempty"`
		Default     string   `json:"default,omitempty"`
		Example     string   `json:"example,omitempty"`
		Enum        []string `json:"enum,omitempty"`
		Required    bool     `json:"required,omitempty"`
		Secret      bool     `json:"secret,omitempty"`
	}
	var parameters []string
	for _, p := range w.Parameters {
		parameters = append(parameters, string(plainjson.Of(p.Name))+":"+string(plainjson.Of(declared{p.Type, p.Description, p.Default, p.Example, p.Choices, p.Required, p.Secret})))
	}
	file := struct {
		Format      int             `json:"format"`
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Version     string          `json:"version,omitempty"`
		Sites       []string        `json:"sites,omitempty"`
		Key         string          `json:"key,omitempty"`
		Parameters  json.RawMessage `json:"parameters"`
		Steps       []Step          `json:"steps"`
	}{max(w.Format, 1), w.Name, w.Description, w.Version, w.Sites, w.Key, []byte("{" + strings.Join(parameters, ",") + "}"), w.Steps}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := encoder.Encode(nodeOf(gjson.ParseBytes(plainjson.Of(file))))
	return out.String(), err
}

func nodeOf(value gjson.Result) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode}
	switch {
	case value.Type == gjson.String:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value.Str}
	case value.Type != gjson.JSON:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: value.Raw}
	case value.IsObject():
		node.Kind = yaml.MappingNode
	}
	for key, item := range value.ForEach {
		if node.Kind == yaml.MappingNode {
			node.Content = append(node.Content, nodeOf(key))
		}
		node.Content = append(node.Content, nodeOf(item))
	}
	return node
}
