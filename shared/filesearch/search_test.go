package filesearch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

func treeOf(files map[string]string) Tree {
	memory := fstest.MapFS{"link.txt": {Mode: fs.ModeSymlink, Data: []byte("a.txt")}}
	for name, text := range files {
		memory[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Tree{FS: memory, Skip: func(name string) bool { return name == "private" }}
}

func TestNames(t *testing.T) {
	tree := treeOf(map[string]string{
		".gitignore":     "\uFEFF*.log\r\n# a.txt\r\n/build/\r\ndocs/**\r\n!docs/keep.md\r\n",
		"src/.gitignore": "!wanted.log\ngen\n", ".git/a.txt": "", "private/a.txt": "",
		"a.txt": "", "b.log": "", "build/out.txt": "", "docs/keep.md": "", "docs/drop.md": "",
		"src/build/Main.go": "", "src/wanted.log": "", "src/other.log": "", "src/gen/x.go": "", "src/[id].tsx": "",
	})
	for want, query := range map[string]daemon.Search{
		"a.txt":                          {Pattern: "*.txt"},
		"docs/keep.md src/wanted.log":    {Pattern: "*.{md,log}"},
		"src/wanted.log":                 {Path: "src", Pattern: "*.log"},
		"src/build/Main.go":              {Pattern: "main"},
		"src/build src/build/Main.go":    {Path: "src", Pattern: "build/**"},
		"src/[id].tsx":                   {Pattern: "[id].tsx"},
		"build/out.txt":                  {Path: "build"},
		".gitignore a.txt docs src":      {Recursive: new(false)},
		".gitignore a.txt and some more": {MaxResults: 2},
		"":                               {Pattern: "main", CaseSensitive: true},
	} {
		found, err := tree.Names(t.Context(), query)
		var names []string
		for _, file := range found.Results {
			names = append(names, file.Path)
		}
		if found.Truncated {
			names = append(names, "and some more")
		}
		if got := strings.Join(names, " "); got != want || err != nil {
			t.Errorf("%+v: got %q, %v; want %q", query, got, err, want)
		}
	}
}

func TestContent(t *testing.T) {
	tree := treeOf(map[string]string{
		"a.txt": "one\ntwo\nNeedle\nfour\nfive", "bom.csv": "\uFEFFneedle\r\n", "wide.txt": "\xFF\xFEn\x00e\x00e\x00d\x00l\x00e\x00",
		"binary": "needle\n\x00", "long.js": strings.Repeat("é", 5000) + "pin" + strings.Repeat("é", 5000), "private/a.txt": "needle",
	})
	for want, query := range map[string]daemon.Search{
		"[{a.txt 3 Needle []} {bom.csv 1 needle []} {wide.txt 1 needle []}]": {Pattern: "^needle$"},
		"[{wide.txt 1 needle []}]":              {Pattern: "needle", CaseSensitive: true, FilePattern: "*.TXT"},
		"[{a.txt 3 Needle [{2 two} {4 four}]}]": {Path: "a.txt", Pattern: "ne+dle", ContextLines: 1},
		"[{long.js 1 …" + strings.Repeat("é", 50) + "pin" + strings.Repeat("é", 148) + "… []}]": {Pattern: "pin"},
	} {
		if found, err := tree.Content(t.Context(), query); fmt.Sprint(found.Results) != want || err != nil {
			t.Errorf("%+v: got %v, %v; want %s", query, found.Results, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	tree := treeOf(map[string]string{"a.txt": "a"})
	for _, pattern := range []string{"", "call(", strings.Repeat("a", 1001)} {
		if _, err := tree.Content(t.Context(), daemon.Search{Pattern: pattern}); err == nil || i18n.AsProblem(err).Code != "bad_pattern" {
			t.Errorf("%.20q: %v", pattern, err)
		}
	}
	if _, err := tree.Names(t.Context(), daemon.Search{Path: "gone"}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing folder: %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := tree.Content(stopped, daemon.Search{Pattern: "a"}); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped search: %v", err)
	}
}

func TestTheClueLosesNoMatch(t *testing.T) {
	words := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 5), func(s []string) string { return strings.Join(s, "") })
	}
	rapid.Check(t, func(t *rapid.T) {
		source := words("a", "B", "É", "中", "(ab)+", "b?", "a*", "|", ".", "(?-i:B)").Draw(t, "pattern")
		line := words("a", "A", "b", "B", "é", "É", "中").Draw(t, "line")
		pattern, err := Compile(daemon.Search{Pattern: source})
		if err != nil || pattern.index([]byte(line)) >= 0 != regexp.MustCompile("(?i)"+source).MatchString(line) {
			t.Fatal(err)
		}
	})
}
