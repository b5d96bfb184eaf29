package report

import (
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/scoring"
)

// Read turns a markdown report, by specjudge or by anyone else, into an
// evaluation under its writer's name. It needs no repository, so each row is a
// [scoring.Claim] and no MET is a verdict: score [scoring.Evaluation.AsWritten].
//
// The error names the file and the line if it is no report, has no verdict for
// each check, or leaves its rows incomplete or their grouping unclear.
func Read(path string) (*scoring.Evaluation, error) {
	read, err := reportparse.Read(path)
	if err != nil {
		return nil, err
	}
	return read.Evaluation()
}
