package baseline

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const smallDraft = "## S1 (P0): Title\n### AC1\nText\n- I1: one\n- T1 (unit): two\n"

func TestWriteDraftReplacesOnlyAJSONDraft(t *testing.T) {
	file, err := Parse("b.md", smallDraft)
	if err != nil {
		t.Fatal(err)
	}
	draft, err := json.MarshalIndent(file.Outline(), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	for old, want := range map[string]error{
		string(draft):                    nil,
		string(draft[:len(draft)-2]):     fs.ErrExist,
		`{"format": 1, "stories": [{}]}`: fs.ErrExist,
		`{"mine": 1, "stories": [{"priority_as_written": null}]}`: fs.ErrExist,
	} {
		path := filepath.Join(t.TempDir(), "draft.json")
		if err := os.WriteFile(path, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := WriteDraft(path, []byte("new")); !errors.Is(err, want) {
			t.Errorf("over %s: got %v, want %v", old, err, want)
		}
	}
}

func TestADuplicateIDIsReportedOnce(t *testing.T) {
	file, err := Parse("b.md", smallDraft+"- I1: again\n")
	if err != nil {
		t.Fatal(err)
	}
	if len(file.Faults) != 1 || !strings.Contains(file.Faults[0].Problem, "first used on line 4") {
		t.Errorf("faults: %v", file.Faults)
	}
}
