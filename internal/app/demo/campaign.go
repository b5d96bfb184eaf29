package demo

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/repo/subject"
)

// Person is the judge of the sample campaign whom the two others are measured against.
const Person = "sample-person"

const campaignBranch = "sample-runs"

// A sampleRun is one invented attempt at the spec. It has the demo's code and the careful judge's
// verdicts, less the checks that it is said to have missed.
type sampleRun struct{ framework, missed string }

// Alpha and beta overlap, and gamma is well behind both.
var sampleRuns = []sampleRun{
	{"sample-alpha", ""},
	{"sample-alpha", "AC1.T3"},
	{"sample-alpha", "AC5.I1"},
	{"sample-beta", "AC1.I5"},
	{"sample-beta", "AC5.I1 AC5.T1"},
	{"sample-beta", "AC3.T2 AC5.T1"},
	{"sample-gamma", "AC2.I1 AC2.T1 AC4.I1 AC4.T1"},
	{"sample-gamma", "AC2.I1 AC2.T1 AC4.I1 AC4.T1 AC1.T3"},
	{"sample-gamma", "AC2.I1 AC2.T1 AC4.I1 AC5.I1"},
}

// campaignCommits gives each run a commit of its own, after the demo's last.
func campaignCommits(last subject.SampleCommit) []subject.SampleCommit {
	commits := make([]subject.SampleCommit, len(sampleRuns))
	for i, run := range sampleRuns {
		title := fmt.Sprintf("Sample run %d, by %s", i+1, run.framework)
		note := title + ".\n\nEvery sample run has the same code. Their verdicts are invented.\n"
		commits[i] = subject.SampleCommit{
			Branch: campaignBranch, Message: title + "\n", Author: run.framework, Email: last.Email,
			When:  last.When.Add(time.Duration(i+1) * time.Hour),
			Files: map[string][]byte{"SAMPLE-RUN.md": []byte(note)},
		}
	}
	return commits
}

// writeCampaign has three judges judge each run. Two of them agree, and the third is generous.
func (d Demo) writeCampaign(ctx context.Context) (paths []string, err error) {
	for i, run := range sampleRuns {
		var missed strings.Builder
		for check := range strings.FieldsSeq(run.missed) {
			fmt.Fprintf(&missed, `{"check": %q, "verdict": "unmet", "searched": "invented sample data"}`+"\n", check)
		}
		for _, judge := range []struct{ name, overrides string }{
			{Person, ""}, {"sample-model-a", ""}, {"sample-model-b", verdictRows("generous")},
		} {
			head := fmt.Sprintf("%s~%d", campaignBranch, len(sampleRuns)-1-i)
			judged := judging{judge: judge.name, author: run.framework, head: head}
			path, err := d.writeEvaluation(ctx, judged, verdictRows("careful"), missed.String()+judge.overrides)
			if err != nil {
				return nil, fmt.Errorf("%w\nthe campaign needs a demo of its own; name a new folder", err)
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}
