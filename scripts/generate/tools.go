package main

import (
	"fmt"
	"strings"

	"outrigger/shared/catalog"
)

func toolTypes() string {
	var out strings.Builder
	out.WriteString(banner + "/** The checked arguments of each tool that runs in the browser. */\nexport interface ToolArgs {\n")
	for _, tool := range catalog.Builtin {
		if tool.Place == catalog.InBrowser {
			fmt.Fprintf(&out, "  %s: %s;\n", tool.Name, fieldsType(tool.Params, "  "))
		}
	}
	return out.String() + "}\n"
}

func fieldsType(fields []catalog.Param, indent string) string {
	if len(fields) == 0 {
		return "Record<string, unknown>"
	}
	var out strings.Builder
	for _, field := range fields {
		optional := "?"
		if field.Required {
			optional = ""
		}
		fmt.Fprintf(&out, "%s  %s%s: %s;\n", indent, field.Name, optional, paramType(field, indent+"  "))
	}
	return "{\n" + out.String() + indent + "}"
}

func paramType(param catalog.Param, indent string) string {
	switch {
	case param.Enum != nil:
		return union(param.Enum)
	case param.Type == "array":
		return "Array<" + paramType(*param.Item, indent) + ">"
	case param.Type == "object":
		return fieldsType(param.Fields, indent)
	case param.Type == "integer":
		return "number"
	default:
		return param.Type
	}
}
