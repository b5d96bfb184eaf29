package spotcheck_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// devAILabels reads whether each requirement is satisfied, from a folder with a file for each task.
func devAILabels(t *testing.T, folder string) (labels []bool) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.json"))
	for _, path := range paths {
		var task struct{ Requirements []struct{ Satisfied bool } }
		data, err := os.ReadFile(path)
		if err != nil || json.Unmarshal(data, &task) != nil {
			t.Fatalf("%s cannot be read: %v", path, err)
		}
		for _, requirement := range task.Requirements {
			labels = append(labels, requirement.Satisfied)
		}
	}
	return labels
}

// TestDevAI spot-checks a model judge against people. SPECJUDGE_DEVAI names a checkout of
// github.com/metauto-ai/agent-as-a-judge.
func TestDevAI(t *testing.T) {
	root := os.Getenv("SPECJUDGE_DEVAI")
	if root == "" {
		t.Skip("SPECJUDGE_DEVAI is not set")
	}
	for _, agent := range []string{"MetaGPT", "GPT-Pilot", "OpenHands"} {
		folder := filepath.Join(root, "benchmark", "judgment", agent)
		model := devAILabels(t, filepath.Join(folder, "agent_as_a_judge", "gray_box"))
		people := devAILabels(t, filepath.Join(folder, "human_as_a_judge"))
		if len(model) != 366 || len(people) != 366 {
			t.Fatalf("%s has %d and %d labels", agent, len(model), len(people))
		}
		for _, size := range []int{20, 40, 80} {
			covered, halfWidth := simulate(t, flat(model), flat(people), size, 2000)
			t.Logf("%s, %d checks: covered %.1f%%, mean half-width %.3f", agent, size, 100*covered, halfWidth)
			if covered < 0.93 {
				t.Errorf("%s: too few intervals hold the people's grade", agent)
			}
		}
	}
}
