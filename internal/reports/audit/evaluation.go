package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

// AnyFile audits a report as [File] does, or an evaluation, which finds its own repository.
func AnyFile(ctx context.Context, path string, repo *Repository) (*Result, error) {
	if detect.EvaluationOrReport(path) == detect.Evaluation {
		return evaluationFile(ctx, path, cmp.Or(repo, &Repository{}).Options)
	}
	return File(ctx, path, repo)
}

// evaluationFile audits an evaluation. It states no score, so only its evidence is in question.
func evaluationFile(ctx context.Context, path string, options subject.Options) (*Result, error) {
	if options.Head+options.Base != "" || options.Worktree {
		return nil, text.Errorf(path, 0, "an evaluation names its own commits; drop --head, --base and --worktree")
	}
	w, err := workspace.Open(ctx, path, options.Repo)
	if w == nil || err != nil && options.Repo != "" {
		return nil, err
	}
	defer w.Close()
	e, lines := w.Evaluation, linesOfChecks(path)
	result := newResult(path, reportparse.PerCheck)
	if w.Subject == nil {
		result.Findings = append(result.Findings, Finding{Code: NoRepository, Severity: Note, Line: 1,
			Message: "the repository was not found, so the doubts are those that are stored or that the " +
				"stored text shows; name a clone with --repo"})
	} else {
		result.CitationsChecked = true
		result.Findings = append(result.Findings, differingCitations(ctx, w, lines)...)
	}
	// A commit can be read again, so what the file says was found is not taken on trust.
	if w.Subject != nil && !e.Subject.Worktree {
		e.Examinations = nil
	}
	if err := doubt.NewExaminer(w.Subject).Update(ctx, e); err != nil {
		return nil, err
	}
	for _, each := range e.Doubts() {
		result.Findings = append(result.Findings, doubtFinding(each, lines[each.Check]))
	}
	result.Summary = report.Summarize(e)
	result.Strict = result.Final
	slices.SortStableFunc(result.Findings, func(x, y Finding) int { return cmp.Compare(x.Line, y.Line) })
	return result, nil
}

// differingCitations finds the METs whose stored text is not what the subject has. In a work tree that
// comes of editing, and in a commit only of a file that was changed by hand.
func differingCitations(ctx context.Context, w *workspace.Workspace, lines map[scoring.CheckRef]int) []Finding {
	severity := Error
	if w.Subject.IsWorktree() {
		severity = Warning
	}
	var findings []Finding
	for entry := range w.Evaluation.AllChecks() {
		for _, cited := range entry.Judgement.Citations {
			unreadable := cited.Base && w.Subject.BaseMissing()
			if entry.Judgement.Verdict != scoring.Met || cited.Text == "" || unreadable {
				continue
			}
			now, _ := w.Subject.Cite(ctx, cited.Span) // Lines that are not found have no text.
			if string([]rune(now.Text)) != cited.Text {
				findings = append(findings, Finding{
					Code: CitationDiffers, Severity: severity, Line: max(lines[entry.Ref], 1), Check: entry.Ref,
					Message: fmt.Sprintf("%s: %s does not hold the text that was cited", entry.Ref, cited.Span),
				})
			}
		}
	}
	return findings
}

// linesOfChecks finds the line on which each key of the file first opens an object, as a check's does.
func linesOfChecks(path string) map[scoring.CheckRef]int {
	content, _ := text.ReadFile(path, evalfile.MaxEvaluation) // Without it, findings are on line 1.
	lines := map[scoring.CheckRef]int{}
	number := 0
	for line := range strings.Lines(content) {
		number++
		key, opens := strings.CutSuffix(strings.TrimSpace(line), `": {`)
		ref := scoring.CheckRef(strings.TrimPrefix(key, `"`))
		if opens && lines[ref] == 0 {
			lines[ref] = number
		}
	}
	return lines
}
