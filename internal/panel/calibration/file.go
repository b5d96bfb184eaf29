package calibration

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/internal/storage/jsonitems"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

const fileSuffix = ".calibration.json"

// findFile finds the calibration's file, even after a judge's file was renamed. It adds a note for
// each other file nearby whose decisions the user may expect to see.
func (s *Session) findFile() {
	s.file = align.FindRecordFile[Decisions](s.Members, s.fileName())
	if _, err := os.Stat(s.Path()); err == nil {
		return
	}
	panel := s.panel()
	var related []string
	for _, path := range s.calibrationsNearby() {
		file := align.RecordFile[Decisions]{Path: path}
		other, err := file.Load()
		sameJudges := slices.Equal(other.Judges, panel.Judges)
		switch {
		case err != nil:
		case sameJudges && other.Subject == panel.Subject && !s.hasOtherFiles(other.Files):
			s.file = file
			return
		case other.Subject == panel.Subject, sameJudges && other.Subject == "":
			related = append(related, fmt.Sprintf("the decisions of %s in %s were made for other files, "+
				"so they are not used; to use them, rename that file to %s",
				strings.Join(other.Judges, ", "), fsutil.Nearby(path), fsutil.Nearby(s.Path())))
		}
	}
	s.fileNotes = related
}

// fileName names the calibration file. It is the same for the same judges' files, in any
// order and in any clone.
func (s *Session) fileName() string {
	identities := []string{s.subjectJudge.Evaluation.Subject.Head.Short()}
	for _, judge := range s.Members {
		e := judge.Evaluation
		identities = append(identities, fmt.Sprintln(filepath.Base(judge.Path), e.Judge, e.Pass))
	}
	// A report's digest is left out: reports may word one checklist in several ways,
	// and which of them is primary depends on their order.
	if !s.Primary.FromReport() {
		identities = append(identities, string(s.Baseline().Digest()))
	}
	return align.Fingerprint(identities...) + fileSuffix
}

func (s *Session) panel() Panel {
	subject, _ := s.Subject()
	judged := []string{subject.Range()}
	for _, row := range s.Rows {
		judged = append(judged, string(row.Ref))
	}
	if !s.Primary.FromReport() {
		judged = append(judged, string(s.Baseline().Digest()))
	}
	panel := Panel{Judges: slices.Sorted(slices.Values(s.Names())), Subject: align.Fingerprint(judged...)}
	for _, judge := range s.Members {
		panel.Files = append(panel.Files, filepath.Base(judge.Path))
	}
	slices.Sort(panel.Files)
	return panel
}

// filesNearby lists the files in the judges' folders.
func (s *Session) filesNearby() (paths []string) {
	for _, judge := range s.Members {
		dir := filepath.Dir(judge.Path)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (s *Session) calibrationsNearby() []string {
	return slices.DeleteFunc(s.filesNearby(), func(path string) bool { return !strings.HasSuffix(path, fileSuffix) })
}

// hasOtherFiles reports whether one of the named files still lies beside the judges' without being
// one of them. Then it was not renamed, and its calibration is another one.
func (s *Session) hasOtherFiles(names []string) bool {
	own := s.panel().Files
	return slices.ContainsFunc(s.filesNearby(), func(path string) bool {
		name := filepath.Base(path)
		return slices.Contains(names, name) && !slices.Contains(own, name)
	})
}

// KeepOpen opens the calibration's file for a screen, which makes its decisions with [Session.Try].
func (s *Session) KeepOpen() *openfile.File[Decisions] {
	panel := s.panel()
	kind := s.file.Kind("calibration")
	encode := kind.Encode
	kind.Encode = func(path string, d Decisions) ([]byte, error) {
		d.Panel = panel
		return encode(path, d)
	}
	kind.Admit = func(_ string, _, found Decisions) error { return s.validateStored(found) }
	kind.Differences = func(a, b Decisions) []scoring.Item {
		a.Panel, b.Panel = Panel{}, Panel{}
		return layout.Differences(a, b)
	}
	kind.Copy = layout.Copy
	kind.Work = func(d Decisions) []scoring.Item { return kind.Differences(d, Decisions{}) }
	kind.Count = func(_ Decisions, items []scoring.Item) string { return text.Count(len(items), "decision") }
	_, err := os.Stat(s.Path())
	return openfile.Adopt(kind, s.Path(), s.Decisions, err == nil)
}

// Item names the part among the checks and the categories.
func (p Part) Item() scoring.Item { return scoring.Item(p) }

// layout makes each entry of each map of the decisions an item.
var layout = jsonitems.Layout[Decisions]{
	IsWhole: func(path jsonitems.Path) bool { return len(path) == 2 },
	Name: func(path jsonitems.Path) scoring.Item {
		prefixes := map[string]string{
			"categories": "E.", "take": "the choice of ", "wordings": "the wording of ", "revised": "the revision of ",
		}
		return scoring.Item(prefixes[path[0]] + path[len(path)-1])
	},
}
