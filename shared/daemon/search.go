package daemon

// The routes that search. Replies give absolute paths.
var (
	SearchFiles   = Post[Search, Found[FoundFile]]("fs/search_files")
	SearchContent = Post[Search, Found[FoundLine]]("fs/search_content")
)

// Search is the request of fs/search_files and fs/search_content.
type Search struct {
	// Path is the folder, or the one file, to search.
	Path string `json:"path"`
	// Pattern is a glob or a part of a name, or for content a regular expression.
	Pattern string `json:"pattern"`
	// Recursive is true when left out.
	Recursive  *bool `json:"recursive,omitempty"`
	MaxResults int   `json:"maxResults,omitempty"`
	// FilePattern narrows a search of content to the files that it would find by name.
	FilePattern   string `json:"filePattern,omitempty"`
	CaseSensitive bool   `json:"caseSensitive,omitempty"`
	ContextLines  int    `json:"contextLines,omitempty"`
}

// Found is the reply of a search, in the order of paths.
type Found[T FoundFile | FoundLine] struct {
	Results []T `json:"results"`
	// Total counts Results. Truncated says that there are more.
	Total     int  `json:"total"`
	Truncated bool `json:"truncated,omitempty"`
	// Engine is "go" or "rg".
	Engine string `json:"engine"`
}

// FoundFile is a file or folder whose name matches.
type FoundFile struct {
	Path string `json:"path"`
	Name string `json:"name"`
	// Type is "file" or "directory".
	Type string `json:"type"`
	Size int64  `json:"size"`
	// Mtime is in Unix milliseconds.
	Mtime int64 `json:"mtime"`
}

// FoundLine is a line that matches. Lines count from 1.
type FoundLine struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Content string `json:"content"`
	// Context holds the lines before and after it.
	Context []NearbyLine `json:"context,omitempty"`
}

// NearbyLine is a line beside a match.
type NearbyLine struct {
	Line    int    `json:"line"`
	Content string `json:"content"`
}
