// Package cite finds the lines that a citation means, as people and models write one:
// by a path from the root, by its ending, or shortened with an ellipsis.
package cite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// The codes of an [Error], which an audit reports as findings.
const (
	Missing   reportparse.Code = "citation-file-missing"
	Ambiguous reportparse.Code = "citation-ambiguous"
	BadLines  reportparse.Code = "citation-bad-lines"
	Shorthand reportparse.Code = "citation-shorthand"
)

// An Error is why a citation does not resolve.
type Error struct {
	Code    reportparse.Code
	Message string
}

func (f *Error) Error() string { return f.Message }

// A Resolver finds what is cited in the subject. It is for one goroutine.
type Resolver struct {
	subject *subject.Subject
	files   []string
	changed map[string]bool
	// basePaths are the changed files by their names in the base.
	basePaths []string
	// byName holds the files by their base name, in lower case.
	byName map[string][]string
	// matches and resolutions cache the results of match and resolve.
	matches     map[string][]string
	resolutions map[reportparse.Citation]resolution
	// failure is the first error that was no fault of a citation.
	failure error
}

type resolution struct {
	citation scoring.Citation
	err      error
}

// NewResolver lists the subject's files.
func NewResolver(ctx context.Context, s *subject.Subject) (*Resolver, error) {
	files, err := s.Files(ctx)
	if err != nil {
		return nil, err
	}
	changes, err := s.Changes(ctx)
	if err != nil {
		return nil, err
	}
	r := &Resolver{
		subject: s, files: files, byName: make(map[string][]string, len(files)),
		changed: map[string]bool{}, matches: map[string][]string{}, resolutions: map[reportparse.Citation]resolution{},
	}
	for _, change := range changes {
		r.changed[change.Path] = true
		if change.Status != subject.Added {
			r.basePaths = append(r.basePaths, cmp.Or(change.OldPath, change.Path))
		}
	}
	for _, file := range files {
		name := strings.ToLower(path.Base(file))
		r.byName[name] = append(r.byName[name], file)
	}
	return r, nil
}

// Err is set once the repository could not be read. Citations that failed for
// that reason are not at fault.
func (r *Resolver) Err() error { return r.failure }

// ResolveFunc gives the function that resolves one citation. A citation that is at
// fault gives a [*Error].
func (r *Resolver) ResolveFunc(ctx context.Context) reportparse.Resolver {
	return func(citation reportparse.Citation) (scoring.Citation, error) {
		known, found := r.resolutions[citation]
		if !found {
			known.citation, known.err = r.resolve(ctx, citation)
			r.resolutions[citation] = known
		}
		return known.citation, known.err
	}
}

// Subject is the code in which citations are looked up.
func (r *Resolver) Subject() *subject.Subject { return r.subject }

// Version names the subject in a message.
func (r *Resolver) Version() string {
	if r.subject.IsWorktree() {
		return "the work tree"
	}
	return r.subject.Head().Short()
}

func (r *Resolver) resolve(ctx context.Context, written reportparse.Citation) (scoring.Citation, error) {
	if written.Base {
		return r.resolveRemoved(ctx, written)
	}
	fault := func(code reportparse.Code, format string, args ...any) (scoring.Citation, error) {
		return scoring.Citation{}, &Error{
			code,
			text.Name(written.String()) + ": " + fmt.Sprintf(format, args...),
		}
	}
	files := r.filesOf(written)
	switch {
	case len(files) == 0 && written.Shorthand():
		return fault(Shorthand, "this shorthand fits no file of %s", r.Version())
	case len(files) == 0:
		return fault(Missing, "there is no such file in %s", r.Version())
	case len(files) > 1:
		return fault(Ambiguous, "%d files have this name: %s", len(files), text.ListFew(r.changedFirst(files)))
	}
	span := scoring.Span{Path: files[0], First: written.First, Last: written.Last}
	file, err := r.subject.Read(ctx, span.Path)
	switch {
	case errors.Is(err, subject.ErrUnavailable), ctx.Err() != nil:
		r.failure = cmp.Or(r.failure, err, ctx.Err())
		return scoring.Citation{}, r.failure
	case err != nil:
		return fault(Missing, "%v", err)
	case file.Binary || file.TooLarge:
		return fault(BadLines, "%s is binary or over 16 MiB, and has no lines to cite", span.Path)
	case span.First < 1 || span.Last < span.First:
		return fault(BadLines, "lines count from 1, and the first comes before the last")
	case span.Last > len(file.Lines):
		return fault(BadLines, "past the end of %s, which has %s in %s",
			span.Path, text.Count(len(file.Lines), "line"), r.Version())
	}
	citation, err := r.subject.Cite(ctx, span)
	if err != nil {
		return fault(BadLines, "%v", err)
	}
	return citation, nil
}

// changedFirst puts the likelier files where a short list shows them.
func (r *Resolver) changedFirst(files []string) []string {
	changed := filter(files, func(file string) bool { return r.changed[file] })
	unchanged := filter(files, func(file string) bool { return !r.changed[file] })
	return append(changed, unchanged...)
}

func (r *Resolver) filesOf(written reportparse.Citation) []string {
	if written.SpacedPath != "" {
		if files := r.matching(written.SpacedPath); len(files) > 0 {
			return files
		}
	}
	files := r.matching(written.Path)
	if written.FromRoot {
		return filter(files, func(file string) bool { return strings.EqualFold(file, written.Path) })
	}
	return files
}

func (r *Resolver) matching(name string) []string {
	files, found := r.matches[name]
	if !found && name != "" {
		files = r.match(name)
		r.matches[name] = files
	}
	return files
}

// match lists the files that a name may stand for, by the first reading that
// fits any: the path from the root, the end of a path, then both in any letter case.
func (r *Resolver) match(name string) []string {
	candidates := r.byName[strings.ToLower(path.Base(name))]
	if slices.Contains(candidates, name) {
		return []string{name}
	}
	absolute := path.IsAbs(name)
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	parts := strings.Split(strings.ReplaceAll(strings.TrimPrefix(name, "/"), "...", "…"), "…")
	if len(parts) > 1 && !strings.Contains(parts[len(parts)-1], "/") {
		candidates = r.files
	}
	same := func(s string) string { return s }
	for _, fold := range []func(string) string{same, strings.ToLower} {
		folded := strings.Split(fold(strings.Join(parts, "…")), "…")
		for _, fits := range []func(file string) bool{
			func(file string) bool { return file == folded[0] && len(folded) == 1 || file == fold(name) },
			func(file string) bool { return endsWith(file, folded) },
		} {
			if files := filter(candidates, func(file string) bool { return fits(fold(file)) }); len(files) > 0 {
				return files
			}
		}
	}
	// An absolute path is from the writer's machine, and ends in the one from the root.
	files := filter(candidates, func(file string) bool { return absolute && strings.HasSuffix(name, "/"+file) })
	if len(files) == 0 {
		return nil
	}
	return []string{slices.MaxFunc(files, func(a, b string) int { return len(a) - len(b) })}
}

func filter(files []string, keep func(string) bool) (kept []string) {
	for _, file := range files {
		if keep(file) {
			kept = append(kept, file)
		}
	}
	return kept
}

// endsWith reports whether the file's path ends in the parts, with anything
// between them. The first starts at a folder or at the file's name.
func endsWith(file string, parts []string) bool {
	parts = slices.Clone(parts)
	if parts[0] != "" {
		parts[0] = "/" + parts[0]
	}
	rest, found := strings.CutSuffix("/"+file, parts[len(parts)-1])
	// "a/…/b" may leave out nothing, and so shares its slash.
	if strings.HasPrefix(parts[len(parts)-1], "/") {
		rest += "/"
	}
	for _, part := range parts[:len(parts)-1] {
		if found {
			_, rest, found = strings.Cut(rest, part)
		}
	}
	return found
}
