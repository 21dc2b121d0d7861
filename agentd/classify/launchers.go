package classify

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// wrapper is a program that runs its remaining arguments as a command.
type wrapper struct {
	// plain options stand alone, and valued ones take a value. Any other makes the command unresolved.
	plain, valued string
	// operands come before the command.
	operands int
}

var wrappers = map[string]wrapper{
	"builtin": {}, "busybox": {}, "nohup": {}, "unbuffer": {}, "chronic": {},
	"command":    {plain: "-p"},
	"exec":       {plain: "-c -l", valued: "-a"},
	"env":        {plain: "- -i -0 -v --ignore-environment", valued: "-u --unset"},
	"time":       {plain: "-p -v -l --verbose", valued: "-f --format"},
	"nice":       {valued: "-n --adjustment"},
	"ionice":     {plain: "-t", valued: "-c -n --class --classdata"},
	"setsid":     {plain: "-c -f -w --fork --wait"},
	"stdbuf":     {valued: "-i -o -e --input --output --error"},
	"caffeinate": {plain: "-d -i -m -s -u", valued: "-t -w"},
	"strace":     {plain: "-f -c", valued: "-e -o"},
	"timeout":    {plain: "-v --foreground --preserve-status", valued: "-k -s --kill-after --signal", operands: 1},
	"taskset":    {plain: "-a -c", operands: 1},
	"flock":      {plain: "-n -s -x -o", valued: "-w", operands: 1},
	"chroot":     {operands: 1},
	"watch":      {plain: "-d -t -x", valued: "-n --interval"},
	"npx":        {plain: "-y --yes --no --no-install", valued: "-p --package"},
	"xargs":      {plain: "-0 -r -t -x --null --no-run-if-empty", valued: "-I -n -P -L -d -a -s --max-args --max-procs --delimiter"},
	"sudo":       {plain: "-E -H -n -S -b -k -i -s", valued: "-u -g -p --user --group"},
	"doas":       {plain: "-n", valued: "-u"},
	"pkexec":     {valued: "--user"},
}

// interpreters map to the letters of the options that take code.
var interpreters = map[string]string{"python": "c", "node": "ep", "nodejs": "ep", "bun": "ep", "deno": "", "perl": "eE", "ruby": "e", "php": "r", "lua": "e", "rscript": "e"}

var (
	scriptName = regexp.MustCompile(`^[\w./-]+\.(py|[cm]?[jt]s|pl|rb|php|lua|R)$`)
	awkRuns    = regexp.MustCompile(`system\s*\(|\|\s*(getline|")`)
)

// launches follows the programs that run other commands or code.
func (r *reader) launches(name, program string, args arguments) {
	if w, ok := wrappers[name]; ok {
		r.wrapped(name, r.unwrap(name, w, args), args)
	}
	if letters, ok := interpreters[name]; ok {
		r.interpreter(program, letters, args)
	}
	switch {
	case listed(shells, name), listed("su runuser", name):
		r.shell(args)
	case name == "eval":
		r.script(strings.Join(args, " "))
	case name == "trap" && len(args.operands()) > 1:
		r.script(args.operands()[0])
	case listed("source .", program):
		r.inVenv = r.inVenv || len(args) > 0 && strings.HasSuffix(args[0], "/bin/activate")
		r.shell(args)
	case listed("awk gawk mawk", name):
		r.flagIf(slices.ContainsFunc(args, awkRuns.MatchString), inlineCode)
	case listed("read unset export declare", name), name == "printf" && args.has("v"):
		for _, variable := range args.operands() {
			r.sets(variable)
		}
	}
}

// unwrap returns the command that a wrapper runs.
func (r *reader) unwrap(name string, w wrapper, args arguments) arguments {
	rest := args
	for ; len(rest) > 0 && strings.HasPrefix(rest[0], "-"); rest = rest[1:] {
		option, _, _ := strings.Cut(rest[0], "=")
		switch {
		case name == "command" && listed("-v -V", option):
			return nil
		case name == "env" && listed("-S --split-string", rest[0]):
			r.script(strings.Join(rest[1:], " "))
			return nil
		case listed(w.valued, rest[0]) && len(rest) > 1:
			rest = rest[1:]
		case option == "--", listed(w.plain, option), listed(w.valued, option), listed(w.valued, option[:min(2, len(option))]):
		default:
			r.flag(unresolved)
		}
	}
	rest = rest[min(w.operands, len(rest)):]
	for ; len(rest) > 0 && strings.Contains(rest[0], "="); rest = rest[1:] {
		r.sets(rest[0])
	}
	// What is unknown may split into any number of words.
	r.flagIf(args[:len(args)-len(rest)].anyUnknown(), unresolved)
	return rest
}

func (r *reader) wrapped(name string, command, args arguments) {
	switch {
	case len(command) == 0:
		if name == "sudo" {
			r.shell(nil)
		}
	case name == "watch":
		r.script(strings.Join(command, " "))
	case name == "flock" && listed("-c --command", command[0]):
		r.script(strings.Join(command[1:], " "))
	case name == "xargs":
		fed := unknown
		if strings.Contains(r.input, downloaded) {
			fed = downloaded
		}
		if i := slices.IndexFunc(args[:len(args)-len(command)], func(arg string) bool { return strings.HasPrefix(arg, "-I") }); i >= 0 {
			command = replaced(command, cmp.Or(args[i][2:], args[i+1]), fed)
		}
		r.run(append(slices.Clone(command), fed))
	default:
		r.run(command)
	}
}

func replaced(args arguments, old, with string) (result arguments) {
	for _, arg := range args {
		result = append(result, strings.ReplaceAll(arg, old, with))
	}
	return result
}

// shell reads the script that a shell is given: after -c, or on its input. It does not open a script file.
func (r *reader) shell(args arguments) {
	var options arguments
	for ; len(args) > 0 && (strings.IndexAny(args[0], "-+") == 0 || args[0] == "root"); args = args[1:] {
		options = append(options, args[0])
		if takesValue := strings.HasSuffix(strings.ToLower(args[0]), "o") || listed("--rcfile --init-file", args[0]); takesValue && len(args) > 1 {
			args = args[1:]
		}
	}
	r.within(func() {
		switch input := r.input; {
		case options.has("c", "--command") && len(args) > 0:
			r.script(args[0])
		case len(args) == 0 || options.has("s") || isInput(args[0]):
			r.input = ""
			r.script(input)
		default:
			r.scriptFile(args[0])
		}
	})
}

func isInput(file string) bool { return listed("- /dev/stdin /dev/fd/0 /proc/self/fd/0", file) }

func (r *reader) scriptFile(file string) {
	r.code(file)
	r.flagIf(r.downloads > 0, inlineCode)
}

func (r *reader) interpreter(program, letters string, args arguments) {
	if i := slices.Index(args, "-m"); programName(program) == "python" && i >= 0 && i+1 < len(args) && !args[:i].has(letters) {
		r.code(args[i+1])
		r.manages(args[i+1], program, args[i+2:])
		return
	}
	operands := args.operands()
	// What follows a script file is for that script.
	if i := slices.IndexFunc(args, scriptName.MatchString); i >= 0 {
		args = args[:i]
	}
	switch {
	case args.has(letters, "--eval", "--print") || args.any("eval"):
		r.code(strings.Join(operands, " "))
		r.flag(inlineCode)
	case len(operands) > 0 && !isInput(operands[0]) && !args.any("-"):
		r.scriptFile(operands[0])
	case r.input != "":
		r.code(r.input)
		r.flag(inlineCode)
	}
}
