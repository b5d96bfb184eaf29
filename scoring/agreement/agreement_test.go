package agreement

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// table reads one word for each rater: M and U are ratings, and a dot is none.
func table(t testing.TB, rows string) Table {
	t.Helper()
	var ratings [][]byte
	for _, row := range strings.Fields(rows) {
		ratings = append(ratings, []byte(strings.ReplaceAll(row, ".", "\x00")))
	}
	made, err := New([]byte("MU"), ratings)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func show(c Coefficient) string {
	if value, ok := c.Value(); ok {
		return fmt.Sprintf("%.4f", value)
	}
	return string(c.Undefined())
}

func TestStatisticsWorkedByHand(t *testing.T) {
	const none, same, two = string(NoSharedItems), string(OneCategory), string(NotTwoRaters)
	for rows, want := range map[string][6]string{
		// Pa 3/4; Cohen's Pe 1/2; pooled Pe 17/32; alpha 1 - 7*2/30; AC1's Pe 15/32.
		"MMMU MMUU":   {"0.7500", "0.5000", "0.4667", "0.4667", "0.5333", "0.5294"},
		"MMMM MMMU":   {"0.7500", "0.0000", "-0.1429", "-0.1429", "0.0000", "0.6800"},
		"MU UM":       {"0.0000", "-1.0000", "-1.0000", "-1.0000", "-0.5000", "-1.0000"},
		"MMM MMM":     {"1.0000", same, same, same, same, "1.0000"},
		"MMU MM.":     {"1.0000", same, "1.0000", same, same, "1.0000"},
		"M. .U":       {none, none, none, none, none, none},
		"MU. M.U .UU": {"1.0000", two, "1.0000", string(NoCompleteItems), "1.0000", "1.0000"},
		"MU":          {none, two, none, none, none, none},
		"":            {none, two, none, none, none, none},
	} {
		stats := table(t, rows).Statistics()
		var got [6]string
		for i, c := range stats.coefficients() {
			got[i] = show(*c)
		}
		if got != want {
			t.Errorf("%q:\n got %q\nwant %q", rows, got, want)
		}
	}
}

func TestSplitsAreCountedByItem(t *testing.T) {
	stats := table(t, "MMU.M MUU.. MMU..").Statistics()
	if stats.Pairable != 3 || stats.Split != 1 {
		t.Fatalf("%d split of %d", stats.Split, stats.Pairable)
	}
}

func TestMajority(t *testing.T) {
	for ratings, want := range map[string]string{
		"MMU": "M split", "UMM": "M split", "MU": ". split", "MU.": ". split", "M..": "M", "...": ".", "": ".",
		"UU": "U", "MMUN": ". split", "MUN": ". split", "UNMMM": "M split",
	} {
		majority, split := Majority([]byte(strings.ReplaceAll(ratings, ".", "\x00")))
		got := string(max(majority, '.'))
		if split {
			got += " split"
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", ratings, got, want)
		}
	}
}

func TestNewRefuses(t *testing.T) {
	for want, bad := range map[string]struct {
		categories []string
		ratings    [][]string
	}{
		"declare from 2":           {[]string{"a"}, nil},
		"differ from each other":   {[]string{"a", "a"}, nil},
		"from the zero value":      {[]string{"a", ""}, nil},
		"rater 1 has 2 items":      {[]string{"a", "b"}, [][]string{{"a"}, {"a", "b"}}},
		"not among the categories": {[]string{"a", "b"}, [][]string{{"c"}}},
	} {
		if _, err := New(bad.categories, bad.ratings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIntervalFollowsTheNormalApproximation(t *testing.T) {
	// The small table draws single items, and the large one binomial counts.
	for _, tens := range []int{6, 1000} {
		made := table(t, strings.Repeat("MMMMMMUUUU", tens)+" "+strings.Repeat("MMMMMUUUUM", tens))
		stats := made.Bootstrap(1)
		low, high, known := stats.Percent.Interval()
		margin := 1.96 * math.Sqrt(0.8*0.2/float64(10*tens))
		if !known || math.Abs(0.8-margin-low) > margin/4 || math.Abs(0.8+margin-high) > margin/4 {
			t.Errorf("%d items: %v to %v, want 0.8 ± %v", 10*tens, low, high, margin)
		}
		if made.Bootstrap(1) != stats || made.Bootstrap(2) == stats {
			t.Error("the seed alone should decide the intervals")
		}
	}
}

func TestNoIntervalWhenResamplesCannotVary(t *testing.T) {
	for _, rows := range []string{"MMMM MMMM", "MUMU MUMU", "M. .U"} {
		if _, _, known := table(t, rows).Bootstrap(1).Percent.Interval(); known {
			t.Errorf("%q has an interval", rows)
		}
	}
}

func TestBinomialHasItsMeanAndVariance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ n, p float64 }{{1, 0.5}, {40, 0.02}, {40, 0.99}, {100_000, 0.3}} {
		const draws = 20_000
		var total, squares float64
		for range draws {
			off := float64(binomial(int(c.n), c.p, random)) - c.n*c.p
			total, squares = total+off, squares+off*off
		}
		variance := c.n * c.p * (1 - c.p)
		if math.Abs(total/draws) > 4*math.Sqrt(variance/draws) || math.Abs(squares/draws/variance-1) > 0.06 {
			t.Errorf("%v: mean off by %v, variance %v for %v", c, total/draws, squares/draws, variance)
		}
	}
}

func randomTable(t testing.TB, raters, items int, random *rand.Rand) Table {
	rows := make([]string, raters)
	for rater := range rows {
		row := make([]byte, items)
		for item := range row {
			row[item] = []string{"MMMMMMMMU.", "UUUUUUUMM."}[min(1, item%4/3)][random.IntN(10)]
		}
		rows[rater] = string(row)
	}
	return table(t, strings.Join(rows, " "))
}

func TestOrderDoesNotMatterAndValuesStayInBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 40 {
		made := randomTable(t, 3+random.IntN(3), 1+random.IntN(12), random)
		stats := made.Bootstrap(1)
		for _, c := range stats.coefficients() {
			if value, _ := c.Value(); !(value <= 1) || math.IsInf(value, 0) {
				t.Fatalf("%v gives %v", made, value)
			}
		}
		slices.Reverse(made.rows)
		for _, row := range made.rows {
			slices.Reverse(row)
		}
		if made.Bootstrap(1) != stats {
			t.Fatalf("%v changes with its order", made)
		}
	}
}

func TestPublishedVectors(t *testing.T) {
	data, err := os.ReadFile("../../../shared/cases/agreement/vectors.json")
	if err != nil {
		t.Skip("the shared cases are absent")
	}
	var file struct {
		Tolerance float64
		Vectors   []struct {
			Name       string
			Categories []string
			Ratings    [][]string
			Expected   struct {
				Pairable int      `json:"pairable_items"`
				Percent  *float64 `json:"percent_agreement"`
				Cohen    *float64 `json:"cohen_kappa"`
				Fleiss   *float64 `json:"fleiss_kappa"`
				Complete *float64 `json:"fleiss_kappa_complete_items"`
				Alpha    *float64 `json:"krippendorff_alpha"`
				AC1      *float64 `json:"gwet_ac1"`
				Pairs    []struct {
					A, B, Items int
					Kappa       *float64
				} `json:"cohen_kappa_pairs"`
			}
		}
	}
	if err := json.Unmarshal(data, &file); err != nil || len(file.Vectors) == 0 {
		t.Fatalf("%d vectors, %v", len(file.Vectors), err)
	}
	for _, vector := range file.Vectors {
		expect := func(got Coefficient, want *float64) {
			if value, ok := got.Value(); ok != (want != nil) || ok && math.Abs(value-*want) > file.Tolerance {
				wanted, _ := json.Marshal(want)
				t.Errorf("%s: got %s, want %s", vector.Name, show(got), wanted)
			}
		}
		made, err := New(vector.Categories, vector.Ratings)
		if err != nil {
			t.Fatal(err)
		}
		stats, want := made.Statistics(), vector.Expected
		for i, value := range []*float64{want.Percent, want.Cohen, want.Fleiss, want.Complete, want.Alpha, want.AC1} {
			expect(*stats.coefficients()[i], value)
		}
		if stats.Pairable != want.Pairable {
			t.Errorf("%s: %d pairable items", vector.Name, stats.Pairable)
		}
		for _, pair := range want.Pairs {
			stats := made.Pair(pair.A, pair.B).Statistics()
			expect(stats.Cohen, pair.Kappa)
			if stats.Pairable != pair.Items {
				t.Errorf("%s: raters %d and %d share %d items", vector.Name, pair.A, pair.B, stats.Pairable)
			}
		}
	}
}

func BenchmarkTwentyJudges(b *testing.B) {
	for _, items := range []int{1000, 10_000, 100_000} {
		made := randomTable(b, 20, items, rand.New(rand.NewPCG(1, 1)))
		b.Run(fmt.Sprint("statistics/", items), func(b *testing.B) {
			for b.Loop() {
				made.Statistics()
			}
		})
		b.Run(fmt.Sprint("bootstrap/", items), func(b *testing.B) {
			for b.Loop() {
				made.Bootstrap(1)
			}
		})
	}
}
