package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/daemon"
	"outrigger/shared/knowledge"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
)

const banner = "// Generated from shared/ by `npm run generate`. Do not edit.\n\n"

// renamed keeps Go's names from hiding the DOM's globals, or each other.
var renamed = map[string]string{
	"knowledge.Hit": "KnowledgeHit", "knowledge.Entry": "KnowledgeEntry", "knowledge.Query": "KnowledgeQuery",
	"i18n.Text": "Phrase", "events.File": "StoredFile", "wire.Request": "CoreRequest",
	"wire.Response": "CoreResponse", "wire.Answer": "ApprovalAnswer", "wire.Window": "TranscriptWindow",
	"events.Source": "SavedSource",
}

// declarations maps a TypeScript type's name to its source.
type declarations map[string]string

func wireTypes() string {
	types := declarations{}
	for _, root := range []any{wire.Request{}, wire.Push{}, wire.Methods{}, wire.BrowserCall{}, wire.Prepared{}, wire.PageOutcome{}, wire.TableTask{}, wire.Converted{}, wire.RequestFate{}, wire.CommandCard{}, wire.Attention{}, wire.Badge{}, wire.PageRequest{}, wire.PageReading{}, wire.Steering{}, daemon.MCPTool{}} {
		types.reference(reflect.TypeOf(root))
	}
	for _, root := range []any{wire.ToolbarSender{}, wire.ToolbarRequest{}, wire.ToolbarPush{}, wire.SignInSurvey{}, wire.SignInFrame{}, wire.ScriptTurn{}, wire.ScriptYield{}} {
		types.reference(reflect.TypeOf(root))
	}
	types.reference(reflect.TypeFor[wire.ShowingTerms]())
	types.reference(reflect.TypeFor[wire.Showing]())
	types.reference(reflect.TypeFor[wire.BatchSheet]())
	types.reference(reflect.TypeFor[wire.Traces]())
	var constants strings.Builder
	for _, constant := range []struct {
		name  string
		value any
	}{
		{"portName", wire.PortName},
		{"toolbarPortName", wire.ToolbarPortName},
		{"maxSelectionBytes", wire.MaxSelectionBytes},
		{"maxMessageBytes", wire.MaxMessageBytes},
		{"maxImportBytes", wire.MaxImportBytes},
		{"maxBrowserFileBytes", daemon.MaxFileBytes},
		{"maxWorkflowBytes", wire.MaxWorkflowBytes},
		{"maxDocumentBytes", knowledge.MaxDocumentBytes},
		{"maxDownloadBytes", wire.MaxDownloadBytes},
		{"scanMark", wire.ScanMark},
		{"scansOnDemand", wire.ScansOnDemand},
		{"scansUnseen", wire.ScansUnseen},
		{"maxHeldBodyBytes", wire.MaxHeldBodyBytes},
		{"maxScriptMemoryBytes", wire.MaxScriptMemoryBytes},
		{"maxScriptOutput", wire.MaxScriptOutput},
		{"maxPasses", wire.MaxPasses},
		{"maxRowsBytes", daemon.MaxRowsBytes},
		{"terminalChats", daemon.TerminalChats},
		{"showingPortName", wire.ShowingPortName},
		{"maxShownInputs", wire.MaxShownInputs},
		{"maxShownMinutes", wire.MaxShownMinutes},
		{"maxShownBytes", wire.MaxShownBytes},
		{"maxBatchPage", wire.MaxBatchPage},
		{"auditDays", wire.AuditDays},
		{"sentDays", wire.SentDays},
		{"daysInBin", wire.DaysInBin},
		{"daysInTrash", daemon.DaysInTrash},
		{"skillCreator", wire.SkillCreator},
		{"defaultSettings", settings.Default()},
		{"agentProvider", settings.AgentProvider},
		{"searchPresets", settings.SearchPresets},
		{"maxTopics", wire.MaxTopics},
		{"presets", settings.Presets},
		{"toolCategories", catalog.Categories},
		{"defaultPrompt", settings.DefaultPrompt},
		{"temperaturePresets", settings.TemperaturePresets},
		{"assistantTemplates", settings.Templates},
	} {
		encoded, _ := json.MarshalIndent(constant.value, "", "  ")
		fmt.Fprintf(&constants, "\nexport const %s: %s = %s;\n", constant.name, types.reference(reflect.TypeOf(constant.value)), encoded)
	}
	var out []string
	for _, name := range slices.Sorted(maps.Keys(types)) {
		out = append(out, types[name])
	}
	return banner + strings.Join(out, "\n") + constants.String()
}

// reference returns how TypeScript names t, declaring it if need be.
func (d declarations) reference(t reflect.Type) string {
	name := t.Name()
	if other, ok := renamed[t.String()]; ok {
		name = other
	}
	switch t.Kind() {
	case reflect.Pointer:
		return d.reference(t.Elem())
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		enum, ok := reflect.Zero(t).Interface().(interface{ Values() []string })
		if !ok {
			return "string"
		}
		d[name] = fmt.Sprintf("export type %s = %s;\n", name, union(enum.Values()))
		return name
	case reflect.Slice:
		if t == reflect.TypeFor[json.RawMessage]() {
			return "unknown"
		}
		return d.reference(t.Elem()) + "[]"
	case reflect.Map:
		return fmt.Sprintf("Record<string, %s>", d.reference(t.Elem()))
	case reflect.Func: // a wire.Method
		return fmt.Sprintf("{ params: %s; result: %s; }", d.reference(t.In(1)), d.reference(t.Out(0)))
	case reflect.Interface:
		return "unknown"
	case reflect.Struct:
		return d.structure(name, t)
	default:
		return "number"
	}
}

func (d declarations) structure(name string, t reflect.Type) string {
	if t.NumField() == 0 {
		return "Record<string, never>"
	}
	if generic := strings.Contains(name, "["); generic {
		return "{ " + strings.Join(d.fields(t), " ") + " }"
	}
	if _, seen := d[name]; !seen {
		d[name] = "" // a type may refer to itself
		d[name] = fmt.Sprintf("export interface %s {\n  %s\n}\n", name, strings.Join(d.fields(t), "\n  "))
	}
	return name
}

func (d declarations) fields(t reflect.Type) []string {
	var fields []string
	for field := range t.Fields() {
		if field.Anonymous {
			fields = append(fields, d.fields(field.Type)...)
			continue
		}
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "-" {
			continue
		}
		if strings.HasPrefix(options, "omit") {
			name += "?"
		}
		fields = append(fields, fmt.Sprintf("%s: %s;", name, d.reference(field.Type)))
	}
	return fields
}

func union(values []string) string { return "'" + strings.Join(values, "' | '") + "'" }
