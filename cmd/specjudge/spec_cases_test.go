package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/internal/repocheck/verify/verifytest"
)

// referenceCases finds answers of the tools whose formats the gates read.
func referenceCases(t *testing.T, name string) string {
	dir := filepath.Join("..", "..", "..", "shared", "cases", name)
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the reference cases are not beside the repository")
	}
	return dir
}

func TestSpecVerifyAnswersAsSpecBridge(t *testing.T) {
	t.Parallel()
	runner := filepath.Join(referenceCases(t, "verify"), "run.py")
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	// TestMain puts the program first on the PATH.
	program, err := exec.LookPath("specjudge")
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "python3", runner, program)
	command.Env = append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1")
	if out, err := command.CombinedOutput(); err != nil || !bytes.Contains(out, []byte(" passed, 0 failed")) {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestContractGateAnswersAsVCSDD(t *testing.T) {
	dir := referenceCases(t, "contract")
	table, err := os.ReadFile(filepath.Join(dir, "EXPECTED.tsv"))
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	if err != nil || len(rows) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, row := range rows {
		cells := strings.Fields(row)
		feature := filepath.Join(dir, cells[0])
		sprint, err := contract.FindSprint(feature, 0)
		if err != nil {
			t.Fatal(err)
		}
		want, wantCode := fmt.Sprintf("%s\nFAIL %s: ", cells[1], cells[3]), exitFallsShort
		if cells[2] == "yes" {
			want, wantCode = cells[1]+"\nPASS\n", exitOK
		}
		var out strings.Builder
		execute([]string{"contract", "digest", sprint.ContractFile()}, nil, &out, &out)
		if code := execute([]string{"contract", "gate", feature}, nil, &out, &out); code != wantCode || !strings.HasPrefix(out.String(), want) {
			t.Errorf("%s: got %d and %q, want %d and %q", cells[0], code, out.String(), wantCode, want)
		}
	}
}

// BenchmarkSpecVerify times a small workspace, in turns with `specjudge --version`.
func BenchmarkSpecVerify(b *testing.B) {
	program := filepath.Join(b.TempDir(), "specjudge.exe")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	w := verifytest.New(b)
	timed := func(args string) time.Duration {
		command := exec.Command(program, strings.Fields(args)...)
		command.Dir = w.Dir
		began := time.Now()
		w.Must(command.Run())
		return time.Since(began)
	}
	for _, stage := range []string{"requirements", "design", "tasks"} {
		timed("spec approve kiln --stage " + stage)
	}
	w.Save()
	w.Append(verifytest.Fire, "\n")
	timed("spec accept-task kiln --task 2 --reason seen")
	for _, comparison := range []string{"--working-tree", "--staged", "--diff=HEAD~1...HEAD"} {
		b.Run(comparison, func(b *testing.B) {
			var starting, verifying time.Duration
			for b.Loop() {
				starting += timed("--version")
				verifying += timed("spec verify kiln " + comparison)
			}
			b.ReportMetric(float64(verifying)/float64(starting), "x--version")
		})
	}
}
