package campaign

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/specjudge/specjudge/internal/app/demo"
	"github.com/specjudge/specjudge/internal/panel/compare"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

func TestMain(m *testing.M) { os.Exit(uitest.Main(m)) }

func TestTheGridLeadsDownToTheEvidence(t *testing.T) {
	sample, err := demo.Write(t.Context(), demo.Options{Dir: t.TempDir(), Campaign: true})
	if err != nil {
		t.Fatal(err)
	}
	app := uitest.Start(t, func(host ui.Host) (*Screen, error) {
		comparison, err := compare.OpenCampaign(t.Context(), sample.Judges, []string{demo.Person})
		return New(host, comparison, ""), err
	})
	app.Sees("Not yet: sample-alpha leads sample-beta", "Clear: sample-alpha beats sample-gamma")
	app.Resize(80, 24).Type("jl").Golden("campaign-80x24").Resize(60, 15).Sees("S1.AC2").Resize(120, 32)
	app.Type("<enter>]<tab>").Sees("run 2 of 3", "✗✗✓", "func TestLoanLastsSevenDaysByDefault").Golden("campaign-run-120x32")
	app.Type("q=G").Sees("Judges against sample-person").Type("<esc>w").Sees("Report written")
	if written, _ := filepath.Glob(filepath.Join(filepath.Dir(sample.Judges[0]), "campaign-*")); len(written) != 2 {
		t.Errorf("the reports are %v", written)
	}

	if err := os.RemoveAll(filepath.Join(sample.Dir, ".git")); err != nil {
		t.Fatal(err)
	}
	app.Type("<enter>").Sees("stored evidence only", "length := defaultDays")
}
