//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const kiln = ".vcsdd/features/kiln"

func newAdversary(t *testing.T) person {
	ana := newPerson(t)
	if err := os.CopyFS(filepath.Join(ana.dir, kiln), os.DirFS("../../testdata/contracts/kiln")); err != nil {
		t.Fatal(err)
	}
	return ana
}

func (p person) editContract(old, edited string) {
	p.t.Helper()
	path := filepath.Join(p.dir, kiln, "contracts", "sprint-1.md")
	content, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte(strings.Replace(string(content), old, edited, 1)), 0o666); err != nil || !strings.Contains(string(content), old) {
		p.t.Fatalf("cannot edit %q: %v", old, err)
	}
}

func (p person) gateSays(want string) {
	p.t.Helper()
	if out, err := p.command("contract", "gate", kiln).Output(); !strings.HasPrefix(string(out), want) || (err == nil) != (want == "PASS") {
		p.t.Fatalf("the gate says %q (%v), want %q", out, err, want)
	}
}

func (p person) reviews(keys string, wantCode int, wantSaid string) {
	p.t.Helper()
	term := p.open("contract", "review", kiln).Type(keys)
	if code := term.Wait(); code != wantCode || !strings.Contains(term.Raw(), wantSaid) {
		p.t.Fatalf("exit code %d, want %d and %q:\n%s", code, wantCode, wantSaid, term.Screen())
	}
}

func TestAContractFailsIsRevisedPassesAndIsEdited(t *testing.T) {
	ana := newAdversary(t)
	ana.reviews("q", 1, "No verdict was written")
	ana.gateSays("FAIL not-approved")

	ana.reviews("m/reasonably\rxNobody can decide what reasonably well is.\rmmmwq", 1, "FAIL (FIND-001)")
	ana.editContract("under-review", "approved")
	ana.gateSays("FAIL review-failed")

	ana.editContract("It copes reasonably well", "It resumes within a minute")
	ana.editContract("Round: 0", "Round: 1")
	ana.gateSays("FAIL digest-mismatch")

	ana.editContract("approved", "under-review")
	ana.reviews("mmmmmwq", 0, "set status: approved")
	ana.gateSays("FAIL not-approved")
	ana.editContract("under-review", "approved")
	ana.gateSays("PASS")

	ana.reviews("xThis one is never saved, so it cannot count.\rq", 1, "kept as a draft")
	ana.gateSays("PASS")

	ana.editContract("within a minute", "within an hour")
	ana.gateSays("FAIL digest-mismatch")
	ana.editContract("Round: 1", "Round: 2")
	ana.reviews("", 1, "round-limit")
}

func TestAKilledReviewComesBack(t *testing.T) {
	ana := newAdversary(t)
	term := ana.open("contract", "review", kiln).Type("mmm").Sees("3/5 · no verdict yet · draft")
	if err := term.Command.Process.Signal(syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	term.Wait()
	ana.reviews("mmq\r", 0, "PASS: ")
}
