package files

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	api "outrigger/shared/daemon"
	"outrigger/wasm/run"
	"outrigger/wasm/workspace"
)

func (f fileTool) search(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	query := api.Search{
		Path: cmp.Or(f.Args.String("path"), "."), Pattern: f.Args.String("pattern"), Recursive: new(f.Args["recursive"] != false), FilePattern: f.Args.String("filePattern"),
		CaseSensitive: f.Args.Bool("caseSensitive"), ContextLines: f.Args.Int("contextLines"), MaxResults: f.Args.Int("maxResults"),
	}
	heading := func(total int, more bool) string {
		return fmt.Sprintf("Matches in %s: %s.", f.name(query.Path), count(total, more))
	}
	if f.Args.String("searchType") == "content" {
		found, err := files.FindLines(ctx, query)
		return f.pageOf(heading(found.Total, found.Truncated), matchLines(found.Results)), err
	}
	query.Pattern = cmp.Or(query.Pattern, query.FilePattern)
	found, err := files.FindFiles(ctx, query)
	var lines []string
	for _, file := range found.Results {
		lines = append(lines, entryLine(file.Path, file.Type, file.Size, file.Mtime))
	}
	return f.pageOf(heading(found.Total, found.Truncated), lines), err
}

// matchLines names each file once, then gives its matches as "12:text" and the lines around them as "11-text".
func matchLines(matches []api.FoundLine) (lines []string) {
	for len(matches) > 0 {
		file, shown := matches[0].File, map[int]string{}
		for ; len(matches) > 0 && matches[0].File == file; matches = matches[1:] {
			for _, near := range matches[0].Context {
				shown[near.Line] = cmp.Or(shown[near.Line], "-"+near.Content)
			}
			shown[matches[0].Line] = ":" + matches[0].Content
		}
		lines = append(lines, file)
		for _, number := range slices.Sorted(maps.Keys(shown)) {
			lines = append(lines, fmt.Sprint(number, shown[number]))
		}
	}
	return lines
}
