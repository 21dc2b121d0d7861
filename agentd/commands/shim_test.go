package commands

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const (
	system32 = `C:\Windows\System32`
	npx      = `C:\Program Files (x86)\nodejs\npx`
)

func TestWindowsStartsEachKindOfProgramItsOwnWay(t *testing.T) {
	args := []string{"-y", "@scope/server", "https://example.test/?a=1&b=2"}
	shim := windowsLaunch{program: system32 + `\cmd.exe`, line: `cmd.exe /d /v:off /e:on /s /c ""` + npx + `.cmd" -y @scope/server "https://example.test/?a=1&b=2""`}
	for program, want := range map[string]windowsLaunch{
		`C:\node.exe`: {program: `C:\node.exe`, args: args},
		npx + ".cmd":  shim,
		npx + ".PS1":  shim,
		`C:\own.ps1`: {
			program: system32 + `\WindowsPowerShell\v1.0\powershell.exe`,
			args:    append([]string{"-NoProfile", "-NonInteractive", "-File", `C:\own.ps1`}, args...),
		},
	} {
		got, err := launchOnWindows(program, args, system32, func(path string) bool { return path == npx+".cmd" })
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (%v), want %+v", program, got, err, want)
		}
	}
	for _, refused := range [][]string{{`C:\a.BAT. `, "two\nlines"}, {`C:\%TEMP%\a.cmd`}, {`C:\a.cmd`, strings.Repeat("x", maxBatchLine)}} {
		if got, err := launchOnWindows(refused[0], refused[1:], system32, nil); err == nil {
			t.Errorf("%.40q was not refused: %.80v", refused, got)
		}
	}
}

// expanded follows cmd.exe's rule for a command line: %NAME% is filled in if it is set, and otherwise its first sign stays.
func expanded(line string) (result string) {
	for {
		before, after, found := strings.Cut(line, "%")
		if result += before; !found {
			return result
		}
		name, rest, closed := strings.Cut(after, "%")
		if value, isSet := map[string]string{"cd:~,": "", "PATH": "filled in"}[name]; closed && isSet {
			result, line = result+value, rest
		} else {
			result, line = result+"%", after
		}
	}
}

// argumentsIn follows the C runtime's rules, by which Node.js reads its line.
func argumentsIn(line string) (args []string) {
	word, begun, quoted := "", false, false
	for at := 0; at < len(line); at++ {
		slashes := len(line[at:]) - len(strings.TrimLeft(line[at:], `\`))
		switch c := line[at]; {
		case slashes > 0 && strings.HasPrefix(line[at+slashes:], `"`):
			word, at = word+strings.Repeat(`\`, slashes/2)+strings.Repeat(`"`, slashes%2), at+slashes-1+slashes%2
		case quoted && strings.HasPrefix(line[at:], `""`):
			word, at = word+`"`, at+1
		case c == '"':
			quoted = !quoted
		case !quoted && (c == ' ' || c == '\t'):
			if begun {
				args = append(args, word)
			}
			word, begun = "", false
			continue
		default:
			word += line[at : at+1]
		}
		begun = true
	}
	return append(args, word)
}

// This holds the line to the documented rules. It does not run Windows.
func TestABatchFilesArgumentsStayText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "é", " ", "\t", `"`, `\`, "%", "PATH", "%PATH%", "cd:~,", "&", "|", "<", ">", "^", "(", ")", "!", "=", ";", "$1"})
	word := rapid.Map(rapid.SliceOfN(pieces, 0, 8), func(all []string) string { return strings.Join(all, "") })
	rapid.Check(t, func(t *rapid.T) {
		args := rapid.SliceOfN(word, 0, 4).Draw(t, "args")
		launch, err := launchOnWindows(npx+".cmd", args, system32, nil)
		if err != nil {
			t.Fatal(err)
		}
		_, line, _ := strings.Cut(strings.TrimSuffix(launch.line, `"`), `/c "`)
		line = expanded(line)
		for at, part := range strings.Split(line, `"`) {
			if at%2 == 0 && strings.ContainsAny(part, "&|<>^()") {
				t.Fatalf("cmd.exe would act on %q in %s", part, line)
			}
		}
		if got := argumentsIn(line)[1:]; !slices.Equal(got, args) {
			t.Fatalf("%s gives %q", line, got)
		}
	})
}
