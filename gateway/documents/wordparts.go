package documents

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// maxDepth is far above real files: a table in a table adds 3 levels, and a text box about 10.
const maxDepth = 256

var (
	errDeep  = fmt.Errorf("its tables or shapes are nested over %d levels of XML deep; save it as PDF or text", maxDepth)
	errLarge = errors.New("it holds too much to read; split it")
)

// mainPart is not always document.xml: Word for the web writes document2.xml.
func mainPart(archive *zip.Reader) string {
	var name string
	_ = eachToken(archive, "_rels/.rels", func(token xml.Token, _ int) error {
		if start, ok := token.(xml.StartElement); ok && strings.HasSuffix(attribute(start, "Type"), "/officeDocument") {
			name = strings.TrimPrefix(attribute(start, "Target"), "/")
		}
		return nil
	})
	return cmp.Or(name, "word/document.xml")
}

// marginParts gives the parts with the headers or footers that some page shows. A file also keeps those that were switched off.
func marginParts(archive *zip.Reader, main, kind string, sections []*element) (names []string) {
	relations, _ := partTree(archive, path.Join(path.Dir(main), "_rels", path.Base(main)+".rels"))
	settings, _ := partTree(archive, "word/settings.xml")
	targets := map[string]string{}
	for _, relation := range relations.all("Relationship") {
		targets[relation.attribute("Id")] = path.Join(path.Dir(main), path.Base(relation.attribute("Target")))
	}
	// A section takes from the one before it what it does not name.
	current := map[string]string{}
	for _, section := range sections {
		for _, reference := range section.all(kind + "Reference") {
			current[cmp.Or(reference.attribute("type"), "default")] = targets[reference.attribute("id")]
		}
		shown := map[string]bool{"first": section.at("titlePg").on(), "default": true, "even": settings.at("evenAndOddHeaders").on()}
		for _, use := range []string{"first", "default", "even"} {
			if name := current[use]; shown[use] && name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func eachTokenIfAny(archive *zip.Reader, name string, visit func(token xml.Token, depth int) error) error {
	if err := eachToken(archive, name, visit); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// eachToken gives an element's start and its end the same depth, which counts from 1.
func eachToken(archive *zip.Reader, name string, visit func(token xml.Token, depth int) error) error {
	file, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	// The archive's reader holds a part to the size that it declares.
	if info, err := file.Stat(); err != nil || uint64(info.Size()) > maxUnzippedBytes {
		return cmp.Or(err, errLarge)
	}
	decoder := xml.NewDecoder(file)
	for depth := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if _, starts := token.(xml.StartElement); starts {
			if depth++; depth > maxDepth {
				return errDeep
			}
		}
		if err := visit(token, depth); err != nil {
			return err
		}
		if _, ends := token.(xml.EndElement); ends {
			depth--
		}
	}
}
