package contract

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Sprint says where one contract and its review live.
type Sprint struct {
	// Dir is the feature's folder.
	Dir    string
	Number int
}

// FindSprint locates a sprint in a feature's folder. The number 0 means the latest sprint,
// which is sprintCount in the feature's state.json.
func FindSprint(dir string, number int) (Sprint, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return Sprint{}, text.Errorf(dir, 0,
			"there is no such folder; name a feature's folder, such as .vcsdd/features/NAME")
	}
	if number > 0 {
		return Sprint{dir, number}, nil
	}
	path := filepath.Join(dir, "state.json")
	state, err := jsonfile.Read(path, path)
	if err == nil {
		number = int(state.Get("sprintCount").Int(1, jsonfile.Unbounded))
		err = state.Err()
	}
	if err != nil {
		return Sprint{}, fmt.Errorf("%w; or name the sprint with --sprint N", err)
	}
	return Sprint{dir, number}, nil
}

// ContractPath is relative to the feature's folder, as the review files have it.
func (s Sprint) ContractPath() string { return fmt.Sprintf("contracts/sprint-%d.md", s.Number) }

// ContractFile is the contract on disk.
func (s Sprint) ContractFile() string { return filepath.Join(s.Dir, s.ContractPath()) }

// SpanOf is a criterion's place in the contract.
func (s Sprint) SpanOf(c Criterion) scoring.Span {
	return scoring.Span{Path: s.ContractPath(), First: c.First, Last: c.Last}
}

// VerdictFile is verdict.json on disk.
func (s Sprint) VerdictFile() string { return s.reviewFile("output/verdict.json") }

func (s Sprint) reviewFile(name string) string {
	return filepath.Join(s.Dir, "reviews", "contracts", fmt.Sprint("sprint-", s.Number), name)
}
