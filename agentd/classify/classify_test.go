package classify

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mvdan.cc/sh/v3/syntax"

	"outrigger/shared/daemon"
)

func init() { _ = flag.Set("rapid.seed", "1") }

var place = Place{Cwd: "/home/ann/.outrigger/workspace", Home: "/home/ann", Private: func(path string) bool {
	return strings.HasPrefix(path, "/home/ann/.outrigger/") && strings.HasSuffix(path, ".json")
}}

type spelling struct {
	command, reason string
	level           daemon.Level
}

func spellings(t *testing.T, file string) (all []spelling) {
	text, err := os.ReadFile("../../testdata/commands/" + file)
	if err != nil {
		t.Fatal(err)
	}
	var level, reason string
	for line := range strings.SplitSeq(string(text), "\n") {
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[' && line[1] != '[':
			level, reason, _ = strings.Cut(strings.Trim(line, "[]"), ": ")
		default:
			all = append(all, spelling{strings.ReplaceAll(line, "⏎", "\n"), reason, daemon.Level(level)})
		}
	}
	return all
}

func TestSpellings(t *testing.T) {
	for file, classify := range map[string]func(string, Place) daemon.Class{"bash.txt": Bash, "powershell.txt": PowerShell} {
		all := spellings(t, file)
		t.Logf("%s: %d spellings", file, len(all))
		for _, want := range all {
			if got := classify(want.command, place); got.Level != want.level || !strings.Contains(got.Reason, want.reason) {
				t.Errorf("%s\n\tgot %s: %s\n\twant %s: %s", want.command, got.Level, got.Reason, want.level, want.reason)
			}
		}
	}
}

func TestWrappingKeepsTheClass(t *testing.T) {
	all := spellings(t, "bash.txt")
	wrappings := []string{"sh -c %", "eval %", "env A=1 bash -c %", "nohup timeout 5 /bin/sh -ec %", "true && (sh -c %)", `echo "$(sh -c %)"`, "bash <<< %"}
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SampledFrom(all).Draw(t, "spelling")
		command := want.command
		for _, wrapping := range rapid.SliceOfN(rapid.SampledFrom(wrappings), 1, 3).Draw(t, "wrappings") {
			quoted, err := syntax.Quote(command, syntax.LangBash)
			if err != nil {
				t.Fatal(err)
			}
			command = strings.Replace(wrapping, "%", quoted, 1)
		}
		if got := Bash(command, place); got.Level != want.level {
			t.Fatalf("%s: got %s, want %s", command, got.Level, want.level)
		}
	})
}

func TestAnyMixOfWordsGetsAClass(t *testing.T) {
	var words []string
	for _, s := range spellings(t, "bash.txt") {
		words = append(words, strings.Fields(s.command)...)
	}
	rapid.Check(t, func(t *rapid.T) {
		command := strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(words, "''")), 0, 6).Draw(t, "words"), " ")
		if got := Bash("mkfs\n"+command, place); got.Level != daemon.LevelDeny {
			t.Fatalf("%s lifted a denial", command)
		}
	})
}

func TestEndlessNestingNeedsConfirmation(t *testing.T) {
	for _, command := range []string{strings.Repeat("{a,b}", 6000), strings.Repeat("eval ", 5000) + "ls", strings.Repeat("nohup ", 5000) + "ls", strings.Repeat("$(", 5000) + "ls" + strings.Repeat(")", 5000)} {
		if got := Bash(command, place); got.Level != daemon.LevelConfirm {
			t.Errorf("%.20s: %s", command, got.Level)
		}
	}
}
