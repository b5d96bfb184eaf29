package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// filesOf makes a member of each "author commit judge pattern".
func filesOf(rows ...string) (members []*align.Member) {
	for i, row := range rows {
		words := strings.SplitN(row, " ", 4)
		e := evaltest.FromPattern("P0 " + words[3])
		e.Author, e.Judge = strings.Trim(words[0], "_"), words[2]
		e.Subject.Head = scoring.Commit(strings.Repeat(words[1], 7))
		members = append(members, align.NewMember(fmt.Sprint(i, ".eval.json"), e))
	}
	return members
}

func says(t *testing.T, c *Comparison, wants ...string) {
	t.Helper()
	got := c.Render(document.Markdown)
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestARunTakesItsJudgesByMajority(t *testing.T) {
	c := must(newCampaign(filesOf(
		"kit 1 ana ++/+", "kit 1 bo +-/+", "_ 1 cy ++/-",
		"Kit 2 ana +-/+", "kit 2 bo +-/+", "kit 2 cy ++/+",
		"solo 3 ana --/-",
	), []string{"ANA"}))
	kit, solo, d := c.Groups[0], c.Groups[1], c.Differences[0]
	if len(c.Implementations) != 3 || kit.Counted != 2 || kit.Mean.Exact() != "17/20" || solo.Mean.Exact() != "0" {
		t.Fatalf("%d runs; %+v; %+v", len(c.Implementations), kit, solo)
	}
	if d.Low != nil || d.High != nil || d.Clear || fmt.Sprint(d.Checks) != "[S1.AC1.I1 S1.AC1.T1 S1.AC1.I2]" {
		t.Errorf("against one run: %+v", d)
	}
	says(t, c, "one run tells nothing", "| S1.AC1.I2 | 1/2 | 0/1 |", "| bo | 2 | 6 | 0 | 1 | 0.17 |", "| cy | 2 | 6 | 1 | 1 | 0.33 |")
}

func TestATieLeavesItsRunOutUntilItIsSettled(t *testing.T) {
	rows := []string{"kit 1 ana +?/+", "kit 1 bo -?/+", "kit 2 ana ++/+", "kit 2 ana +?/?"}
	c := must(newCampaign(filesOf(rows...), nil))
	says(t, c, "leave out 1 run with no Final", "| kit (1111111) | 1: S1.AC1.I1 | 1: S1.AC1.I2 |", "3.eval.json is left out")

	files := filesOf(append(rows, "kit 1 all +-/+")...)
	files[4].Evaluation.Origin.Consensus = &scoring.ConsensusOrigin{}
	if kit := must(newCampaign(files, nil)).Groups[0]; kit.Counted != 2 || kit.Mean.Exact() != "17/20" {
		t.Errorf("with the consensus: %+v", kit)
	}
}

func TestBadCampaignsNameTheCure(t *testing.T) {
	for want, rows := range map[string][]string{
		"1.eval.json: it names no author": {"kit 1 ana +/+", "_ 2 ana +/+"},
		"specjudge baseline apply":        {"kit 1 ana +/+", "kit 2 ana ++/+"},
		"name one of ana, bo":             {"kit 1 ana +/+", "kit 2 bo +/+"},
	} {
		if _, err := newCampaign(filesOf(rows...), []string{"dee"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnAuthorsNameStaysText(t *testing.T) {
	c := must(newCampaign(filesOf("<b>x 1 ana +/+", "=cmd 2 ana +/-"), nil))
	if page := c.Render(document.HTML); strings.Contains(page, "<b>") || !strings.Contains(page, "<svg") {
		t.Error(page)
	}
	if table := string(must(c.CSV())); !strings.Contains(table, "\n'=cmd,'=cmd,2222222,ana,0.6000,,0,0.6000\n") {
		t.Error(table)
	}
}

func TestStudentsTMatchesThePrintedTables(t *testing.T) {
	for freedom, want := range map[float64]float64{1: 12.706, 2: 4.303, 4: 2.776, 10: 2.228, 120: 1.980} {
		if got := tCritical(freedom); math.Abs(got-want) > 0.001 {
			t.Errorf("with %v degrees of freedom: %v, want %v", freedom, got, want)
		}
	}
}

func TestTheIntervalHoldsTheTrueDifference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(runs int, mean, deviation float64) sample {
		values := make([]float64, runs)
		for i := range values {
			values[i] = mean + deviation*random.NormFloat64()
		}
		return sampleOf(values)
	}
	for _, runs := range []int{3, 10} {
		const draws = 2000
		held := 0
		for range draws {
			if low, high := welchInterval(draw(runs, 0.7, 0.08), draw(runs, 0.6, 0.03)); low <= 0.1 && 0.1 <= high {
				held++
			}
		}
		if share := float64(held) / draws; share < 0.93 || share > 0.98 {
			t.Errorf("with %d runs it holds in %v of draws", runs, share)
		}
	}
}

// BenchmarkCampaign sets 20 frameworks by 10 runs by 3 judges by 1,000 checks against a quarter of those runs.
func BenchmarkCampaign(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	var rows []string
	for run := range 200 {
		for judge := range 3 {
			pattern := []byte(strings.Repeat("+++/++ ", 200))
			for i, sign := range pattern {
				if sign == '+' && random.IntN(5) == 0 {
					pattern[i] = '-'
				}
			}
			rows = append(rows, fmt.Sprintf("f%d %07d j%d %s", run%20, run, judge, pattern))
		}
	}
	timed := func(rows []string) time.Duration {
		files := filesOf(rows...)
		began := time.Now()
		must(newCampaign(files, []string{"j0"})).Render(document.Markdown)
		return time.Since(began)
	}
	for b.Loop() {
		quarter, whole := timed(rows[:len(rows)/4]), timed(rows)
		b.ReportMetric(float64(whole)/float64(quarter), "x-quarter")
		b.ReportMetric(whole.Seconds(), "s/campaign")
	}
}
