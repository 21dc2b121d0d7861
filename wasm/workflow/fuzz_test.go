package workflow

import (
	"testing"

	"outrigger/wasm/chat"
)

// FuzzFile holds that a file which is accepted can be begun, and is accepted again once it has been written out.
func FuzzFile(f *testing.F) {
	f.Add("name: n\nparameters: {p: {default: x}}\nsteps:\n  - {id: a, tool: fetch_url, args: {url: 'https://a.example/{{p}}'}}\n" +
		"  - {id: b, tool: agent_file, when: '{{#if !p}}1{{/if}}', args: {action: write, path: f, content: '{{step.a.content}}'}}")
	f.Add(`{"format":1,"name":"n","steps":[{"id":"a","tool":"interact_element","targets":[{"role":"button","name":"Go"}],"expect":{"text":"Gone"}}]}`)
	f.Add("name: n\nsteps: [{id: a, tool: fetch_url, args: {url: x, unknown: y}}]")
	f.Fuzz(func(t *testing.T, text string) {
		flow, err := Parse(text, tools)
		if err != nil {
			return
		}
		job := Job{Workflow: flow, Passes: []map[string]string{{}}}
		if job.Next(0, &chat.Pass{}) == (Move{}) {
			t.Error("there is no first move")
		}
		written, err := flow.YAML()
		if err == nil {
			_, err = Parse(written, tools)
		}
		if err != nil {
			t.Errorf("written out as\n%s\nit is refused: %v", written, err)
		}
	})
}

// FuzzTemplate holds that any text can be written into a template, and that a value is never read as one.
func FuzzTemplate(f *testing.F) {
	f.Add("a {{b}} \\{{ {{#if c}}", "{{value}}")
	f.Fuzz(func(t *testing.T, text, value string) {
		lookUp := func(string) (string, error) { return value, nil }
		_, _ = render(text, lookUp, forBash)
		if got, err := render("{{value}} "+Literal(text), lookUp, verbatim); got != value+" "+text {
			t.Errorf("got %q: %v", got, err)
		}
	})
}
