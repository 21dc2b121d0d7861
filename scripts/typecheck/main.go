// Command typecheck shows that agentd and the gateway, with all that they import, are valid Go on macOS and Windows.
// It takes seconds, where compiling the standard library anew takes a minute for each system.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
)

// listed is a package as `go list` describes it.
type listed struct {
	ImportPath, Dir string
	Standard        bool
	GoFiles         []string
	ImportMap       map[string]string
}

// importer gives a package the ones that were checked before it.
type importer struct {
	listed
	checked map[string]*types.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return i.checked[cmp.Or(i.ImportMap[path], path)], nil
}

func main() {
	if err := errors.Join(check("darwin", "arm64"), check("windows", "amd64")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func check(system, arch string) error {
	// It lists each package after those that it imports.
	list := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,Standard,GoFiles,ImportMap", "./agentd", "./gateway")
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"), os.Stderr
	output, err := list.Output()
	if err != nil {
		return fmt.Errorf("%s: go list: %w", system, err)
	}
	positions, checked := token.NewFileSet(), map[string]*types.Package{}
	for packages := json.NewDecoder(bytes.NewReader(output)); packages.More(); {
		var next listed
		if err := packages.Decode(&next); err != nil {
			return err
		}
		files := make([]*ast.File, len(next.GoFiles))
		for i, name := range next.GoFiles {
			if files[i], err = parser.ParseFile(positions, filepath.Join(next.Dir, name), nil, parser.SkipObjectResolution); err != nil {
				return err
			}
		}
		config := types.Config{Importer: importer{next, checked}, IgnoreFuncBodies: next.Standard, Sizes: types.SizesFor("gc", arch)}
		if checked[next.ImportPath], err = config.Check(next.ImportPath, positions, files, nil); err != nil {
			return fmt.Errorf("%s: %w", system, err)
		}
	}
	return nil
}
