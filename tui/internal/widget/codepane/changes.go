package codepane

import (
	"cmp"
	"slices"

	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Start returns where to begin reading: the first changed file in focus. Source code is preferred
// to configuration, which often sorts before it.
func (f Focus) Start(surface []scoring.ChangedFile) (scoring.Span, bool) {
	if len(f.Files) > 0 {
		return scoring.Span{Path: f.Files[0], First: 1, Last: 1}, true
	}
	for _, matches := range []func(scoring.ChangedFile) bool{
		func(c scoring.ChangedFile) bool { return c.Added > 0 && c.Kind == f.Kind && outline.IsProgram(c.Path) },
		func(c scoring.ChangedFile) bool { return c.Added > 0 && c.Kind == f.Kind },
		func(c scoring.ChangedFile) bool { return c.Added > 0 && c.Kind != scoring.GeneratedFile },
		func(scoring.ChangedFile) bool { return true },
	} {
		if i := slices.IndexFunc(surface, matches); i >= 0 {
			return scoring.Span{Path: surface[i].Path}, true
		}
	}
	return scoring.Span{}, false
}

// stepChange goes to the next hunk, or on to the next changed file. A step of -1 goes backwards.
func (p *Pane) stepChange(step int) {
	path := ""
	if doc := p.view.Document(); doc != nil {
		path = doc.Path
		hunks := slices.All(doc.Hunks)
		if step < 0 {
			hunks = slices.Backward(doc.Hunks)
		}
		for _, hunk := range hunks {
			line := min(hunk.NewFirst, len(doc.Lines))
			isAhead := (line-p.view.Cursor())*step > 0
			if line > 0 && isAhead {
				p.Show(scoring.Span{Path: path, First: line, Last: line + max(0, hunk.NewCount-1), Base: doc.InBase})
				return
			}
		}
		path = cmp.Or(p.files[0].laterPath, path)
	}
	ui.Await(p.host, "listing the changes", p.source.Changes, func(changes []subject.Change) {
		changes = slices.DeleteFunc(slices.Clone(changes), func(c subject.Change) bool {
			return c.Path != path && (c.Kind == scoring.GeneratedFile || c.Binary)
		})
		if len(changes) == 0 {
			p.host.Notify("base and head do not differ")
			return
		}
		at := slices.IndexFunc(changes, func(c subject.Change) bool { return c.Path == path })
		if at < 0 && step < 0 {
			at = 0
		}
		p.Show(scoring.Span{Path: changes[(at+step+len(changes))%len(changes)].Path})
	})
}
