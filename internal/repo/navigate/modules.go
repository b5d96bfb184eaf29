package navigate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// modules finds the files that an import names, from the repository's list of paths.
type modules struct {
	// paths are sorted.
	paths []string
	read  func(path string) []string
	// byStem and goModules are filled when first needed.
	byStem    map[string][]string
	goModules map[string]string
}

// of is the files of the module that an import declares.
func (m *modules) of(imported *declaration) []string {
	if imported.file.naming.Dialect == outline.OtherDialect {
		whole := imported.module + "/" + imported.original
		found := m.endingIn(imported.file, whole)
		if _, rest, _ := strings.Cut(whole, "/"); found == nil && strings.Contains(rest, "/") {
			return m.endingIn(imported.file, rest) // The first word may be the project's, which has no folder.
		}
		return found
	}
	return m.find(imported.file, imported.module)
}

// find is the files of a Go package or of a JavaScript module. It is empty for one from outside.
func (m *modules) find(from *file, module string) []string {
	if from.naming.Dialect == outline.GoDialect {
		return m.goPackage(from, module)
	}
	if strings.HasPrefix(module, ".") {
		return m.script(path.Join(path.Dir(from.path), module))
	}
	return m.aliasedScript(from, module)
}

// under is the paths that start with a prefix.
func (m *modules) under(prefix string) []string {
	first, _ := slices.BinarySearch(m.paths, prefix)
	end, _ := slices.BinarySearch(m.paths, prefix+"\xff")
	return m.paths[first:end]
}

func (m *modules) has(name string) bool {
	_, found := slices.BinarySearch(m.paths, name)
	return found
}

// beside is the files of a file's language in its folder, itself first.
func (m *modules) beside(f *file) []string {
	others := slices.DeleteFunc(m.inFolder(f, path.Dir(f.path)), func(name string) bool { return name == f.path })
	return append([]string{f.path}, others...)
}

// inFolder is a folder's files of one language. Only a Go test sees other tests.
func (m *modules) inFolder(from *file, folder string) []string {
	prefix := strings.TrimPrefix(folder+"/", "./")
	seesTests := strings.HasSuffix(from.path, "_test.go")
	var found []string
	for _, name := range m.under(prefix) {
		isHidden := !seesTests && strings.HasSuffix(name, "_test.go")
		if !strings.Contains(name[len(prefix):], "/") && !isHidden && outline.NamingOf(name) == from.naming {
			found = append(found, name)
		}
	}
	return found
}

func (m *modules) goPackage(from *file, imported string) []string {
	if m.goModules == nil {
		m.readGoModules()
	}
	for module := imported; module != "." && module != "/"; module = path.Dir(module) {
		if root, found := m.goModules[module]; found {
			return m.inFolder(from, path.Join(root, imported[len(module):]))
		}
	}
	return m.inFolder(from, "vendor/"+imported)
}

func (m *modules) readGoModules() {
	m.goModules = map[string]string{}
	for _, name := range m.paths {
		if path.Base(name) != "go.mod" {
			continue
		}
		for _, line := range m.read(name) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
				module := strings.Trim(words[1], `"`)
				m.goModules[module] = cmp.Or(m.goModules[module], path.Dir(name))
			}
		}
	}
}

// script is the file that a path means, with or without its extension. TypeScript imports a.ts as a.js.
func (m *modules) script(name string) []string {
	stem := name
	if outline.IsProgram(name) {
		stem = strings.TrimSuffix(name, path.Ext(name))
	}
	extensions := []string{".ts", ".tsx", ".d.ts", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte"}
	for _, start := range []string{stem, path.Join(name, "index")} {
		for _, extension := range extensions {
			if m.has(start + extension) {
				return []string{start + extension}
			}
		}
	}
	return nil
}

// aliasedScript finds "@/a/b", "src/a/b" and a package of the workspace. It reads no configuration: it
// tries the path from each folder above the file, and from the src folder in each.
func (m *modules) aliasedScript(from *file, module string) []string {
	names := []string{module}
	if strings.ContainsAny(module[:min(1, len(module))], "@~#$") {
		_, rest, _ := strings.Cut(module, "/")
		names = []string{module[1:], rest}
	}
	for folder := path.Dir(from.path); ; folder = path.Dir(folder) {
		for _, name := range names {
			if found := m.scriptFrom(folder, name); found != nil && found[0] != from.path {
				return found
			}
		}
		if folder == "." {
			return nil
		}
	}
}

func (m *modules) scriptFrom(folder, name string) []string {
	if !m.has(path.Join(folder, "package.json")) && !m.has(path.Join(folder, "tsconfig.json")) && folder != "." {
		return nil
	}
	own, rest, _ := strings.Cut(name, "/")
	for _, start := range []string{"src/" + name, name, "app/" + name, "resources/js/" + name} {
		if found := m.script(path.Join(folder, start)); found != nil {
			return found
		}
	}
	for _, packages := range []string{"packages", "libs"} {
		if found := m.script(path.Join(folder, packages, own, "src", rest)); found != nil {
			return found
		}
	}
	return nil
}

// endingIn is the files of a language whose path ends in a module's, in any
// letter case and with or without underscores, the nearest first.
func (m *modules) endingIn(from *file, module string) []string {
	if m.byStem == nil {
		m.byStem = map[string][]string{}
		for _, name := range m.paths {
			stem := path.Base(modulePath(name))
			m.byStem[stem] = append(m.byStem[stem], name)
		}
	}
	wanted := "/" + strings.Trim(fold(module), "/")
	var found []string
	for _, name := range m.byStem[path.Base(wanted)] {
		if outline.NamingOf(name) == from.naming && strings.HasSuffix("/"+modulePath(name), wanted) {
			found = append(found, name)
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return nearness(from.path, b) - nearness(from.path, a) })
	return found
}

// modulePath is a path as an import would write it. A file that stands for its folder has the folder's.
func modulePath(name string) string {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return fold(strings.TrimSuffix(strings.TrimSuffix(stem, "/__init__"), "/mod"))
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// nearness is greatest for one file, then for two of one folder, then by the folders that two paths share.
func nearness(a, b string) int {
	const sameFile, sameFolder = 40, 20
	if a == b {
		return sameFile
	}
	if path.Dir(a) == path.Dir(b) {
		return sameFolder
	}
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return min(sameFolder-1, strings.Count(a[:shared], "/"))
}
