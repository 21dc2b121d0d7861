package skills

import (
	"fmt"
	"strings"
	"testing"

	"outrigger/shared/wire"
)

const reportID = "browser/report"

type shelfRig struct {
	*Folders
	t *testing.T
}

func (r shelfRig) install(replace bool, parts ...string) error {
	bundles, err := Unpack("given.zip", zipOf(parts...))
	if err == nil {
		_, err = r.Install(r.t.Context(), bundles, replace)
	}
	return err
}

func (r shelfRig) holds(err error, want string) {
	r.t.Helper()
	skill := Named(r.Shelf(r.t.Context()).Skills, "report")
	got := strings.TrimPrefix(skill.Text, plain)
	for _, name := range skill.Resources {
		data, _ := r.Resource(r.t.Context(), skill, name) // a failure shows as no content
		got += fmt.Sprintf(" %s=%s", name, data)
	}
	if err != nil || got != want {
		r.t.Fatalf("the skill is %q, want %q: %v", got, want, err)
	}
}

func TestAReplacedSkillKeepsItsResourcesAndCanBeHadBack(t *testing.T) {
	r := shelfRig{newFolders(), t}
	save := func(written wire.SkillText) error {
		_, err := r.Save(t.Context(), written, nil)
		return err
	}
	r.holds(r.install(false, "SKILL.md", plain+"1", "a", "A", "docs/b", "B"), "1 a=A docs/b=B")
	if err := r.install(false, "SKILL.md", plain+"2", "a", "X"); err == nil || !strings.Contains(err.Error(), "changes SKILL.md, a, and keeps its other resources (1)") {
		t.Fatalf("got %v", err)
	}
	r.holds(r.install(true, "SKILL.md", plain+"2", "a", "X"), "2 a=X docs/b=B")
	r.holds(save(wire.SkillText{Text: plain + "3", Replace: true}), "3 a=X docs/b=B")
	r.holds(save(wire.SkillText{ID: reportID, Text: plain + "4", Removed: []string{"a", "docs/b"},
		Written: []wire.SkillResource{{Name: "docs", From: "a"}, {Name: "a", From: "docs/b"}, {Name: "c", Text: new("C")}}}), "4 a=B c=C docs=X")

	for _, name := range []string{"", "../x", ".env", "skill.md", "a/b", "SKILL.md/x", `a\b`} {
		if save(wire.SkillText{ID: reportID, Text: plain, Written: []wire.SkillResource{{Name: name, Text: new("")}}}) == nil {
			t.Errorf("%q was taken as a name", name)
		}
	}
	versions, err := r.EarlierVersions(wire.VersionsOf{Skill: reportID})
	if r.holds(err, "4 a=B c=C docs=X"); len(versions.List) != 3 {
		t.Fatalf("got %+v", versions)
	}
	first := versions.List[2]
	back := wire.SkillText{ID: reportID, Text: first.Text, Removed: []string{"a", "c", "docs"}}
	for _, name := range first.Resources {
		back.Written = append(back.Written, wire.SkillResource{Name: name, From: name, Version: first.Until})
	}
	r.holds(save(back), "1 a=A docs/b=B")

	if err := r.Delete(reportID); err != nil {
		t.Fatal(err)
	}
	if versions, _ = r.EarlierVersions(wire.VersionsOf{Skill: reportID}); len(versions.List) > 0 {
		t.Errorf("a removed skill left %+v", versions)
	}
}

func TestAWorkflowKeepsItsLastVersions(t *testing.T) {
	f := newFolders()
	for i := range 2 * (maxVersions + 3) {
		if err := f.Overwrite("a.yaml", fmt.Append(nil, i/2)); err != nil {
			t.Fatal(err)
		}
	}
	versions, err := f.EarlierVersions(wire.VersionsOf{Workflow: "a.yaml"})
	if list := versions.List; err != nil || len(list) != maxVersions || list[0].Text != "11" || list[maxVersions-1].Text != "2" {
		t.Errorf("got %+v: %v", list, err)
	}
}
