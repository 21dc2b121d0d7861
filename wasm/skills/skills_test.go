package skills

import (
	"archive/zip"
	"bytes"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"

	api "outrigger/shared/daemon"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/daemon"
	"outrigger/wasm/workspace"
)

const plain = "---\nname: report\ndescription: \"Use when: asked\"\n---\nStep one\n\n---\nStep two"

func newFolders() *Folders {
	return &Folders{Workspaces: workspace.Workspaces{Browser: workspace.NewInBrowser(func() (hackpadfs.FS, error) { return mem.NewFS() })}}
}

// zipOf takes names and contents in turn.
func zipOf(parts ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(parts); i += 2 {
		entry, _ := archive.Create(parts[i]) // it writes to memory
		_, _ = entry.Write([]byte(parts[i+1]))
	}
	_ = archive.Close()
	return packed.Bytes()
}

func TestFrontMatterReadsAsPeopleWriteIt(t *testing.T) {
	want := Manifest{Name: "report", Description: "Use when: asked", Enabled: true, Body: "Step one\n\n---\nStep two"}
	for _, text := range []string{
		plain, strings.ReplaceAll(plain, "\n", "\r"), "\ufeff\n" + strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, `"`, ""),
		strings.Replace(plain, `"Use when: asked"`, ">-\n  Use when:\n  asked\nallowed-tools: [a, b] # a comment", 1),
		strings.Replace(plain, "name: report\n", "", 1),
	} {
		if got, err := Parse(text, "report"); got != want || err != nil {
			t.Errorf("%q gave %+v: %v", text, got, err)
		}
	}
}

func TestABadImportNamesItsCause(t *testing.T) {
	crowded := []string{"SKILL.md", plain}
	for i := range maxUnpackedFiles {
		crowded = append(crowded, strconv.Itoa(i), "")
	}
	for want, data := range map[string][]byte{
		"to 2000 files":      zipOf(crowded...),
		"too long":           zipOf("SKILL.md", plain, strings.Repeat("a", maxPathBytes+1), ""),
		"over 1 MB":          []byte(plain + strings.Repeat("a", api.MaxSkillBytes)),
		"over 32 KB":         []byte("---\n#" + strings.Repeat("a", maxFrontMatter) + "\n---"),
		"name: line":         []byte("# Just a heading"),
		"closing line":       []byte("---\nname: a\nBody"),
		"not valid YAML":     []byte("---\nname: [a\n---\nBody"),
		"cannot be a name":   []byte(strings.Replace(plain, "report", "../up", 1)),
		"not UTF-8 text":     []byte("-\xd6\xd0"),
		"damaged":            zipOf("SKILL.md", plain)[:60],
		"holds no SKILL.md":  zipOf("notes.md", plain),
		`"a/../../x", which`: zipOf("a/SKILL.md", plain, "a/../../x", ""),
		`"..\\x", which`:     zipOf("SKILL.md", plain, `..\x`, ""),
		`"/x", which`:        zipOf("SKILL.md", plain, "/x", ""),
		"may unpack to":      zipOf("SKILL.md", plain, "large", strings.Repeat("0", api.MaxResourceBytes+1)),
	} {
		if _, err := Unpack("given.zip", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestACollectionImportsItsSoundSkillsAndNamesTheOthers(t *testing.T) {
	named := func(name string) string { return strings.Replace(plain, "report", name, 1) }
	wordy := strings.Replace(named("wordy"), "Use when: asked", strings.Repeat("a", maxDescription)+"tail", 1)
	f := newFolders()
	if _, err := f.Save(t.Context(), wire.SkillText{Text: named("mine")}, nil); err != nil {
		t.Fatal(err)
	}
	bundles, err := Unpack("given.zip", zipOf(
		"a/SKILL.md", plain, "b/SKILL.md", plain, "c/SKILL.md", "---\nname: [a\n---", "d/SKILL.md", wordy, "e/SKILL.md", named("mine"),
		"f/SKILL.md", named("large"), "f/film", strings.Repeat("0", api.MaxResourceBytes+1)))
	if err != nil {
		t.Fatal(err)
	}
	saved, err := f.Install(t.Context(), bundles, false)
	if got := fmt.Sprint(saved.Names, saved.Wordy, len(saved.Left)); err != nil || got != "[report wordy] [wordy] 4" {
		t.Fatalf("got %s: %v", got, err)
	}
	for i, want := range []string{"mine: You have a skill", "b/SKILL.md: Another skill", "c/SKILL.md: The front matter", "f/SKILL.md: The skills in a ZIP may"} {
		if got := saved.Left[i].Name + ": " + saved.Left[i].Problem.Message.En; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if list := Lines(f.Shelf(t.Context()).Usable(settings.Default().Skills)); !strings.Contains(list, "- wordy: aaa") || strings.Contains(list, "tail") {
		t.Errorf("the model's list is %s", list)
	}
}

func TestASkillIsInstalledEditedExportedAndReplaced(t *testing.T) {
	f, ctx := newFolders(), t.Context()
	install := func(data []byte, replace bool) error {
		bundles, err := Unpack("given.zip", data)
		if err == nil {
			_, err = f.Install(t.Context(), bundles, replace)
		}
		return err
	}
	shelved := func(want string) {
		t.Helper()
		got := ""
		for _, skill := range f.Shelf(ctx).Usable(settings.Default().Skills) {
			got += fmt.Sprint(skill.Name, skill.Resources)
		}
		if got != want+"skill-creator[]" {
			t.Fatalf("the shelf holds %s, want %s", got, want)
		}
	}
	if err := install(zipOf("repo/README.md", "", "__MACOSX/repo/a/SKILL.md", "", "repo/a/skill.md", plain, `repo\a\docs\SKILL.md`, "x", "repo/b/SKILL.md", "No front matter"), false); err != nil {
		t.Fatal(err)
	}
	shelved("b[]report[docs/SKILL.md]")

	if _, err := f.Save(t.Context(), wire.SkillText{ID: "browser/report", Text: strings.Replace(plain, "report", "renamed", 1)}, nil); err != nil {
		t.Fatal(err)
	}
	exported, err := f.Pack(ctx, Named(f.Shelf(ctx).Skills, "Renamed"))
	if err != nil || !daemon.Is(install(exported, false), CodeExists) || install(exported, true) != nil || f.Delete("browser/b") != nil {
		t.Fatalf("a name that is taken must ask first: %v", err)
	}
	shelved("renamed[docs/SKILL.md]")
}

func TestTheListInThePromptKeepsToItsRoom(t *testing.T) {
	var many []Skill
	for i := range 40 {
		many = append(many, Skill{SkillInfo: wire.SkillInfo{Name: fmt.Sprint("skill-", i), Description: strings.Repeat("技能 word ", 100)}})
	}
	for room := 50; room < 60_000; room += 997 {
		if brief := Brief(many, room); len(brief) > room || !strings.Contains(brief, "skill-39") && !strings.Contains(brief, " more ") {
			t.Errorf("%d bytes for a room of %d", len(brief), room)
		}
	}
}

func TestBuiltInSkillIsWhatItsTextParsesTo(t *testing.T) {
	built := creator()
	if parsed := skillOf(wire.SkillBuiltIn, api.SkillFile{Path: built.manifest, Text: built.Text}); !reflect.DeepEqual(built, parsed) {
		t.Errorf("built as %+v\nparsed as %+v", built, parsed)
	}
}

func TestANameStartsWithALetterOrDigitOfAnyScript(t *testing.T) {
	for name, want := range map[string]bool{"weekly-report": true, "周报 v2.1": true, "re\u0301sume_1": true, "-x": false, "\u0301x": false, "a/b": false, "a\xff": false} {
		if validName(name) != want {
			t.Errorf("%q is valid: want %v", name, want)
		}
	}
}
