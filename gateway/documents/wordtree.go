package documents

import (
	"archive/zip"
	"encoding/xml"
	"slices"
	"strconv"
)

// maxSettings bounds the memory that one tree takes. Word's own styles are about 3,000 elements.
const maxSettings = 1 << 20

// element holds settings, which unlike the text are looked up and not streamed. A nil one has nothing in it.
type element struct {
	xml.StartElement
	children []*element
}

// treeBuilder makes an element of the tokens from its start to its end.
type treeBuilder struct {
	root *element
	open []*element
	size int
}

func (b *treeBuilder) add(token xml.Token, _ int) error {
	switch token := token.(type) {
	case xml.StartElement:
		made := &element{StartElement: token}
		if len(b.open) == 0 {
			b.root = made
		} else {
			parent := b.open[len(b.open)-1]
			parent.children = append(parent.children, made)
		}
		b.open = append(b.open, made)
		if b.size++; b.size > maxSettings {
			return errLarge
		}
	case xml.EndElement:
		b.open = b.open[:len(b.open)-1]
	}
	return nil
}

// partTree is nil for a part that the file does not have.
func partTree(archive *zip.Reader, name string) (*element, error) {
	var tree treeBuilder
	err := eachTokenIfAny(archive, name, tree.add)
	return tree.root, err
}

func (e *element) all(name string) []*element {
	if e == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.children), func(child *element) bool { return child.Name.Local != name })
}

// at follows a path of names, through the first child of each.
func (e *element) at(path ...string) *element {
	if e == nil || len(path) == 0 {
		return e
	}
	for _, child := range e.children {
		if child.Name.Local == path[0] {
			return child.at(path[1:]...)
		}
	}
	return nil
}

func (e *element) attribute(name string) string {
	if e == nil {
		return ""
	}
	return attribute(e.StartElement, name)
}

func (e *element) value(path ...string) string { return e.at(path...).attribute("val") }

func (e *element) number(path ...string) (int, bool) {
	n, err := strconv.Atoi(e.value(path...))
	return n, err == nil
}

// on is true of a switch that is there, unless its value says otherwise.
func (e *element) on() bool {
	return e != nil && !slices.Contains([]string{"0", "false", "off"}, e.value())
}

// firstAt looks in each of the holders in turn.
func firstAt(holders []*element, path ...string) *element {
	for _, holder := range holders {
		if found := holder.at(path...); found != nil {
			return found
		}
	}
	return nil
}
