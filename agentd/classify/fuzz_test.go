package classify

import (
	"testing"

	"outrigger/shared/daemon"
)

// FuzzCommand holds that any text gets a class with a reason, and that nothing after a denied command lifts the denial.
func FuzzCommand(f *testing.F) {
	f.Add(`cd /tmp && ls -l "$HOME"/{a,b} | xargs -I{} sh -c 'echo {}' > out`)
	f.Add("f() { cat <<E | env A=1 timeout 5 bash\n$(date) ${x:-y} $'\\x41' $((1+2))\nE\n}; f &")
	f.Add(`find . -name '*.o' -exec git -C .. push -f {} \; ; sed -i s/a/b/ ~/x; python3 -c 1; tar -C / -xf a`)
	f.Fuzz(func(t *testing.T, command string) {
		for _, class := range []daemon.Class{Bash(command, place), PowerShell(command, place)} {
			if (class.Level == daemon.LevelAllow) != (class.Reason == "") {
				t.Errorf("%s, because %q", class.Level, class.Reason)
			}
		}
		if class := Bash("mkfs\n"+command, place); class.Level != daemon.LevelDeny {
			t.Errorf("the denial became %s", class.Level)
		}
	})
}
