package workspace

import "regexp"

var documentName = regexp.MustCompile(`(?i)\.(pdf|do[ct][xm]|xl[st][xm]?|xlsb|ods|eml|msg)$`)

// IsDocument reports whether a file is one that extension/documents reads, even if its bytes pass for text.
func IsDocument(name string) bool { return documentName.MatchString(name) }
