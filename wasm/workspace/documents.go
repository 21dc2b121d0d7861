package workspace

import "outrigger/shared/lazy"

var documentName = lazy.Regexp(`(?i)\.(pdf|do[ct][xm]|doc|rtf|pp[ts][xm]?|pot[xm]|epub|xl[st][xm]?|xlsb|ods|eml|msg)$`)

// IsDocument reports whether a file is one that extension/documents reads, even if its bytes pass for text.
func IsDocument(name string) bool { return documentName().MatchString(name) }
