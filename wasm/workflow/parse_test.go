package workflow

import (
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/catalog"
)

var tools = catalog.Builtin

func TestAFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	const plain = `{"name": "查询", "version": "1.10", "parameters": {"z": {"type": "string", "default": "007"}, "a": {"type": "number", "required": true}},
		"steps": [{"id": "1", "tool": "agent_file", "args": {"action": "read", "path": "{{z}}"}}]}`
	const typed = "# mine\nname: 查询\nversion: 1.10\nparameters:\n  z: {default: 007}\n  a: Number\n  required: [a]\n\nsteps:\n  - id: 1\n    tool: agent_read_file\n    args:\n      path: {{z}}\n"
	want, err := Parse(plain, tools)
	if err != nil {
		t.Fatal(err)
	}
	written, _ := want.YAML()
	for _, text := range []string{"\ufeff" + plain, typed, "\ufeff---\r\n" + strings.ReplaceAll(typed, "\n", "\r\n"), written} {
		if got, err := Parse(text, tools); !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngives %+v (%v), want %+v", text, got, err, want)
		}
	}
}

func TestWhatCannotRunIsRefusedAtImport(t *testing.T) {
	for step, want := range map[string]string{
		`tool: teleport`:                                                           "no tool named “teleport”",
		`tool: list_tabs, dependsOn: [b]`:                                          "no step “b”",
		`tool: list_tabs, dependsOn: a`:                                            "depends on itself",
		`tool: list_tabs, depends_on: [b]`:                                         "“depends_on” is not known",
		`tool: list_tabs, when: 1 == 2`:                                            "no operators",
		`tool: list_tabs, when: "{{p}} > 2"`:                                       "no operators",
		`tool: agent_file`:                                                         "needs the argument “action”",
		`tool: fetch_url, args: {url: x, headers: {k: "{{q}}"}}`:                   "{{q}} names nothing",
		`tool: fetch_url, args: {url: "{{step.a.size}}"}`:                          "names nothing",
		`tool: fetch_url, args: {url: "{{p | upper}}"}`:                            "is not supported",
		`tool: fetch_url, args: {url: "{{#if p}}x"}`:                               "not closed",
		`tool: agent_write_file, args: {path: x, content: "{{key}}"}`:              "would be stored",
		"tool: agent_exec, args: {command: \"cat <<E\\n{{p}}\\nE\"}":               "one argument",
		`tool: interact_element, targets: [{name: Buy}]`:                           "needs a role",
		`tool: list_tabs, x: ` + strings.Repeat("[", 40) + strings.Repeat("]", 40): "nested 32 deep",
	} {
		_, err := Parse("name: n\nparameters: {p: {}, key: {secret: true}}\nsteps: [{id: a, "+step+"}]", tools)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", step, err, want)
		}
	}
	for _, text := range []string{"", "[]", "# nothing", "name: [", `{"format": 2}`,
		`{"name":"n","steps":[{"id":"a","tool":"list_tabs"}],"x":` + strings.Repeat("[", 40) + strings.Repeat("]", 40) + "}"} {
		if _, err := Parse(text, tools); err == nil {
			t.Errorf("%q loads", text)
		}
	}
}

func TestAValueStaysOneArgument(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("there is no bash")
	}
	// These spell no program's name.
	awkward := rapid.StringOfN(rapid.RuneFrom([]rune(" '\"\\$`();*#\n界")), 0, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		value := awkward.Draw(t, "value")
		command, err := render(`printf '[%s]' {{v}} "it's {{v}}" '"{{v}}' "$(printf %s. {{v}})"`, func(string) (string, error) { return value, nil }, forBash)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := exec.Command("bash", "-c", command).Output(); string(got) != strings.ReplaceAll(`[V][it's V]["V][V.]`, "V", value) {
			t.Fatalf("%s printed %s", command, got)
		}
	})
}

func TestAFilePastALimitNamesIt(t *testing.T) {
	const start = "name: n\nsteps:\n- {id: a, tool: list_tabs}\n"
	parameters, aliases := "parameters:\n", "a0: &a0 [x]\n"
	for i := range maxParameters + 1 {
		parameters += fmt.Sprintf("  p%d: string\n", i)
	}
	for i := range 9 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	for more, want := range map[string]string{
		strings.Repeat("- {}\n", maxSteps): "500 steps", parameters: "100 names", strings.Repeat("#", 1<<20): "1 MB", aliases: "1 MB",
	} {
		if _, err := Parse(start+more, tools); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", more, err, want)
		}
	}
}
