package plan

import (
	"fmt"
	"strings"
	"testing"

	"outrigger/shared/catalog"
)

// read takes subtasks written as "id" or "id<dependency".
func read(t *testing.T, subtasks string) (string, error) {
	var items []string
	for subtask := range strings.FieldsSeq(subtasks) {
		ids := strings.Split(subtask, "<")
		items = append(items, fmt.Sprintf(`{"id":%q,"name":"n","description":"d","dependencies":[%s]}`, ids[0], strings.Join(ids[1:], ",")))
	}
	args, err := catalog.Builtin.Find(catalog.PlanTask).Check(`{"taskDescription":"t","subtasks":[` + strings.Join(items, ",") + `]}`)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Read(args)
	order := ""
	for _, subtask := range plan.Subtasks {
		order += subtask.ID
	}
	return order, err
}

func TestSubtasksFollowTheirDependencies(t *testing.T) {
	if got, err := read(t, "1<3 2 3<2 4"); got != "2314" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestBadPlansAreRefused(t *testing.T) {
	for subtasks, want := range map[string]string{
		"1<2 2<1 3": "cycle among 1, 2", "1<1": "cycle", "1<9": "not in the plan", "1 1": "two subtasks", "": "from 1 to 20", strings.Repeat("1 ", 21): "from 1 to 20",
	} {
		if _, err := read(t, subtasks); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", subtasks, err, want)
		}
	}
}
