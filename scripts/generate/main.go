// Command generate writes the files that follow from shared/: TypeScript types and docs/tools.md.
// With -check it writes nothing, and fails if one is stale.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	check := flag.Bool("check", false, "fail if a generated file is stale")
	flag.Parse()
	for path, content := range map[string]string{
		"extension/generated/wire.gen.ts":  wireTypes(),
		"extension/generated/tools.gen.ts": toolTypes(),
		"docs/tools.md":                    toolDocs(),
	} {
		if err := emit(path, content, *check); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

func emit(path, content string, check bool) error {
	if current, err := os.ReadFile(path); err == nil && string(current) == content {
		return nil
	}
	if check {
		return fmt.Errorf("%s is stale: run npm run generate", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}
