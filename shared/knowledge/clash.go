package knowledge

import (
	"path"
	"strconv"
	"strings"
)

// maxCopies bounds the documents of one name that AddBeside tells apart.
const maxCopies = 100

// Clash is why a document was not added.
type Clash struct {
	// With is the document that has its name or address.
	With Entry `json:"with"`
	// Same names a document of the collection that has its very text, if any does.
	Same string `json:"same,omitempty"`
}

// AddBeside adds a document whose Key is taken under the first free number, as "README (2).md", and returns that name.
func AddBeside(document Document, add func(Document) (*Clash, error)) (name string, clash *Clash, err error) {
	for number := 2; number <= maxCopies; number++ {
		numbered := document.numbered(strconv.Itoa(number))
		if clash, err = add(numbered); clash == nil {
			return numbered.Name, nil, err
		}
	}
	return "", clash, err
}

func (d Document) numbered(number string) Document {
	ending := path.Ext(d.Name)
	if d.URL != "" {
		// A browser drops a fragment directive that it does not know, so the address still opens the same page.
		if ending = ""; !strings.Contains(d.URL, "#") {
			d.URL += "#"
		}
		d.URL += ":~:copy=" + number
	}
	d.Name = strings.TrimSuffix(d.Name, ending) + " (" + number + ")" + ending
	return d
}
