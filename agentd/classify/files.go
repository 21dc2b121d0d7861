package classify

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// vital are the folders whose loss ruins a system or an account, as globs in lower case.
const vital = "/ /bin /boot /dev /etc /home /home/* /lib /lib64 /opt /root /sbin /srv /usr /usr/bin /usr/lib /var " +
	"/applications /library /private /system /users /users/* /volumes"

var (
	disk = regexp.MustCompile(`^/dev/([shv]d[a-z*?]|xvd|nvme|mmcblk|r?disk|mapper/|md\d|dm-|k?mem$)`)
	// everything matches the end of a path that takes all that a folder holds.
	everything = regexp.MustCompile(`(/(\.(\[[!^]\.\])?)?[*?]*\*[*?]*)+$`)
)

// locate returns the full path that an argument names.
func (r *reader) locate(arg string) string {
	switch {
	case isUnknown(arg) || isUnknown(r.folder) && !path.IsAbs(arg) || strings.HasPrefix(arg, "~"):
		return unknown
	case path.IsAbs(arg):
		return path.Clean(arg)
	}
	return path.Join(r.folder, arg)
}

func contains(folder, file string) bool {
	return strings.HasPrefix(file+"/", strings.TrimSuffix(folder, "/")+"/")
}

// isVital goes by lower case, as macOS does.
func (r *reader) isVital(target string) bool {
	target = strings.ToLower(path.Join("/", everything.ReplaceAllString(target, "")))
	home := strings.ToLower(r.Home)
	return contains(target, home) || slices.ContainsFunc(append(strings.Fields(vital), home), func(folder string) bool {
		isOne, _ := path.Match(folder, target)
		takesIt, _ := path.Match(target, folder)
		return isOne || takesIt
	})
}

func (r *reader) mentions(arg string) {
	if _, value, isOption := strings.Cut(arg, "="); isOption {
		arg = value
	}
	target := r.locate(strings.TrimPrefix(arg, "@"))
	r.flagIf(r.Private != nil && !isUnknown(target) && !contains(r.Cwd, target) && r.Private(target), reachesOwn)
}

// changes checks a file that would be changed or deleted.
func (r *reader) changes(arg string) {
	target := r.locate(arg)
	r.flagIf(isUnknown(target), unresolved)
	// A cd may fail or be skipped, so once one has left, no relative path is certain.
	r.flagIf(!isUnknown(target) && (!contains(r.Cwd, target) || r.strayed && !path.IsAbs(arg)), outside)
}

func (r *reader) writes(arg string) {
	r.mentions(arg)
	target := r.locate(arg)
	r.flagIf(disk.MatchString(target), erasesDisk)
	if !listed("/dev/null /dev/stdout /dev/stderr", target) && !contains("/tmp", target) && !listed("1 2 -", arg) {
		r.changes(arg)
	}
}

// removes checks a folder that would go with all that it holds.
func (r *reader) removes(arg string) {
	r.changes(arg)
	if target := r.locate(arg); arg != "" && !isUnknown(target) {
		r.flagIf(r.isVital(target), wipes)
		r.flagIf(everything.ReplaceAllString(target, "") == r.Cwd || path.Base(target) == ".git", discards)
	}
}

// touches checks the programs that delete, overwrite or move files.
func (r *reader) touches(name string, args arguments) {
	operands := args.operands()
	each := func(check func(string), files arguments) {
		for _, file := range files {
			check(file)
		}
	}
	last := max(len(operands)-1, 0)
	switch name {
	case "cd", "pushd", "popd":
		r.changeFolder(name, args)
	case "rm", "rimraf", "unlink", "rmdir":
		if name == "rimraf" || args.has("rR", "--recursive") || args.anyUnknown() {
			each(r.removes, operands)
		}
		each(r.changes, operands)
		r.flagIf(args.anyUnknown(), unresolved)
	case "mv":
		each(r.removes, operands[:last])
		each(r.writes, operands[last:])
	case "cp", "ln", "install":
		each(r.writes, operands[last:])
	case "rsync":
		if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--del") }) {
			each(r.removes, operands[last:])
		}
		each(r.writes, operands[last:])
		r.flagIf(strings.Contains(strings.Join(operands, ""), ":"), remote)
	case "tee", "shred", "truncate":
		each(r.writes, operands)
	case "sed":
		if args.has("i", "--in-place") {
			each(r.writes, operands[last:])
		}
	case "dd":
		for _, arg := range args {
			if file, ok := strings.CutPrefix(arg, "of="); ok || isUnknown(arg) {
				r.writes(file)
			}
		}
	case "chmod", "chown", "chgrp":
		r.flagIf(args.has("R", "--recursive"), changesModes)
		r.flagIf(args.anyUnknown(), unresolved)
		each(r.changes, operands[min(1, len(operands)):])
	case "find":
		r.find(args)
	}
}

func (r *reader) changeFolder(name string, args arguments) {
	switch operands := args.operands(); {
	case len(operands) > 0:
		r.folder = r.locate(operands[0])
	case name == "cd" && len(args) == 0:
		r.folder = r.Home
	default:
		r.folder = unknown
	}
	r.strayed = r.strayed || !contains(r.Cwd, r.folder)
}

// find reads each action as a command on what the starting folders hold.
func (r *reader) find(args arguments) {
	r.flagIf(args.anyUnknown(), unresolved)
	for len(args) > 0 && listed("-H -L -P", args[0]) {
		args = args[1:]
	}
	end := slices.IndexFunc(args, func(arg string) bool { return strings.IndexAny(arg, "-(!") == 0 })
	if end < 0 {
		return
	}
	starts, held := args[:end], "/*"
	if end == 0 {
		starts = arguments{"."}
	}
	for i, arg := range args {
		if listed("-name -iname -path -ipath -regex -mtime -mmin -newer -size -empty", arg) {
			held = "/some/files"
		}
		command := arguments{"rm", "-r", "{}"}
		if listed("-exec -execdir -ok -okdir", arg) {
			command = args[i+1:]
			if end := slices.IndexFunc(command, func(arg string) bool { return arg == ";" || arg == "+" }); end >= 0 {
				command = command[:end]
			}
		} else if arg != "-delete" {
			continue
		}
		for _, start := range starts {
			if !r.spend(len(command)) {
				return
			}
			// Within a longer argument, such as a script, a file's name could be anything.
			filled := replaced(command, "{}", unknown)
			for i := range filled {
				if command[i] == "{}" && i > 0 {
					filled[i] = start + held
				}
			}
			r.flagIf(len(filled) > 0 && listed("chmod chown chgrp", programName(filled[0])), changesModes)
			r.run(filled)
		}
	}
}
