package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"outrigger/gateway/documents"
	"outrigger/gateway/library"
	"outrigger/shared/knowledge"
)

// onCollection is for a command whose first argument names one.
func onCollection(run func(call, *library.Library, library.Collection) error) func(call) error {
	return func(c call) error {
		shelves, err := c.library()
		if err != nil {
			return err
		}
		collection, err := shelves.Named(c.ctx, c.args[0])
		if err != nil {
			return err
		}
		return run(c, shelves, collection)
	}
}

func knowledgeCommands() *cobra.Command {
	set := command("set COLLECTION", "Add a collection, or change who may use it", 1, 1, func(c call) error {
		return c.report((&library.Library{DB: c.db}).Set(c.ctx, c.args[0], c.given("read"), c.given("write")), "Saved.")
	})
	set.Flags().StringSlice("read", nil, `the groups that may search it; every user is in "`+library.Everyone+`"`)
	set.Flags().StringSlice("write", nil, "the groups that may also add and delete documents, from the panel")
	load := command("load COLLECTION PATH...", "Add files and folders", 2, many, onCollection(loadFiles))
	load.Flags().String("encoding", "", "of text files, if it is not UTF-8")
	load.Flags().Bool("replace", false, "replace a document of the same name")
	load.Flags().Bool("keep-both", false, `keep a document of the same name, and add the new one as "name (2)"`)
	load.MarkFlagsMutuallyExclusive("replace", "keep-both")
	return group("knowledge", "Shared collections of documents", set, load,
		command("list", "List the collections", 0, 0, listCollections),
		command("documents COLLECTION", "List a collection's documents", 1, 1, onCollection(func(c call, l *library.Library, in library.Collection) error {
			entries, err := l.Entries(c.ctx, in)
			return printTable(c, entries, err, "ID ADDED CHUNKS NAME", func(e knowledge.Entry) []any {
				return []any{e.ID, time.UnixMilli(e.Added), e.Chunks, e.Name}
			})
		})),
		command("search COLLECTION QUERY...", "Show what a search finds", 2, many, onCollection(func(c call, l *library.Library, in library.Collection) error {
			hits, err := l.Search(c.ctx, []library.Collection{in}, knowledge.Query{Text: strings.Join(c.args[1:], " ")})
			return printTable(c, hits, err, "DOCUMENT HEADINGS PASSAGE", func(h knowledge.Hit) []any {
				return []any{h.Name, strings.Join(h.Chunk.Headings, " > "), fmt.Sprintf("%.100s", h.Chunk.Text)}
			})
		})),
		command("delete COLLECTION ID", "Delete a document", 2, 2, onCollection(func(c call, l *library.Library, in library.Collection) error {
			name, err := l.Delete(c.ctx, in, c.args[1])
			return c.report(err, "Deleted %s.", printable(name))
		})),
		command("drop COLLECTION", "Delete a collection with all its documents", 1, 1, onCollection(dropCollection)),
		command("reindex COLLECTION", "Index stale documents again, as after a change of embedding model", 1, 1, onCollection(func(c call, l *library.Library, in library.Collection) error {
			count, err := l.Reindex(c.ctx, in)
			return c.report(err, "Indexed %d again.", count)
		})),
	)
}

func listCollections(c call) error {
	shelves, err := c.library()
	if err != nil {
		return err
	}
	all, err := shelves.All(c.ctx)
	stale := map[int][]int64{}
	for _, collection := range all {
		if err == nil {
			stale[collection.ID], err = shelves.Stale(c.ctx, collection)
		}
	}
	return printTable(c, all, err, "NAME READ WRITE CHUNKS STALE", func(in library.Collection) []any {
		return []any{in.Name, in.Readers, in.Writers, in.Chunks, len(stale[in.ID])}
	})
}

// loadFiles goes on past a file that cannot be read, and stops when the database or the embedding model fails.
func loadFiles(c call, shelves *library.Library, into library.Collection) error {
	encoding, _ := c.Flags().GetString("encoding")
	files, err := filesUnder(c.args[1:])
	if err != nil {
		return err
	}
	loaded, chunks, failed := 0, 0, 0
	for _, f := range files {
		text, err := documents.Read(c.ctx, f.path, encoding)
		if err == nil {
			var added int
			added, err = loadDocument(c, shelves, into, knowledge.Document{Name: f.name, Text: text})
			if err != nil && !errors.Is(err, errNameTaken) && !library.BlamesDocument(err) {
				return fmt.Errorf("stopped at %s, after loading %d: %w", f.path, loaded, err)
			}
			chunks += added
		}
		switch {
		case err == nil:
			loaded++
		case f.inFolder && errors.Is(err, documents.ErrKind):
			c.PrintErrf("Skipped %s: %v\n", f.path, err)
		default:
			failed++
			c.PrintErrf("Not loaded %s: %v\n", f.path, err)
		}
	}
	if err := c.report(shelves.Index(c.ctx, into), "Loaded %d of %d files, in %d chunks.", loaded, len(files), chunks); err != nil || failed == 0 {
		return err
	}
	return fmt.Errorf("%d could not be loaded; see above", failed)
}

var errNameTaken = errors.New("another document has that name; add --replace or --keep-both")

// loadDocument returns the number of chunks that it added, and says what became of a namesake.
func loadDocument(c call, shelves *library.Library, into library.Collection, document knowledge.Document) (chunks int, _ error) {
	add := func(document knowledge.Document) (clash *knowledge.Clash, err error) {
		chunks, clash, err = shelves.Add(c.ctx, into, document)
		return clash, err
	}
	replace, _ := c.Flags().GetBool("replace")
	keepBoth, _ := c.Flags().GetBool("keep-both")
	switch clash, err := add(document); {
	case err != nil || clash == nil:
		return chunks, err
	case clash.Same == clash.With.Name || clash.Same != "" && !replace:
		return 0, c.report(nil, "%s is there already, as %s.", printable(document.Name), printable(clash.Same))
	case replace:
		chunks, err = shelves.Put(c.ctx, into, document)
		return chunks, c.report(err, "Replaced %s.", printable(clash.With.Name))
	case keepBoth:
		if name, clash, err := knowledge.AddBeside(document, add); clash == nil {
			return chunks, c.report(err, "Added %s as %s.", printable(document.Name), printable(name))
		}
	}
	return 0, errNameTaken
}

func dropCollection(c call, shelves *library.Library, collection library.Collection) error {
	entries, err := shelves.Entries(c.ctx, collection)
	if err != nil {
		return err
	}
	names := ""
	for _, entry := range entries {
		names += "\n  " + printable(entry.Name)
	}
	return c.report(shelves.Drop(c.ctx, collection), "Dropped. Documents that went with it: %d%s", len(entries), names)
}

type file struct {
	path, name string
	inFolder   bool
}

// filesUnder names each file by its path below the folder that was given. Hidden files and Office's lock files are left out.
func filesUnder(paths []string) (files []file, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, file{root, filepath.Base(root), false})
			continue
		}
		if err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || name == ".":
			case strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$"):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case !entry.IsDir():
				files = append(files, file{filepath.Join(root, name), name, true})
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	taken := map[string]string{}
	for _, f := range files {
		key := knowledge.Key(f.name, "")
		if other := taken[key]; other != "" && other != f.path {
			return nil, fmt.Errorf("%s would replace %s, which has the same name; rename one, or load the folder above both", f.path, other)
		}
		taken[key] = f.path
	}
	return files, nil
}
