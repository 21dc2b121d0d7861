package events

// Source is text that an answer can cite. It is saved whole, so that a citation outlasts the page or the file.
type Source struct {
	// Number is unique in its chat, from 1. The core gives it.
	Number int    `json:"number,omitempty"`
	Title  string `json:"title"`
	// URL is the original, if it is on the web.
	URL string `json:"url,omitempty"`
	// Place says where in the original Text stands: a heading path, a page.
	Place string `json:"place,omitempty"`
	Text  string `json:"text,omitempty"`
	// Cut means that the original goes on after Text.
	Cut bool `json:"cut,omitempty"`
}
