package progress

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	vt "github.com/specjudge/specjudge/internal/repocheck/verify/verifytest"
)

var now = time.Date(2026, 5, 4, 10, 0, 0, 0, time.FixedZone("", 7200))

func approved(t *testing.T) (vt.Workspace, Target) {
	w := vt.New(t)
	target := Target{w.Dir, "KILN"}
	for _, stage := range []sidecar.Stage{sidecar.Requirements, sidecar.Design, sidecar.Tasks} {
		_, err := target.Approve(stage, now)
		w.Must(err)
	}
	return w, target
}

func stateOf(w vt.Workspace) *sidecar.State {
	spec, err := sidecar.Workspace{Root: w.Dir}.ReadSpec("kiln")
	w.Must(errors.Join(err, spec.StateFault))
	return spec.State
}

func statuses(w vt.Workspace) string {
	state := stateOf(w)
	return fmt.Sprint(state.Approvals[sidecar.Requirements].Status, " ", state.Approvals[sidecar.Design].Status, " ", state.Approvals[sidecar.Tasks].Status)
}

func TestApprovingAgainClearsOnlyAfterAnEdit(t *testing.T) {
	w, target := approved(t)
	w.Replace(vt.State, `"origin"`, `"zeta": {"n": 12345678901234567890, "s": "<é>"}, "origin"`)
	w.Replace(vt.State, `"file"`, `"by": "ana", "file"`)
	_, err := target.Approve(sidecar.Requirements, now)
	w.Must(err)
	if got := statuses(w); got != "approved approved approved" {
		t.Errorf("unchanged: %s", got)
	}
	w.Append(vt.Requirements, "\n")
	if _, err = target.Approve(sidecar.Design, now); !errors.As(err, new(Refusal)) {
		t.Errorf("on an edited prerequisite: %v", err)
	}
	_, err = target.Approve(sidecar.Requirements, now)
	w.Must(err)
	if got := statuses(w); got != "approved draft blocked" {
		t.Errorf("edited: %s", got)
	}
	for _, want := range []string{"\n    \"n\": 12345678901234567890,\n    \"s\": \"<é>\"\n  },\n  \"origin\"", `"by": "ana"`, `"DESIGN_DRAFT"`, `"2026-05-04T08:00:00.000Z"`} {
		if !strings.Contains(w.Read(vt.State), want) {
			t.Errorf("no %s in %s", want, w.Read(vt.State))
		}
	}
}

func TestRevokingInQuickMode(t *testing.T) {
	w, target := approved(t)
	w.Replace(vt.State, "requirements-first", "quick")
	_, err := target.Revoke(sidecar.Requirements, now)
	w.Must(err)
	if got := statuses(w); got != "draft approved blocked" || !strings.Contains(w.Read(vt.State), "READY_FOR_REVIEW") {
		t.Errorf("got %s in %s", got, w.Read(vt.State))
	}
}

func TestAcceptingChangesOneByteAndKeepsTheApproval(t *testing.T) {
	w, target := approved(t)
	plan := "\ufeff" + strings.ReplaceAll(w.Read(vt.Tasks), "\n", "\r\n")
	w.Put(vt.Tasks, plan)
	if _, err := target.Accept(t.Context(), "2", "seen", now); !errors.As(err, new(Refusal)) {
		t.Fatalf("on an edited plan: %v", err)
	}
	_, err := target.Approve(sidecar.Tasks, now)
	w.Must(err)
	w.Replace(vt.State, "approvedPlanHash", "other")
	_, err = target.Accept(t.Context(), "2", "seen", now)
	w.Must(err)
	if w.Read(vt.Tasks) != strings.Replace(plan, "[ ] 2", "[x] 2", 1) || !stateOf(w).InForce(sidecar.Tasks) {
		t.Errorf("got %q and %s", w.Read(vt.Tasks), w.Read(vt.State))
	}
	state := w.Read(vt.State)
	_, err = target.Accept(t.Context(), "1.1", "seen", now.Add(time.Hour))
	if w.Must(err); w.Read(vt.State) != state {
		t.Error("a state that has a plan hash was touched")
	}
}

func TestAFailedWriteLeavesNeitherTickNorRecord(t *testing.T) {
	w, target := approved(t)
	plan := w.Read(vt.Tasks)
	w.Put(".specbridge/evidence/kiln/2", "a file where the folder goes")
	if _, err := target.Accept(t.Context(), "2", "seen", now); err == nil || w.Read(vt.Tasks) != plan {
		t.Errorf("got %v and %s", err, w.Read(vt.Tasks))
	}
	w.Replace(vt.Tasks, "[ ] 1.1", "[?] 1.1")
	_, err := target.Approve(sidecar.Tasks, now)
	w.Must(err)
	_, err = target.Accept(t.Context(), "1.1", "seen", now)
	if records, _ := filepath.Glob(w.Path(".specbridge/evidence/kiln/1.1/*")); !errors.As(err, new(Refusal)) || len(records) > 0 {
		t.Errorf("got %v and %v", err, records)
	}
}

func TestRecordStatuses(t *testing.T) {
	w, target := approved(t)
	expect := func(want sidecar.RecordStatus) *sidecar.Record {
		t.Helper()
		record, err := target.Record(t.Context(), "2", time.Now, func(verify.CommandResult) {})
		w.Must(err)
		if ticked := strings.Contains(w.Read(vt.Tasks), "[x]"); record.Status != want || ticked != (want == sidecar.Verified) {
			t.Fatalf("got %s (%v), ticked %t; want %s", record.Status, record.Warnings, ticked, want)
		}
		return record
	}
	expect(sidecar.NoChange)
	w.Git("mv", vt.Shop, "shop/cost.go")
	w.Put("new.txt", "")
	expect(sidecar.Unverified)
	w.SetCommands(`{"name": "a", "argv": ["git", "no-such-subcommand"]}`)
	expect(sidecar.Unverified)
	w.Replace(vt.Config, `"name"`, `"required": false, "name"`)
	design := w.Read(vt.Design)
	w.Append(vt.Design, "\n")
	expect(sidecar.Unverified)
	w.Put(vt.Design, design)
	if got := fmt.Sprint(expect(sidecar.Verified).ChangedFiles); got != "[{new.txt added false true} {shop/cost.go added false true} {shop/price.go deleted false true}]" {
		t.Errorf("got %s", got)
	}
}
