package importer

import (
	"errors"
	"io/fs"

	"outrigger/agentd/mcpclient"
	"outrigger/shared/textfile"
)

// mcpServers adds the servers that are not here yet. It names what each runs, since agentd will start it.
func (j *job) mcpServers() error {
	text, err := j.from.ReadFile(mcpclient.FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	found, err := mcpclient.Read(string(textfile.Decode(text)))
	if err != nil {
		return err
	}
	for _, note := range found.Notes {
		j.say("MCP server %s", note.En)
	}
	return mcpclient.Change(j.Config.Home, func(stored *mcpclient.Stored) error {
		for _, server := range found.Servers {
			if server.Cwd != "" {
				server.Cwd = j.moved(server.Cwd)
			}
			if stored.Find(server.ID) == nil && j.check("MCP server "+server.Name, stored.Put(server)) {
				j.say("MCP server %s: %s", server.Name, mcpclient.Target(server))
			}
		}
		return nil
	})
}
