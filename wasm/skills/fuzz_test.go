package skills

import (
	"io/fs"
	"strings"
	"testing"
)

// FuzzManifest holds that a SKILL.md which is accepted has a name that can be a folder's, and reads alike as Windows saves it.
func FuzzManifest(f *testing.F) {
	f.Add(plain)
	f.Add("---\nname: &n 报告\ndescription: Use when: asked\nenabled: no\ntags: [*n, {a: b}]\n...\n# Steps")
	f.Fuzz(func(t *testing.T, text string) {
		manifest, err := Parse(text, "folder")
		if err != nil {
			return
		}
		if !fs.ValidPath(manifest.Name) || strings.ContainsAny(manifest.Name, `/\`) || manifest.Description == "" || strings.Contains(manifest.Description, "\n") {
			t.Errorf("accepted as %+v", manifest)
		}
		if strings.ContainsAny(text, "\r\ufeff") {
			return
		}
		if again, err := Parse("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"), "folder"); again != manifest {
			t.Errorf("%+v became %+v: %v", manifest, again, err)
		}
	})
}

// FuzzArchive holds that no name in a ZIP leads out of its skill's folder.
func FuzzArchive(f *testing.F) {
	f.Add("report/SKILL.md", "report/notes/a.md")
	f.Add(`.\skill.md`, "a/./b//../__MACOSX/c")
	f.Fuzz(func(t *testing.T, manifest, resource string) {
		if len(manifest)+len(resource) > 1<<15 || strings.HasSuffix(manifest, "/") || strings.HasSuffix(resource, "/") {
			return
		}
		bundles, _ := Unpack("skills.zip", zipOf(manifest, plain, resource, "text"))
		for _, bundle := range bundles {
			for name := range bundle.Resources {
				if !fs.ValidPath(name) || name == "." || strings.Contains(name, `\`) || strings.EqualFold(name, "SKILL.md") {
					t.Errorf("a resource is named %q", name)
				}
			}
		}
	})
}
