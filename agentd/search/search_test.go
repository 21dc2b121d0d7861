package search

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/agentd/client"
	"outrigger/agentd/config"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/testkit"
)

// Each round starts ripgrep twice. Flags on the command line still win.
func init() { _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40") }

func write(t rapid.TB, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func joined(separator string, least, most int, parts ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), least, most), func(s []string) string { return strings.Join(s, separator) })
}

func TestBothEnginesFindWhatRipgrepFinds(t *testing.T) {
	if _, err := exec.LookPath("rg"); err != nil {
		t.Skip("ripgrep is not installed")
	}
	d := servertest.Start(t, Register)
	folders := joined("/", 0, 3, "src", "build", ".cache", "src", "build", "文 档", ".git")
	rules := joined("\n", 0, 4, "*.log", "!*.log", "!b.log", "build", "build/", "/build", "!build/", "src/*.txt", "**/src/a.txt", "src/**", "!src/c.go",
		"*", "!*/", "!*.go", "[ab].*", "*.{go,log}", "# a.txt", "a.txt  ", "c.go\r", "src/**/c.go", "?.go/")
	texts := joined("", 1, 12, "needle", "Needle", "NEEDLE ", " ", "hay", "42", "针", "Été", "\n", "\n", "\r\n")
	patterns := joined("", 1, 2, "needle", "ne+dle", "(hay|针)", "[0-9]+", "été", "^hay", "e$", "e.*y", ".")
	rounds, hits := 0, 0
	rapid.Check(t, func(r *rapid.T) {
		rounds++
		root := filepath.Join(d.Workdir, fmt.Sprint(rounds))
		nested := false
		for range 8 {
			name := rapid.SampledFrom([]string{"a.txt", "b.log", "c.go", ".env"}).Draw(r, "name")
			start := rapid.SampledFrom([]string{"", "", "", "\uFEFF", "\x00"}).Draw(r, "start")
			folder := folders.Draw(r, "folder")
			nested = nested || strings.Index(folder, ".git") > 0
			write(r, filepath.Join(root, folder, name), start+texts.Draw(r, "text"))
		}
		for _, folder := range []string{".", "src", "src/build"} {
			write(r, filepath.Join(root, folder, ".gitignore"), rules.Draw(r, "rules"))
		}
		query := daemon.Search{Path: root, Pattern: patterns.Draw(r, "pattern"), CaseSensitive: rapid.Bool().Draw(r, "case"), MaxResults: 2000}
		withRipgrep := testkit.Must(client.Call(t.Context(), d.Client, daemon.SearchContent, query))
		path := os.Getenv("PATH")
		t.Setenv("PATH", "")
		inGo := testkit.Must(client.Call(t.Context(), d.Client, daemon.SearchContent, query))
		t.Setenv("PATH", path)
		if withRipgrep.Engine != "rg" || inGo.Engine != "go" || !reflect.DeepEqual(withRipgrep.Results, inGo.Results) {
			r.Fatalf("the engines differ:\n%v\n%v", withRipgrep, inGo)
		}
		var got []string
		for _, line := range inGo.Results {
			got = append(got, fmt.Sprintf("%s:%d:%s", line.File, line.Line, line.Content))
		}
		slices.Sort(got)
		// ripgrep 13 forgets the outer rules in a nested repository, and we do not.
		if want := plainRipgrep(query); !nested && !slices.Equal(got, want) {
			r.Fatalf("got %q\nripgrep alone finds %q", got, want)
		}
		hits += len(got)
	})
	if hits < rounds/2 {
		t.Errorf("only %d lines matched in %d rounds", hits, rounds)
	}
}

func plainRipgrep(query daemon.Search) (lines []string) {
	letterCase := map[bool]string{true: "-s", false: "-i"}[query.CaseSensitive]
	printed, _ := exec.Command("rg", "-n", "--no-config", "--hidden", "--crlf", "--no-require-git", "--no-ignore-global", "-g", "!.git", letterCase, query.Pattern, query.Path).Output()
	for line := range strings.Lines(string(printed)) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	slices.Sort(lines)
	return lines
}

func TestASearchStaysInside(t *testing.T) {
	d := servertest.Start(t, Register)
	home, outside := filepath.Dir(d.Config.Home), t.TempDir()
	if err := d.Config.Change(func(c *config.Config) error { c.AllowedPaths = []string{home}; return nil }); err != nil {
		t.Fatal(err)
	}
	visible := filepath.Join(d.Workdir, "needle.txt")
	for _, file := range []string{visible, filepath.Join(outside, "needle.txt"), filepath.Join(d.Config.Home, "needle.json"), filepath.Join(home, "needle.md")} {
		write(t, file, "needle")
	}
	for name, target := range map[string]string{"needle-out": outside, "needle-own": filepath.Join(d.Config.Home, "needle.json")} {
		if err := os.Symlink(target, filepath.Join(d.Workdir, name)); err != nil {
			t.Fatal(err)
		}
	}
	for _, programs := range []string{os.Getenv("PATH"), ""} {
		t.Setenv("PATH", programs)
		for path, want := range map[string]string{"": visible, "needle.txt": visible, home: filepath.Join(home, "needle.md")} {
			query := daemon.Search{Path: path, Pattern: "needle"}
			files, lines := testkit.Must(client.Call(t.Context(), d.Client, daemon.SearchFiles, query)), testkit.Must(client.Call(t.Context(), d.Client, daemon.SearchContent, query))
			if files.Total != 1 || files.Results[0].Path != want || lines.Total != 1 || lines.Results[0].File != want {
				t.Errorf("in %q: %v and %v", path, files, lines)
			}
		}
	}
	for _, path := range []string{outside, "needle-out", "needle-own", ".."} {
		if _, err := client.Call(t.Context(), d.Client, daemon.SearchContent, daemon.Search{Path: path, Pattern: "needle"}); err == nil || i18n.AsProblem(err).Code != daemon.CodeOutside {
			t.Errorf("in %q: %v", path, err)
		}
	}
}
