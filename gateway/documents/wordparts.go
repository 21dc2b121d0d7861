package documents

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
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

// styleNames go by ID, which differs with Word's language while the name does not. Not every file has styles.
func styleNames(archive *zip.Reader) map[string]string {
	names, id := map[string]string{}, ""
	_ = eachToken(archive, "word/styles.xml", func(token xml.Token, _ int) error {
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "style" {
			id = attribute(start, "styleId")
		} else if ok && start.Name.Local == "name" {
			names[id] = attribute(start, "val")
		}
		return nil
	})
	return names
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
