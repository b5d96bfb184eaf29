package discover

import (
	"context"
	"path"
	"strings"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// namedAsReport spares reading every document a second time.
var namedAsReport = text.Pattern(`(?i)(?:eval|avalia|report|review|grade|score|judg|(?:^|/)p[0-2]-).*\.(?:md|markdown)$`)

// reports lists the evaluation reports that lie in the repository.
func (s *Survey) reports(ctx context.Context) (entries []Entry) {
	for _, name := range s.files {
		if !IsDocument(name) || !namedAsReport().MatchString(name) || ctx.Err() != nil {
			continue
		}
		content, err := s.read(name)
		mayHoldVerdicts := strings.Contains(content, "MET") || strings.Contains(content, "AC_score")
		if err != nil || !mayHoldVerdicts || detect.KindOf(name, content, spec.HasKnownLayout) != detect.Report {
			continue
		}
		file, _, _ := regularFile(s.Root, name)
		entries = append(entries, Entry{
			Kind: detect.Report, Path: file, Name: name, Title: path.Base(name),
			Description: "report", Status: "to review",
		})
	}
	return entries
}
