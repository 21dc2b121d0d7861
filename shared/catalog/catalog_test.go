package catalog

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/events"
)

func TestCheckRepairsWhatModelsMisquote(t *testing.T) {
	for _, c := range [][3]string{
		{"interact_element", `{"ref":"12","action":"Click","force":true,"x":"","selector":null}`, `{"action":"click","ref":12}`},
		{"fill_form", `{"fields":"[{\"ref\":3,\"value\":true},{\"ref\":4,\"value\":\"\"},{\"ref\":5,\"value\":2}]"}`, `{"fields":[{"ref":3,"value":"true"},{"ref":4,"value":""},{"ref":5,"value":"2"}]}`},
		{"list_tabs", "", "{}"},
	} {
		args, err := Builtin.Find(c[0]).Check(c[1])
		if got, _ := json.Marshal(args); err != nil || string(got) != c[2] {
			t.Errorf("%s: got %s, %v", c[1], got, err)
		}
	}
}

func TestCheckSaysWhatIsWrong(t *testing.T) {
	for _, c := range [][3]string{
		{"manage_tab", `{"action":`, "not a valid JSON object"},
		{"manage_tab", `{}`, "action is required (one of open"},
		{"interact_element", `{"ref":1.5}`, "ref must be of type integer"},
		{"fill_form", `{"fields":[{"ref":1}]}`, "fields[0].value is required"},
		{"fill_form", strings.Repeat(" ", MaxArgumentBytes+1), "exceed 4 MB"},
	} {
		if _, err := Builtin.Find(c[0]).Check(c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.40s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestEveryToolIsFullyDeclared(t *testing.T) {
	for _, tool := range Builtin {
		if !regexp.MustCompile(`^[a-z_]{1,64}$`).MatchString(tool.Name) || Builtin.Find(tool.Name) != tool || tool.Description == "" {
			t.Errorf("%s needs a valid, unique name and a description", tool.Name)
		}
		for _, c := range append([]Case{{Rule: tool.Rule}}, tool.Cases...) {
			if c.Rule.Effect == "" || c.Rule.Label.En == "" || c.Rule.Label.Zh == "" {
				t.Errorf("%s %v needs an effect and a label in both languages", tool.Name, c.Values)
			}
			for _, name := range append([]string{c.Param, c.Rule.Address}, c.Rule.Shows...) {
				if name != "" && !slices.ContainsFunc(tool.Params, func(p Param) bool { return p.Name == name }) {
					t.Errorf("a rule of %s names %s, which is no parameter", tool.Name, name)
				}
			}
		}
	}
}

func TestDescribeHidesPasswords(t *testing.T) {
	tool := Builtin.Find("fill_form")
	args, _ := tool.Check(`{"fields":[{"ref":1,"value":"ada"},{"ref":2,"value":"hunter2"}]}`)
	action := tool.RuleFor(args).Describe(args, []events.Target{{Name: "User"}, {Name: "Password", Secret: true}})
	if action.Label.En != "Fill in “User”, “Password”" || !slices.Equal(action.Details, []string{"User: ada", "Password: " + masked}) {
		t.Errorf("got %+v", action)
	}
}

func TestDescribeSetsAValueOffFromACompleteLabel(t *testing.T) {
	tool := Builtin.Find(DispatchTask)
	args, _ := tool.Check(`{"subAgentId":"a","task":"Look"}`)
	if label := tool.RuleFor(args).Describe(args, nil).Label; label.En != "Ask an assistant: Look" || label.Zh != "委派助手：Look" {
		t.Errorf("got %+v", label)
	}
}

// A name or an address can follow a verb. Free text needs a colon, unless the label is a sentence that leads up to it.
func TestNoLabelRunsIntoItsValue(t *testing.T) {
	names := []string{"url", "path", "name", "attachment", "document", "agentName", "dataType", "fields", "row"}
	leadsUp := regexp.MustCompile(`( for| from| to| item)$|^(Type|Run)$`)
	for _, tool := range Builtin {
		for _, c := range append([]Case{{Rule: tool.Rule}}, tool.Cases...) {
			label := c.Rule.Label
			if strings.HasSuffix(label.En, ":") || strings.HasSuffix(label.Zh, "：") {
				t.Errorf("%s: %v has a colon of its own, which dangles where no value is shown", tool.Name, label)
			}
			if len(c.Rule.Shows) > 0 && !c.Rule.Colon && !slices.Contains(names, c.Rule.Shows[0]) && !leadsUp.MatchString(label.En) {
				t.Errorf("%s: %q runs into its %s", tool.Name, label.En, c.Rule.Shows[0])
			}
		}
	}
}

func TestDescribeNamesTheCellAndThePassage(t *testing.T) {
	tool := Builtin.Find("fill_form")
	args, _ := tool.Check(`{"fields":[{"row":"SO-7","column":"Quantity","value":"3"},{"ref":2,"replace":"thirty","value":"ten"}]}`)
	action := tool.RuleFor(args).Describe(args, []events.Target{{Name: "12"}, {Name: "Policy"}})
	if !slices.Equal(action.Details, []string{"Quantity (SO-7): 3", "Policy: thirty → ten"}) {
		t.Errorf("got %q", action.Details)
	}
}
