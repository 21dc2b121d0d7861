package classify

import (
	"path"
	"slices"
	"strings"
)

// byName lists the programs that are a finding whatever their arguments.
var byName = []struct {
	found *finding
	names string
}{
	{erasesDisk, "mkfs mke2fs mkswap mkdosfs mkntfs newfs wipefs blkdiscard"},
	{elevates, "sudo sudoedit doas pkexec su runuser chroot nsenter unshare"},
	{system, "shutdown reboot halt poweroff init telinit systemctl service launchctl crontab at mount umount fdisk sfdisk sgdisk parted " +
		"diskutil iptables nft ufw passwd useradd userdel usermod visudo killall pkill kill sysctl modprobe agentd outrigger-agentd"},
	{remote, "ssh scp sftp nc ncat socat"},
	{steers, "alias enable hash"},
	{inlineCode, "osascript powershell pwsh cmd fish csh tcsh parallel script tmux screen"},
}

const (
	shells      = "sh bash dash zsh ksh ash mksh rbash"
	downloaders = "curl wget fetch aria2c http https xh nc ncat socat"
	// managers install for the whole computer or account unless they only look.
	managers = "apt apt-get aptitude dpkg dnf yum rpm zypper pacman apk snap flatpak brew port"
)

// programName is the same for /usr/bin/Python3.12 and python, and for mkfs.ext4 and mkfs.
func programName(word string) string {
	name := strings.TrimSuffix(strings.ToLower(path.Base(word)), ".exe")
	for _, family := range []string{"mkfs", "newfs", "outrigger-agentd"} {
		if strings.HasPrefix(name, family) {
			return family
		}
	}
	return strings.TrimRight(name, "0123456789.")
}

// run checks one program with its arguments.
func (r *reader) run(words arguments) {
	if len(words) == 0 || !r.spend(len(words)) {
		return
	}
	name, args := programName(words[0]), words[1:]
	if r.function != "" {
		r.calls[r.function] = append(r.calls[r.function], call{words[0], r.forks})
	}
	if r.code(words[0]); strings.ContainsAny(words[0], "*?[") && words[0] != "[" {
		r.flag(unresolved)
	}
	if strings.Contains(words[0], "/") && !path.IsAbs(words[0]) && r.downloads > 0 {
		r.flag(inlineCode)
	}
	for _, arg := range args {
		r.mentions(arg)
	}
	for _, known := range byName {
		r.flagIf(listed(known.names, name), known.found)
	}
	if listed(downloaders, name) {
		r.downloads++
	}
	r.launches(name, words[0], args)
	r.touches(name, args)
	r.manages(name, words[0], args)
}

// manages checks the tools that install, publish and keep history.
func (r *reader) manages(name, program string, args arguments) {
	var verb string
	if operands := args.operands(); len(operands) > 0 {
		verb = operands[0]
	}
	adds := args.any("install uninstall")
	switch {
	case name == "git":
		r.git(args)
	case name == "diskutil" && (strings.Contains(strings.ToLower(verb), "erase") || listed("zerodisk randomdisk reformat", strings.ToLower(verb))):
		r.flag(erasesDisk)
	case listed(managers, name):
		r.flagIf(!listed("list search show info", verb) && !slices.Equal(args, arguments{"--version"}), installs)
	case listed("npm pnpm yarn bun", name):
		global := args.has("g", "--global") || args.any("global --location=global link")
		r.flagIf(global && !listed("ls list root", verb), installs)
		r.flagIf(args.any("publish unpublish"), remote)
		r.flagIf(args.anyUnknown() && !listed("run test", verb), unresolved)
	case name == "pip":
		ownFolder := strings.Contains(program, "venv/") || r.inVenv || args.any("--target -t")
		r.flagIf(adds && (!ownFolder || args.has("", "--user")), installs)
		r.flagIf(isUnknown(verb), unresolved)
	case name == "uv":
		r.flagIf(adds && args.any("tool python --system"), installs)
	case listed("pipx gem cargo go conda mamba", name):
		r.flagIf(adds, installs)
		r.flagIf(listed("publish push", verb), remote)
		r.flagIf(isUnknown(verb), unresolved)
	}
}

func (r *reader) flagIf(applies bool, found *finding) {
	if applies {
		r.flag(found)
	}
}

func (r *reader) git(args arguments) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if len(args) > 1 && listed("-c -C --git-dir --work-tree --namespace --config-env", args[0]) {
			// A setting can name a program, or make a plain push a forced one.
			r.flagIf(listed("-c --config-env", args[0]) && !strings.HasPrefix(args[1], "user.") && !strings.HasPrefix(args[1], "color."), steers)
			args = args[1:]
		}
		r.flagIf(strings.HasPrefix(args[0], "--config-env="), steers)
		args = args[1:]
	}
	if len(args) == 0 {
		return
	}
	verb, args := args[0], args[1:]
	r.flagIf(isUnknown(verb) || listed("push reset clean", verb) && args.anyUnknown(), unresolved)
	switch verb {
	case "push":
		byRefspec := slices.ContainsFunc(args, func(arg string) bool { return strings.IndexAny(arg, "+:") == 0 })
		r.flagIf(byRefspec || args.has("fd", "--force-with-lease", "--mirror", "--delete", "--prune"), forcesPush)
	case "reset":
		r.flagIf(args.has("", "--hard"), discards)
	case "clean":
		r.flagIf(!args.has("n", "--dry-run"), discards)
	case "checkout", "restore":
		r.flagIf(args.has("f", "--force") || args.any("."), discards)
	case "config":
		aliases := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "alias.") })
		r.flagIf(len(args.operands()) > 1 && (aliases || args.has("", "--global", "--system")), steers)
	}
}
