package reportparse_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/input/reportparse"
)

// TestPublishedReports reads the third-party reports that may lie beside the repository.
func TestPublishedReports(t *testing.T) {
	dir := filepath.Join("..", "..", "..", "..", "shared", "samples", "reports")
	labels, err := os.ReadFile(filepath.Join(dir, "EXPECTED.tsv"))
	if err != nil {
		t.Skip("there are no published reports")
	}
	for _, line := range strings.Split(strings.TrimSpace(string(labels)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		t.Run(filepath.Base(fields[0]), func(t *testing.T) {
			content, err := os.ReadFile(filepath.Join(dir, fields[0]))
			if err != nil {
				t.Fatal(err)
			}
			for _, saved := range []string{string(content), strings.ToUpper(string(content)), strings.ToLower(string(content))} {
				checkPublished(t, saved, fields)
			}
		})
	}
}

func checkPublished(t *testing.T, content string, fields []string) {
	kind, final, stated, note := fields[1], fields[8], fields[9], fields[10]
	r, err := reportparse.Parse("report.md", content)
	if stated == "-" || err != nil {
		if stated != "-" || err == nil {
			t.Fatalf("error %v, with the stated Final %s", err, stated)
		}
		return
	}
	if string(r.Kind) != kind || r.StatedFinal == nil || r.StatedFinal.String() != stated {
		t.Fatalf("kind %s, stated %v; want %s, %s", r.Kind, r.StatedFinal, kind, stated)
	}
	if declined := len(r.BlockingWarnings) > 0; declined != strings.Contains(note, "NEEDS PROSE") {
		t.Fatalf("blocking warnings: %v", r.BlockingWarnings)
	} else if declined || r.Kind == reportparse.StatedOnly {
		return
	}
	var acs, iMet, iTotal, tMet, tTotal int
	for ac := range r.ACs() {
		acs, iMet, iTotal, tMet, tTotal = acs+1, iMet+ac.I.Met, iTotal+ac.I.Total, tMet+ac.T.Met, tTotal+ac.T.Total
	}
	got := fmt.Sprint(len(r.Stories), acs, iMet, iTotal, tMet, tTotal, " ", r.FinalOf((*reportparse.AC).Score).Exact())
	if want := strings.ReplaceAll(strings.Join(fields[2:9], " "), "-", "0"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if e, err := r.Evaluation(); r.Kind == reportparse.PerCheck && (err != nil || e.AsWritten().Result().Final.Exact() != final) {
		t.Errorf("the evaluation has another Final, or the error %v", err)
	}
}
