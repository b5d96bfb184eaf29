package gates

import (
	"go/build/constraint"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

func proposeGo(p project, _ string) map[Name]string {
	commands := map[Name]string{build: "go build ./...", lint: "go vet ./...", unit: "go test ./..."}
	if p.has(".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json") {
		commands[lint] = "golangci-lint run"
	}
	sources, untagged := map[string]bool{}, map[string]bool{}
	for _, file := range p.files {
		switch {
		case !strings.HasSuffix(file, ".go") || !p.inGoModule(file):
		case !strings.HasSuffix(file, "_test.go"):
			sources[path.Dir(file)] = true
		case !strings.Contains(file, "e2e") && !strings.Contains(file, "integration"):
		case testTag(p.read(file)) != "":
			commands[e2e] = "go test -tags " + testTag(p.read(file)) + " ./..."
		case e2eFolderOf(file) != "":
			untagged["./"+e2eFolderOf(file)+"/..."] = true
		}
	}
	// The program of a lone package is written to a file, whose name its folder may have taken.
	if len(sources) == 1 && !sources["."] {
		commands[build] = "go build -o /dev/null ./..."
	}
	if len(untagged) > 0 {
		packages := shellquote.Join(slices.Sorted(maps.Keys(untagged))...)
		commands[e2e] = "go test " + packages
		commands[unit] = `go test $(go list ./... | grep -vxF "$(go list ` + packages + `)")`
	}
	return commands
}

// inGoModule reports whether "./..." takes in a file.
func (p project) inGoModule(file string) bool {
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		name := path.Base(folder)
		isSkipped := name == "testdata" || name == "vendor" || strings.ContainsAny(name[:1], "._")
		if isSkipped || p.has(folder+"/go.mod") {
			return false
		}
	}
	return true
}

// testTag is the build tag that switches a Go test file on.
func testTag(source string) string {
	header, _, _ := strings.Cut(source, "\npackage ")
	for line := range strings.Lines(header) {
		expr, err := constraint.Parse(strings.TrimSpace(line))
		if err != nil {
			continue
		}
		buildsWith := func(tag string) bool {
			return expr.Eval(func(required string) bool { return required == tag })
		}
		if !buildsWith("") {
			return firstOf("", buildsWith, "e2e", "integration")
		}
	}
	return ""
}

// e2eFolderOf is the folder of end-to-end tests that holds a test file, or empty. One named
// "integration" counts only at the top or among tests, since a product's own code may have that name.
func e2eFolderOf(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	for i, folder := range folders {
		name := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(folder, "s"), "test"), "_-")
		amongTests := i == 0 || strings.HasPrefix(folders[i-1], "test") || strings.Contains(folder, "test")
		isIntegration := name == "integration" && amongTests && folder != "integrations"
		if name == "e2e" || isIntegration {
			return strings.Join(folders[:i+1], "/")
		}
	}
	return ""
}
