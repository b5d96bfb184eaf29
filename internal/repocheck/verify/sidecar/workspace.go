// Package sidecar reads a Kiro workspace and the files that SpecBridge keeps
// beside it: config, policies, approvals and evidence. All paths are from the
// workspace root, with forward slashes.
package sidecar

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// SpecsFolder holds one folder for each spec.
const SpecsFolder = ".kiro/specs"

// ErrNoWorkspace marks a folder with no .kiro in or above it.
var ErrNoWorkspace = errors.New(
	"there is no .kiro folder here or above; run this in a Kiro workspace, or name one with -C")

// A Workspace is a folder that holds .kiro.
type Workspace struct{ Root string }

// Find returns the nearest workspace in or above dir.
func Find(dir string) (Workspace, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return Workspace{}, err
	}
	if !isFolder(start) {
		return Workspace{}, text.Errorf(dir, 0, "there is no such folder; check the path")
	}
	for dir = start; !isFolder(filepath.Join(dir, ".kiro")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return Workspace{}, &text.Error{Path: start, Err: ErrNoWorkspace}
		}
	}
	return Workspace{dir}, nil
}

// Path is where a file is on disk. An absolute path stays as it is.
func (w Workspace) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.Root, filepath.FromSlash(name))
}

// Exists reports whether there is such a file or folder.
func (w Workspace) Exists(name string) bool {
	_, err := os.Stat(w.Path(name))
	return err == nil
}

// SpecNames lists the workspace's specs, sorted by bytes.
func (w Workspace) SpecNames() ([]string, error) {
	entries, err := os.ReadDir(w.Path(SpecsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

// SpecName finds a spec in any letter case, and gives its folder's spelling.
func (w Workspace) SpecName(typed string) (string, error) {
	names, err := w.SpecNames()
	if err != nil {
		return "", err
	}
	found := ""
	for _, name := range names {
		if name == typed {
			return name, nil
		}
		if found == "" && strings.EqualFold(name, typed) {
			found = name
		}
	}
	switch {
	case found != "":
		return found, nil
	case len(names) == 0:
		return "", text.Errorf(SpecsFolder, 0, "there is no spec %q, nor any other; add a folder for it", typed)
	default:
		return "", text.Errorf(SpecsFolder, 0, "there is no spec %q; use one of %s", typed, strings.Join(names, ", "))
	}
}

// readJSON decodes one of the workspace's files, and gives all of its faults.
func readJSON[T any](w Workspace, name string, decode func(jsonfile.Value) T) (value T, err error) {
	doc, err := jsonfile.Read(w.Path(name), name)
	if err != nil {
		return value, err
	}
	if decoded := decode(doc); doc.Err() == nil {
		value = decoded
	}
	return value, doc.Err()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsInfrastructure reports whether a path belongs to the tools, not the product.
func IsInfrastructure(path string) bool {
	return strings.HasPrefix(path, ".kiro/") || strings.HasPrefix(path, ".specbridge/") ||
		strings.HasPrefix(path, ".git/")
}

// FileName turns each run of characters that a file's name should not hold into "-".
func FileName(name string) string {
	var clean []byte
	inRun := false
	for _, b := range []byte(name) {
		safe := isLetter(b) || strings.IndexByte("0123456789._-", b) >= 0
		if safe {
			clean = append(clean, b)
		} else if !inRun {
			clean = append(clean, '-')
		}
		inRun = !safe
	}
	return string(clean)
}

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

// escapes reports whether a path could lead outside the repository on any system.
func escapes(path string) bool {
	path = strings.ReplaceAll(path, `\`, "/")
	hasDrive := len(path) > 1 && path[1] == ':' && isLetter(path[0])
	absolute := hasDrive || strings.HasPrefix(path, "/")
	return absolute || strings.Contains(path, "\x00") || strings.Contains("/"+path+"/", "/../")
}

// checkVersion wants n.n.n, with one of the majors if any are given.
func checkVersion(v jsonfile.Value, majors ...string) {
	expectation := "a version like 1.0.0"
	if len(majors) > 0 {
		expectation = strings.Join(majors, ".x.y or ") + ".x.y"
	}
	v.Matching(expectation, func(s string) bool {
		parts := strings.Split(s, ".")
		known := len(majors) == 0 || slices.Contains(majors, parts[0])
		numeric := !slices.ContainsFunc(parts, func(part string) bool { return !isDigits(part) })
		return known && numeric && len(parts) == 3
	})
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func isHash(s string) bool { return len(s) == 64 && strings.Trim(s, "0123456789abcdef") == "" }
