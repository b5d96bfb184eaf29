package align

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// AssignNames gives each member a unique name. Where names are alike, it appends the first
// of the details that tells them apart, and as a last resort parts of the file's path. The
// order of the members does not matter.
func AssignNames(members []*Member, name func(*Member) string, details ...func(*Member) string) {
	for _, m := range members {
		m.Name = markdown.Squeeze(name(m))
		if m.Name == "" {
			m.Name = stem(m.Path)
		}
	}
	details = append(details, func(m *Member) string { return stem(m.Path) })
	deepest := 0
	for _, m := range members {
		deepest = max(deepest, len(pathParts(m.Path)))
	}
	for depth := 1; depth <= deepest; depth++ {
		details = append(details, func(m *Member) string {
			all := pathParts(m.Path)
			return all[max(0, len(all)-depth)]
		})
	}
	for _, detail := range details {
		for _, alike := range byName(members) {
			disambiguate(alike, detail)
		}
	}
}

func byName(members []*Member) map[string][]*Member {
	groups := map[string][]*Member{}
	for _, m := range members {
		key := strings.ToLower(m.Name)
		groups[key] = append(groups[key], m)
	}
	return groups
}

// disambiguate appends a detail to equal names, if the detail differs among them.
func disambiguate(alike []*Member, detail func(*Member) string) {
	differ := false
	for _, m := range alike {
		differ = differ || detail(m) != detail(alike[0])
	}
	for _, m := range alike {
		if differ && detail(m) != "" {
			m.Name = fmt.Sprintf("%s (%s)", m.Name, detail(m))
		}
	}
}

func pathParts(path string) []string {
	return strings.Split(filepath.ToSlash(fsutil.RealPath(path)), "/")
}

func stem(path string) string {
	base := filepath.Base(path)
	if name, found := strings.CutSuffix(base, evalfile.EvaluationSuffix); found {
		return name
	}
	return strings.TrimSuffix(base, filepath.Ext(base))
}

// Find resolves a member by its name in any letter case, or by its file.
func Find(members []*Member, name string) (*Member, error) {
	names := make([]string, len(members))
	for i, m := range members {
		if strings.EqualFold(m.Name, markdown.Squeeze(name)) {
			return m, nil
		}
		names[i] = m.Name
	}
	for _, m := range members {
		if fsutil.SameFile(m.Path, name) {
			return m, nil
		}
	}
	return nil, fmt.Errorf("%q is none of %s; give one of these names, or its file", name, strings.Join(names, ", "))
}
