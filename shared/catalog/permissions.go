package catalog

// permissionOf names what a tool cannot work without, of the permissions that a build may leave out.
var permissionOf = map[string]string{
	CapturePage:       "debugger",
	HandleDialog:      "debugger",
	PageErrors:        "debugger",
	ExecuteJS:         "debugger",
	ManageCookies:     "cookies",
	ClearData:         "browsingData",
	SearchBrowserData: "history",
	"clipboard":       "clipboardRead",
}

// Permission returns the permission of Chrome's that the tool needs and a build may lack, or "".
func (t *Tool) Permission() string { return permissionOf[t.Name] }
