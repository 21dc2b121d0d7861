package mcpclient

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"outrigger/shared/daemon"
	"outrigger/shared/weburl"
)

var (
	// plainWords say nothing of which server it is.
	plainWords = strings.Fields(`mcp server servers modelcontextprotocol www api index main dist build src bin latest
		npx uvx uv pipx bunx pnpm dlx yarn npm exec node bun deno python python3 docker podman run tool cmd c remote`)
	versionOrKind = regexp.MustCompile(`(\w)[@:=][\w.^~=-]*$|\.(?:[cm]?js|ts|py|exe|cmd|sh|jar)$`)
	betweenWords  = regexp.MustCompile(`[^\pL\pN]+`)
	// valueFlags are launchers' options whose value is not what they launch.
	valueFlags = strings.Fields("-e --env -v --volume --mount --name --network --with --python --from -p")
)

// nameFor names an entry that was pasted with no name, after its host, package or program.
func nameFor(server daemon.MCPServer) string {
	words := slices.Concat([]string{server.URL}, strings.Fields(server.Command), server.Args)
	if server.Args != nil {
		words = slices.Concat([]string{server.URL, server.Command}, server.Args)
	}
	for i, word := range words {
		if strings.HasPrefix(word, "-") || i > 0 && slices.Contains(valueFlags, words[i-1]) {
			continue
		}
		if name := nameIn(word, i == 1); name != "" {
			return name
		}
	}
	return "server"
}

func nameIn(word string, isProgram bool) string {
	parts := strings.Split(strings.ReplaceAll(versionOrKind.ReplaceAllString(word, "$1"), `\`, "/"), "/")
	if address, ok := weburl.Parse(word); ok {
		if _, err := netip.ParseAddr(address.Hostname()); err == nil {
			return ""
		}
		parts = strings.Split(address.Hostname(), ".")
		parts = parts[:cmp.Or(len(parts)-1, 1)]
	} else if isProgram {
		// The folders of a launcher, such as /usr/local/bin/npx, are no name.
		parts = parts[len(parts)-1:]
	}
	for _, part := range slices.Backward(parts) {
		telling := slices.DeleteFunc(betweenWords.Split(strings.ToLower(part), -1), func(each string) bool { return each == "" || slices.Contains(plainWords, each) })
		if len(telling) > 0 {
			return strings.Join(telling, "-")
		}
	}
	return ""
}
