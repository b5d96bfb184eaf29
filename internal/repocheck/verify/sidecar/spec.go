package sidecar

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// A SpecType says which document a spec starts from.
type SpecType string

// The types. A folder with none of the four documents is UnknownSpec.
const (
	FeatureSpec SpecType = "feature"
	BugfixSpec  SpecType = "bugfix"
	UnknownSpec SpecType = "unknown"
)

// Document is the stage that states what is wanted.
func (t SpecType) Document() Stage {
	if t == BugfixSpec {
		return Bugfix
	}
	return Requirements
}

// A Document is one of a spec's Markdown files, as it is on disk.
type Document struct {
	Path string
	Data []byte
}

// A Spec is a folder of .kiro/specs, with all that is stored about it.
type Spec struct {
	Name string
	// Type goes by the folder's files; see also [Spec.StatedType].
	Type      SpecType
	Documents map[Stage]Document

	// Catalogue and Plan are empty, not nil, when their file is missing.
	Catalogue   *specdoc.Catalogue
	Plan        *specdoc.Plan
	DesignPaths []specdoc.DesignPath

	Policy Policy
	// State is nil for an unmanaged spec; StateFault says why, if it has the file.
	State      *State
	StateFault error
	Evidence   Evidence
}

// SpecFolder is a spec's folder.
func SpecFolder(spec string) string { return SpecsFolder + "/" + spec }

// ReadSpec reads the spec of exactly this name.
func (w Workspace) ReadSpec(name string) (*Spec, error) {
	documents, err := w.readDocuments(name)
	if err != nil {
		return nil, err
	}
	spec := &Spec{
		Name: name, Type: UnknownSpec, Documents: documents,
		Catalogue:   specdoc.ParseCatalogue(documents[Requirements].Data),
		Plan:        specdoc.ParsePlan(documents[Tasks].Data),
		DesignPaths: specdoc.ParseDesignPaths(documents[Design].Data),
		Policy:      w.ReadPolicy(PolicyPath(name), name),
		Evidence:    w.readEvidence(name),
	}
	if spec.Has(Bugfix) {
		spec.Type = BugfixSpec
	} else if len(documents) > 0 {
		spec.Type = FeatureSpec
	}
	spec.State, err = w.readState(name)
	if !errors.Is(err, fs.ErrNotExist) {
		spec.StateFault = err
	}
	return spec, nil
}

func (w Workspace) readDocuments(spec string) (map[Stage]Document, error) {
	entries, err := os.ReadDir(w.Path(SpecFolder(spec)))
	if err != nil {
		return nil, err
	}
	documents := map[Stage]Document{}
	for _, entry := range entries {
		for _, stage := range []Stage{Requirements, Bugfix, Design, Tasks} {
			path := SpecFolder(spec) + "/" + entry.Name()
			if !strings.EqualFold(entry.Name(), string(stage)+".md") || !w.isFile(path) {
				continue
			}
			data, err := w.ReadInside(path)
			if err != nil {
				return nil, err
			}
			documents[stage] = Document{path, data}
		}
	}
	return documents, nil
}

// isFile is false for a pipe or a device, reading which might never end.
func (w Workspace) isFile(name string) bool {
	info, err := os.Stat(w.Path(name))
	return err == nil && info.Mode().IsRegular()
}

// Has reports whether a stage's document exists.
func (s *Spec) Has(stage Stage) bool { return s.Documents[stage].Path != "" }

// PathOf is where a stage's document is, or would be.
func (s *Spec) PathOf(stage Stage) string {
	if s.Has(stage) {
		return s.Documents[stage].Path
	}
	return SpecFolder(s.Name) + "/" + string(stage) + ".md"
}

// StatedType is the type in the state file or, without one, the type that the documents suggest.
func (s *Spec) StatedType() SpecType {
	if s.State != nil {
		return s.State.Type
	}
	return s.Type
}
