package spotcheck_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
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
		t.Run("agreement/"+agent, func(t *testing.T) {
			published := map[string]float64{"MetaGPT": 92.07, "GPT-Pilot": 86.61, "OpenHands": 90.16}[agent]
			got := 100 * agreement(t, model, people)
			t.Logf("%.3f%%, and published %.2f%%", got, published)
			if math.Abs(got-published) > 0.01 {
				t.Fail()
			}
		})
		t.Run("coverage/"+agent, func(t *testing.T) {
			for _, size := range []int{20, 40, 80} {
				covered, halfWidth := simulate(t, flat(model), flat(people), size, 2000)
				t.Logf("%d checks: covered %.1f%%, mean half-width %.3f", size, 100*covered, halfWidth)
				if covered < 0.93 || size == 40 && halfWidth > 0.10 {
					t.Fail()
				}
			}
		})
	}
}

// agreement is the percent agreement of a calibration of the two.
func agreement(t *testing.T, model, people []bool) float64 {
	var paths []string
	for judge, labels := range map[string][]bool{"model": model, "people": people} {
		e := evaltest.Must(flat(labels), scoring.SetDetails{Details: scoring.Details{Judge: judge}})
		paths = append(paths, filepath.Join(t.TempDir(), judge+".eval.json"))
		if err := evalfile.Create(paths[len(paths)-1], e); err != nil {
			t.Fatal(err)
		}
	}
	session, err := calibration.Open(t.Context(), paths, "")
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := session.Analyse(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	value, _ := analysis.Percent.Value()
	return value
}
