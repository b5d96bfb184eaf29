package navigate_test

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/navigate"
)

const sampleSize = 2000

// An answer is what a compiler says of one use of a name. Its paths are absolute.
type answer struct {
	Name        navigate.Name
	Kind        string
	Definitions []navigate.Name
}

// TestAgreementWithCompilers measures the first answer on the folders that SPECJUDGE_PROJECTS lists.
// Each is in a clean clone, and has a go.mod or a tsconfig.json.
func TestAgreementWithCompilers(t *testing.T) {
	projects := filepath.SplitList(os.Getenv("SPECJUDGE_PROJECTS"))
	if len(projects) == 0 {
		t.Skip("set SPECJUDGE_PROJECTS")
	}
	for _, project := range projects {
		t.Run(filepath.Base(project), func(t *testing.T) {
			answers := askGo(t, project)
			if answers == nil {
				answers = askTypeScript(t, project)
			}
			measure(t, strings.TrimSpace(gittest.At(t, project).Git("rev-parse", "--show-toplevel")), answers)
		})
	}
}

func measure(t *testing.T, root string, answers []answer) {
	navigator := navigate.New(open(t, root))
	agreed, asked, guesses := map[string]int{}, map[string]int{}, 0
	for _, want := range answers {
		want.Name.Path = strings.TrimPrefix(want.Name.Path, root+"/")
		got, err := navigator.Define(t.Context(), want.Name)
		if err != nil {
			t.Fatal(err)
		}
		first := append(got.Places, navigate.Place{})[0]
		isFirst := func(d navigate.Name) bool { return d.Path == root+"/"+first.Path && d.Line == first.Line }
		asked[want.Kind]++
		if first.IsGuess {
			guesses++
		}
		if slices.ContainsFunc(want.Definitions, isFirst) {
			agreed[want.Kind]++
		} else if os.Getenv("SPECJUDGE_MISSES") != "" {
			t.Logf("%v: got %s:%d (guess: %v), want %v", want.Name, first.Path, first.Line, first.IsGuess, want.Definitions[0])
		}
	}
	share := float64(agreed["member"]+agreed["other"]) / float64(len(answers))
	t.Logf("%.1f%% of %d names agree; fields and methods %d/%d, others %d/%d; %d guesses",
		100*share, len(answers), agreed["member"], asked["member"], agreed["other"], asked["other"], guesses)
	if !(share >= 0.9) {
		t.Error("the target is 90%")
	}
}

func askTypeScript(t *testing.T, project string) []answer {
	command := exec.CommandContext(t.Context(), "node", "testdata/definitions.cjs", project, "4000")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var answers []answer
	if err := json.Unmarshal(output, &answers); err != nil {
		t.Fatal(err)
	}
	return answers
}

// A goChecker type-checks a module from source. Other modules are left unresolved, and nothing is downloaded.
type goChecker struct {
	root, module string
	files        *token.FileSet
	standard     types.Importer
	packages     map[string]*types.Package
	info         types.Info
}

func askGo(t *testing.T, project string) []answer {
	modFile, err := os.ReadFile(filepath.Join(project, "go.mod"))
	if err != nil {
		return nil
	}
	_, module, _ := strings.Cut(string(modFile), "module ")
	c := &goChecker{
		root: project, module: strings.Fields(module)[0], files: token.NewFileSet(), standard: importer.Default(),
		packages: map[string]*types.Package{}, info: types.Info{Uses: map[*ast.Ident]types.Object{}},
	}
	err = filepath.WalkDir(project, func(folder string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && !strings.Contains(folder, "/.git") && !strings.Contains(folder, "/testdata") {
			found, _ := build.ImportDir(folder, 0)
			c.check(folder, slices.Concat(found.GoFiles, found.TestGoFiles))
			c.check(folder, found.XTestGoFiles)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return c.sample()
}

func (c *goChecker) Import(path string) (*types.Package, error) {
	rest, isOwn := strings.CutPrefix(path, c.module)
	if first, _, _ := strings.Cut(path, "/"); !isOwn && strings.Contains(first, ".") {
		return nil, fs.ErrNotExist
	} else if !isOwn {
		return c.standard.Import(path)
	}
	if c.packages[path] == nil {
		found, _ := build.ImportDir(c.root+rest, 0)
		c.packages[path] = c.check(c.root+rest, found.GoFiles)
	}
	return c.packages[path], nil
}

func (c *goChecker) check(folder string, names []string) *types.Package {
	var files []*ast.File
	for _, name := range names {
		if file, err := parser.ParseFile(c.files, filepath.Join(folder, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	config := types.Config{Importer: c, Error: func(error) {}}
	checked, _ := config.Check(folder, c.files, files, &c.info)
	return checked
}

// sample takes evenly spaced uses of names that the module defines.
func (c *goChecker) sample() []answer {
	nameAt := func(text string, at token.Pos) navigate.Name {
		position := c.files.PositionFor(at, false)
		return navigate.Name{Text: text, Path: position.Filename, Line: position.Line, Column: position.Column - 1}
	}
	byPlace := map[string]answer{}
	for name, object := range c.info.Uses {
		defined := nameAt(name.Name, object.Pos())
		if _, isImport := object.(*types.PkgName); isImport || !strings.HasPrefix(defined.Path, c.root) {
			continue
		}
		kind := "other"
		if object.Parent() == nil {
			kind = "member"
		}
		byPlace[c.files.Position(name.Pos()).String()] = answer{nameAt(name.Name, name.Pos()), kind, []navigate.Name{defined}}
	}
	var sample []answer
	for places := range slices.Chunk(slices.Sorted(maps.Keys(byPlace)), max(1, len(byPlace)/sampleSize)) {
		sample = append(sample, byPlace[places[0]])
	}
	return sample
}
