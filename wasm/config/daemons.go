package config

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/settings"
)

const (
	maxDaemons    = 20
	maxDaemonName = 200
)

var loopback = lazy.Regexp(`(?i)^(?:(?:http://)?(?:localhost|127\.0\.0\.1)(?::(\d{1,5}))?/?|:?(\d{1,5})|)$`)

// DaemonAddress returns a daemon's address in its one spelling, from a port, a host and port, or a URL.
// A token travels unencrypted, so the host must be this computer.
func DaemonAddress(given string) (string, error) {
	if parts := loopback().FindStringSubmatch(strings.TrimSpace(given)); parts != nil {
		if port, _ := strconv.Atoi(cmp.Or(parts[1], parts[2], strconv.Itoa(daemon.DefaultPort))); port > 0 && port < 1<<16 {
			return fmt.Sprint("127.0.0.1:", port), nil
		}
	}
	return "", invalid(i18n.T(
		"The address must be on this computer, as in 127.0.0.1:18910. To reach agentd on another, forward its port with ssh -L.",
		"地址必须位于本机，例如 127.0.0.1:18910。如需连接其他电脑上的 agentd，请用 ssh -L 转发其端口。"))
}

// CheckDaemon returns the daemon as it is stored, or what is wrong with it.
func CheckDaemon(d settings.Daemon) (_ settings.Daemon, err error) {
	if d.Name = strings.TrimSpace(d.Name); len(d.Name) > maxDaemonName {
		return d, invalid(i18n.T("Give the computer a shorter name.", "请给这台电脑起一个更短的名称。"))
	}
	d.Address, err = DaemonAddress(d.Address)
	return d, err
}

func tidyDaemons(s *settings.Settings) (err error) {
	s.Daemons = append([]settings.Daemon{}, s.Daemons...)
	for i, each := range s.Daemons {
		if s.Daemons[i], err = CheckDaemon(each); err != nil {
			return err
		}
	}
	if active, _ := s.Daemon(s.ActiveDaemon); active.Token == "" {
		s.ActiveDaemon = ""
	}
	return inRange(i18n.T("The number of paired computers", "已配对的电脑数量"), len(s.Daemons), 0, maxDaemons)
}
