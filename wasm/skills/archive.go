package skills

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	api "outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/skillfiles"
)

// The limits on an import.
const (
	MaxImportBytes   = 50 << 20
	maxUnpackedBytes = 100 << 20
	maxUnpackedFiles = 2000
	maxZipEntries    = 50_000
	maxPathBytes     = 512
)

var (
	// ProblemLargeImport refuses a file before it is read.
	ProblemLargeImport = invalid("A skill to import may have %d MB. Leave out its largest files.", "导入的技能最大 %d MB，请去掉其中最大的文件。", MaxImportBytes>>20)
	problemLargeZip    = invalid("The skills in a ZIP may unpack to %d files and %d MB, and one file to %d MB. Leave some out.",
		"ZIP 中的技能解压后最多 %d 个文件、%d MB，单个文件最大 %d MB。请去掉一部分。", maxUnpackedFiles, maxUnpackedBytes>>20, api.MaxResourceBytes>>20)
	problemBadZip = invalid("The ZIP is damaged or has a password. Make it again.", "ZIP 已损坏或带有密码，请重新压缩。")
)

// Unpack reads a SKILL.md, or a ZIP with any number of skills at any depth. Of several, a faulty one carries its fault.
func Unpack(fileName string, data []byte) ([]Bundle, error) {
	if !bytes.HasPrefix(data, []byte("PK")) {
		bundle := Bundle{Text: string(data)}
		bundle.check("", nil)
		return []Bundle{bundle}, bundle.fault
	}
	files, err := filesOf(data)
	if err != nil {
		return nil, err
	}
	roots := rootsOf(files)
	if len(roots) == 0 {
		return nil, invalid("The ZIP holds no SKILL.md. Zip the folder that has one.", "ZIP 中没有 SKILL.md，请压缩包含该文件的文件夹。")
	}
	if len(roots) > maxUnpackedFiles {
		return nil, problemLargeZip
	}
	contents, err := unzip(files, roots)
	if err != nil {
		return nil, err
	}
	var sound, faulty []Bundle
	for _, root := range roots {
		bundle, folder := contents[root], path.Base(root)
		if root == "." {
			folder = strings.TrimSuffix(fileName, path.Ext(fileName))
		}
		if bundle.fault == nil {
			bundle.check(folder, sound)
		}
		if bundle.fault == nil {
			sound = append(sound, *bundle)
		} else {
			faulty = append(faulty, Bundle{Name: path.Join(root, skillfiles.Manifest), fault: bundle.fault})
		}
	}
	if len(sound) == 0 && len(faulty) == 1 {
		return nil, invalid("Nothing was imported. %s: %s", "未导入任何内容。%s：%s", faulty[0].Name, i18n.AsProblem(faulty[0].fault).Message)
	}
	return append(sound, faulty...), nil
}

// check names the bundle, or finds its fault.
func (b *Bundle) check(folder string, others []Bundle) {
	manifest, err := Parse(b.Text, folder)
	b.Name, b.fault, b.wordy = manifest.Name, err, utf8.RuneCountInString(manifest.Description) > maxDescription
	if err == nil && slices.ContainsFunc(others, func(other Bundle) bool { return strings.EqualFold(other.Name, b.Name) }) {
		b.fault = invalid("Another skill in the ZIP has its name. Rename one.", "ZIP 中有另一个同名技能，请重命名其中一个。")
	}
}

// filesOf returns the ZIP's files under clean names. One name that leads outside refuses it whole.
func filesOf(data []byte) (files []*zip.File, err error) {
	archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data))) // it also returns one whose names are unsafe
	if archive == nil {
		return nil, problemBadZip
	}
	if len(archive.File) > maxZipEntries {
		return nil, problemLargeZip
	}
	for _, file := range archive.File {
		given := strings.ReplaceAll(file.Name, `\`, "/")
		name := path.Clean(given)
		switch {
		case path.IsAbs(given) || slices.Contains(strings.Split(given, "/"), "..") || strings.Index(given, ":") == 1:
			return nil, invalid("The ZIP names %.200q, which is outside its own folder. Nothing was imported.", "ZIP 中的 %.200q 位于其文件夹之外，未导入任何内容。", file.Name)
		case strings.HasSuffix(given, "/") || slices.ContainsFunc(strings.Split(name, "/"), skillfiles.IsClutter):
		case len(name) > 8*maxPathBytes:
			return nil, faultOf(file)
		default:
			file.Name, files = name, append(files, file)
		}
	}
	return files, nil
}

// outermost returns the highest of the folders that holds a name, or "".
func outermost[V any](folders map[string]V, name string) (found string) {
	for name != "." {
		name = path.Dir(name)
		if _, holds := folders[name]; holds {
			found = name
		}
	}
	return found
}

// rootsOf returns the folders that are skills. A SKILL.md within one is only a resource.
func rootsOf(files []*zip.File) (roots []string) {
	folders := map[string]bool{}
	for _, file := range files {
		if strings.EqualFold(path.Base(file.Name), skillfiles.Manifest) {
			folders[path.Dir(file.Name)] = true
		}
	}
	for folder := range folders {
		if outermost(folders, folder) == "" {
			roots = append(roots, folder)
		}
	}
	slices.Sort(roots)
	return roots
}

func unzip(files []*zip.File, roots []string) (map[string]*Bundle, error) {
	bundles := map[string]*Bundle{}
	for _, root := range roots {
		bundles[root] = &Bundle{Resources: map[string][]byte{}}
	}
	files = slices.DeleteFunc(files, func(file *zip.File) bool { return outermost(bundles, file.Name) == "" })
	for _, file := range files {
		bundle := bundles[outermost(bundles, file.Name)]
		bundle.fault = cmp.Or(bundle.fault, faultOf(file))
	}
	files = slices.DeleteFunc(files, func(file *zip.File) bool { return bundles[outermost(bundles, file.Name)].fault != nil })
	// The declared sizes can be trusted: reading past one fails.
	var total uint64
	for _, file := range files {
		if total += file.UncompressedSize64; total > maxUnpackedBytes || len(files) > maxUnpackedFiles {
			return nil, problemLargeZip
		}
	}
	for _, file := range files {
		root := outermost(bundles, file.Name)
		data, err := contentOf(file)
		if err != nil {
			bundles[root].fault = problemBadZip
		}
		if name := strings.TrimPrefix(file.Name, root+"/"); strings.EqualFold(name, skillfiles.Manifest) {
			bundles[root].Text = string(data)
		} else {
			bundles[root].Resources[name] = data
		}
	}
	return bundles, nil
}

func faultOf(file *zip.File) error {
	switch name := file.Name; {
	case !fs.ValidPath(name) || len(name) > maxPathBytes || strings.ContainsFunc(name, unicode.IsControl):
		return invalid("The name %.200q in the ZIP is too long or not UTF-8. Rename the file.", "ZIP 中的文件名 %.200q 过长或不是 UTF-8，请重命名。", name)
	case file.UncompressedSize64 > api.MaxResourceBytes:
		return problemLargeZip
	case !file.Mode().IsRegular():
		return invalid("%.200s in the ZIP is a link. Put the file itself there.", "ZIP 中的 %.200s 是链接，请放入文件本身。", name)
	}
	return nil
}

func contentOf(file *zip.File) ([]byte, error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}

// Pack returns a ZIP of the skill, in a folder of its name.
func (f *Folders) Pack(ctx context.Context, skill *Skill) ([]byte, error) {
	var packed bytes.Buffer
	archive, total := zip.NewWriter(&packed), 0
	for i, name := range append([]string{skillfiles.Manifest}, skill.Resources...) {
		data, err := []byte(skill.Text), error(nil)
		if i > 0 {
			data, err = f.Resource(ctx, skill, name)
		}
		if err != nil {
			return nil, err
		}
		if total += len(data); total > maxUnpackedBytes {
			return nil, problemLargeZip
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: skill.Name + "/" + name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
