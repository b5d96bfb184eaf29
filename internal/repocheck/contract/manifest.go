package contract

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// A manifest is input/manifest.json, which lists what a review covers.
type manifest struct {
	ReviewType     string      `json:"reviewType"`
	FeatureName    string      `json:"featureName"`
	SprintNumber   int         `json:"sprintNumber"`
	ContractPath   string      `json:"contractPath"`
	ContractDigest Digest      `json:"contractDigest"`
	Artifacts      artifacts   `json:"artifactsToReview"`
	Dimensions     []Dimension `json:"reviewDimensions"`
}

type artifacts struct {
	Spec   []string `json:"spec"`
	Tests  []string `json:"tests"`
	Source []string `json:"source"`
}

// A Role says why a file is part of a review.
type Role string

// The roles, in the order in which a review lists its files.
const (
	ContractRole Role = "contract"
	SpecRole     Role = "spec"
	TestRole     Role = "test"
	SourceRole   Role = "source"
)

// A File is one that the reviewer may read and cite.
type File struct {
	// Path is how the review files name it: from the feature's folder for the
	// contract and the specs, and from the project's for the others.
	Path   string
	OnDisk string
	Role   Role
}

func (s Sprint) files() []File {
	files := []File{{s.ContractPath(), s.ContractFile(), ContractRole}}
	for _, path := range []string{"specs/behavioral-spec.md", "specs/verification-architecture.md"} {
		if onDisk := filepath.Join(s.Dir, path); isFile(onDisk) {
			files = append(files, File{path, onDisk, SpecRole})
		}
	}
	project := projectOf(s.Dir)
	files = append(files, filesUnder(project, "tests", TestRole)...)
	return append(files, filesUnder(project, "src", SourceRole)...)
}

// projectOf is the nearest folder that holds .vcsdd or .git, else the current one.
func projectOf(feature string) string {
	for dir := fsutil.RealPath(feature); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, marker := range []string{".vcsdd", ".git"} {
			if _, err := os.Stat(filepath.Join(dir, marker)); err == nil {
				return dir
			}
		}
	}
	return "."
}

// filesUnder leaves out links, which may lead outside the project.
func filesUnder(project, folder string, role Role) []File {
	var files []File
	_ = fs.WalkDir(os.DirFS(project), folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files = append(files, File{path, filepath.Join(project, path), role})
		}
		return nil
	})
	return files
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (r *Review) manifest() manifest {
	paths := func(role Role) []string {
		list := []string{}
		for _, file := range r.Files {
			if file.Role == role {
				list = append(list, file.Path)
			}
		}
		return list
	}
	return manifest{
		ReviewType:     contractReview,
		FeatureName:    filepath.Base(fsutil.RealPath(r.Sprint.Dir)),
		SprintNumber:   r.Sprint.Number,
		ContractPath:   r.Sprint.ContractPath(),
		ContractDigest: r.Contract.Digest,
		Artifacts:      artifacts{paths(SpecRole), paths(TestRole), paths(SourceRole)},
		Dimensions:     Dimensions(),
	}
}
