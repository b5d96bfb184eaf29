package subject

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Paths are the folders, files or patterns that the diff surface is limited to, if any.
func (s *Subject) Paths() []string { return s.paths }

// limitTo sets the paths, each as written from the root or in full.
func (s *Subject) limitTo(written []string) error {
	for _, each := range written {
		clean := s.fromRoot(strings.ReplaceAll(each, `\`, "/"))
		if clean != "." && !isRepoPath(clean) {
			return fmt.Errorf("the path %s is outside the repository; give one from its root", each)
		}
		s.paths = append(s.paths, clean)
	}
	return nil
}

// withinPaths keeps the changes under the subject's paths. A file that was moved out of one counts.
func (s *Subject) withinPaths(changes []Change) []Change {
	if len(s.paths) == 0 {
		return changes
	}
	return slices.DeleteFunc(changes, func(change Change) bool {
		return !slices.ContainsFunc(s.paths, func(pattern string) bool {
			return covers(pattern, change.Path) || change.OldPath != "" && covers(pattern, change.OldPath)
		})
	})
}

func covers(pattern, file string) bool {
	if pattern == "." || within(file, pattern) {
		return true
	}
	isFile, _ := doublestar.Match(pattern, file)
	isFolder, _ := doublestar.Match(path.Join(pattern, "**"), file)
	return isFile || isFolder
}
