// Package filekind tells what a file of a repository is for: code, a test, a spec,
// generated output or one of specjudge's own files. It also guesses the level of a test.
package filekind

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/specjudge/specjudge/scoring"
)

type wordSet map[string]bool

func words(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// among reports whether word is in a list that is separated by spaces.
func among(word, list string) bool {
	for candidate := range strings.FieldsSeq(list) {
		if candidate == word {
			return true
		}
	}
	return false
}

type nameTables struct {
	generatedFolders, outputFolders, generatedNames, generatedEndings, generatedMarks wordSet
	specFolders, documentSpecFolders, specWords, documents                            wordSet
	testFolders, testNames, testEndings, testMarks, specMeansTest                     wordSet
	classFiles, binaries                                                              wordSet
}

var names = sync.OnceValue(func() *nameTables {
	return &nameTables{
		generatedFolders: words(`
			node_modules bower_components jspm_packages vendor vendored third_party third-party thirdparty 3rdparty
			godeps site-packages __pycache__ __generated__ generated .venv .yarn .pnpm-store .next .nuxt .svelte-kit
			.terraform .gradle .dart_tool dist`),
		// These also name ordinary packages, so they count only at the top.
		outputFolders: words(`target out obj coverage htmlcov venv _build deps pods carthage`),
		generatedNames: words(`
			package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json go.sum go.work.sum
			package.resolved .terraform.lock.hcl gradlew gradlew.bat mvnw mvnw.cmd .pnp.cjs .pnp.js wire_gen.go
			pylock.toml`),
		generatedEndings: words(`lock lockb lockfile map snap pyc tsbuildinfo pbxproj`),
		generatedMarks:   words(`min pb pb2 gen generated g freezed designer`),

		specFolders: words(`
			.specs .kiro .specify .spec-workflow openspec .taskmaster .agent-os agent-os .bmad-core _bmad
			_bmad-output .planning`),
		documentSpecFolders: words(`
			spec specs specification specifications prd prds prps requirements stories user-stories epics rfc rfcs
			adr adrs plans proposals features`),
		specWords: words(`
			prd spec specs specification requirements design tasks plan stories story epic epics proposal acceptance`),
		documents: words(`md mdx markdown rst adoc asciidoc org txt`),

		testFolders: words(`
			test tests __tests__ __test__ __mocks__ __fixtures__ __snapshots__ testdata test-data test_data fixtures
			e2e cypress playwright androidtest integrationtest commontest jvmtest testfixtures unittest unittests
			step_definitions testutil testutils`),
		testNames: words(`
			conftest.py tests.py test.py tests.rs test.rs test.js test.ts test.mjs runtests.jl`),
		testEndings: words(`bats t tftest robot golden`),
		testMarks:   words(`test tests unittest cy e2e tftest`),
		// Elsewhere, as in pod_spec.go or spec/openapi.yaml, the word has its plain sense.
		specMeansTest: words(`
			rb js jsx mjs cjs ts tsx mts cts coffee vue svelte lua cr php exs clj sh`),
		classFiles: words(`java kt kts scala groovy cs fs vb swift m mm php cpp cc h hs cls`),
		binaries: words(`
			png jpg jpeg gif webp avif ico bmp tiff psd pdf zip gz tgz bz2 xz zst 7z rar jar war class exe dll dylib
			wasm woff woff2 ttf otf eot mp3 mp4 mov avi webm ogg wav flac sqlite docx xlsx pptx`),
	}
})

func extension(file string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(file), ".")) }

// IsBinary reports whether the file's extension is that of a binary format.
// It spares loading a file only to find that it is not text.
func IsBinary(file string) bool { return names().binaries[extension(file)] }

// A fileName is a path taken apart, in lower case but for its stem and foldersAsWritten.
type fileName struct {
	folders, foldersAsWritten []string
	name, extension           string
	// stem is the name less its extension, as written.
	stem string
}

// Of tells what a file is for, by its path alone. Every document counts as a spec, since it is no code.
func Of(file string) scoring.FileKind {
	name := parse(file)
	switch {
	case name.generated() || IsOwn(file):
		return scoring.GeneratedFile
	case name.spec():
		return scoring.SpecFile
	case name.test():
		return scoring.TestFile
	case name.prose():
		return scoring.SpecFile
	default:
		return scoring.CodeFile
	}
}

// IsSpec reports whether a file is named or placed as a spec, and is not just any document.
func IsSpec(file string) bool { return Of(file) == scoring.SpecFile && parse(file).spec() }

func parse(file string) fileName {
	base := path.Base(file)
	parts := strings.Split(strings.ToLower(file), "/")
	return fileName{
		folders:          parts[:len(parts)-1],
		foldersAsWritten: strings.Split(path.Dir(file), "/"),
		name:             parts[len(parts)-1],
		extension:        extension(base),
		stem:             strings.TrimSuffix(base, path.Ext(base)),
	}
}

func (f fileName) under(set wordSet) bool {
	for _, folder := range f.folders {
		if set[folder] {
			return true
		}
	}
	return false
}

// lastWord is what follows the last of the separators in a name, or empty.
func lastWord(name, separators string) string {
	if at := strings.LastIndexAny(name, separators); at > 0 {
		return strings.ToLower(name[at+1:])
	}
	return ""
}

func (f fileName) generated() bool {
	tables := names()
	switch {
	case tables.generatedNames[f.name], tables.generatedEndings[f.extension]:
		return true
	case f.under(tables.generatedFolders), len(f.folders) > 0 && tables.outputFolders[f.folders[0]]:
		return true
	case tables.generatedMarks[lastWord(f.stem, ".")], among(lastWord(f.stem, "_"), "pb pb2 generated"):
		return true
	}
	return hasSuffix(f.stem, "_pb2_grpc") || hasSuffix(f.name, "_gen.go", ".pb.gw.go") ||
		hasPrefix(f.name, "zz_generated")
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func hasSuffix(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// inNumberedFeature reports whether the file is under a folder such as specs/001-login.
func (f fileName) inNumberedFeature() bool {
	if len(f.folders) < 2 || f.folders[0] != "specs" {
		return false
	}
	return f.folders[1] != "" && unicode.IsDigit(rune(f.folders[1][0]))
}

func (f fileName) spec() bool {
	tables := names()
	switch {
	case f.extension == "feature" || f.under(tables.specFolders):
		return true
	case f.inNumberedFeature():
		// A numbered feature folder holds contracts and data models beside its documents.
		return among(f.extension, "md txt json yaml yml graphql proto")
	case !tables.documents[f.extension]:
		return false
	case f.extension == "txt":
		// requirements.txt lists Python packages.
		return strings.Contains(f.name, "prd")
	}
	stem := strings.ToLower(f.stem)
	namedAsSpec := tables.specWords[stem] || tables.specWords[lastWord(stem, "._- ")]
	return namedAsSpec || hasPrefix(stem, "prd-", "prd_", "spec-") || f.under(tables.documentSpecFolders)
}

// prose is true of a document such as a README. A .txt file may be a build file or data, so it goes by its name.
func (f fileName) prose() bool {
	if f.extension == "" || f.extension == "txt" {
		return among(strings.ToLower(f.stem), "readme license licence changelog changes notice authors copying")
	}
	return names().documents[f.extension]
}

func (f fileName) test() bool {
	tables := names()
	mark := lastWord(f.stem, "._-")
	switch {
	case slices.ContainsFunc(f.foldersAsWritten, f.isTestFolder):
		return true
	case tables.testNames[f.name], tables.testEndings[f.extension], tables.testMarks[mark]:
		return true
	case mark == "spec" && tables.specMeansTest[f.extension]:
		return true
	case hasPrefix(f.name, "test_"), f.extension == "r" && hasPrefix(f.name, "test-"):
		return true
	case hasSuffix(f.name, "_suite.erl"), hasSuffix(f.stem, ".test-d"):
		return true
	}
	return tables.classFiles[f.extension] && f.namesTestClass()
}

// isTestFolder reports whether a folder above this file makes it a test.
func (f fileName) isTestFolder(written string) bool {
	tables, folder := names(), strings.ToLower(written)
	switch {
	case tables.testFolders[folder]:
		return true
	case folder == "spec", folder == "specs":
		return tables.specMeansTest[f.extension]
	case strings.HasSuffix(written, "Tests") && tables.classFiles[f.extension]: // AppUITests, but not contests
		return true
	}
	return lastWord(folder, "._-") == "tests" || hasSuffix(folder, ".test", "-e2e")
}

func (f fileName) namesTestClass() bool {
	if hasSuffix(f.stem, "Test", "Tests", "TestCase") {
		return true
	}
	// CartIT is an integration test, and AUDIT is not.
	if before, found := strings.CutSuffix(f.stem, "IT"); found {
		return before != "" && unicode.IsLower(rune(before[len(before)-1]))
	}
	return among(f.extension, "scala groovy hs") && hasSuffix(f.stem, "Spec", "Suite")
}
