package suggest

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

// A linkSet is requirements that people have linked to files of code.
type linkSet struct {
	code, requirements map[string]string
	links              map[string][]string
}

func readFolder(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(folder))(t) {
		files[entry.Name()] = string(must(os.ReadFile(filepath.Join(folder, entry.Name())))(t))
	}
	return files
}

func readLinkSet(t *testing.T, folder, code, requirements, links string) linkSet {
	set := linkSet{readFolder(t, filepath.Join(folder, code)), readFolder(t, filepath.Join(folder, requirements)), map[string][]string{}}
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(folder, links)))(t))) {
		requirement, files, _ := strings.Cut(line, ":")
		for file := range strings.FieldsSeq(files) {
			if set.code[file] != "" && set.requirements[requirement] != "" {
				set.links[requirement] = append(set.links[requirement], file)
			}
		}
	}
	return set
}

// plainBM25 ranks whole files by their words in lower case, with names split.
func plainBM25(files map[string]string) func(query string) []string {
	word := regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\d+`)
	counts, lengths, frequency, average := map[string]map[string]float64{}, map[string]float64{}, map[string]float64{}, 0.0
	for name, content := range files {
		counts[name] = map[string]float64{}
		for _, w := range word.FindAllString(content, -1) {
			counts[name][strings.ToLower(w)]++
			lengths[name]++
		}
		for w := range counts[name] {
			frequency[w]++
		}
		average += lengths[name] / float64(len(files))
	}
	return func(query string) []string {
		scores := map[string]float64{}
		for _, w := range word.FindAllString(query, -1) {
			w = strings.ToLower(w)
			rarity := math.Log(1 + (float64(len(files))-frequency[w]+0.5)/(frequency[w]+0.5))
			for name := range files {
				scores[name] += rarity * counts[name][w] / (counts[name][w] + 1.2*(0.25+0.75*lengths[name]/average))
			}
		}
		return slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(files))), func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	}
}

// A fileRate sums, over requirements, the average precision of a ranking, and whether its
// first file or any of its first five is linked.
type fileRate struct{ precision, top, topFive float64 }

func (r *fileRate) add(ranked, linked []string, share float64) {
	found := 0.0
	for i, file := range ranked {
		if slices.Contains(linked, file) {
			r.top += share * one(i == 0)
			r.topFive += share * one(i < 5 && found == 0)
			found++
			r.precision += share * found / float64(i+1) / float64(len(linked))
		}
	}
}

// longestSentence stands for a check of ordinary length. It is the longest among the first few.
func longestSentence(requirement string) string {
	sentences := regexp.MustCompile(`[.:\n]\s`).Split(strings.ReplaceAll(requirement, "\n", " "), 6)
	longest := slices.MaxFunc(sentences[:min(len(sentences), 5)], func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	fields := strings.Fields(longest)
	return strings.Join(fields[:min(len(fields), 20)], " ")
}

func (set linkSet) measure(x *Index, check func(string) string) (ours, plain fileRate) {
	rank := plainBM25(set.code)
	names := slices.Sorted(maps.Keys(set.links))
	story := scoring.Story{ID: "S1", Priority: scoring.P0}
	for i, name := range names {
		text := check(set.requirements[name])
		story.ACs = append(story.ACs, scoring.AC{ID: scoring.ACID(fmt.Sprint("AC", i+1)), Text: text, Checks: []scoring.Check{{ID: "I1", Text: text}}})
	}
	e := &scoring.Evaluation{Baseline: scoring.Baseline{Stories: []scoring.Story{story}}}
	for i, ac := range story.ACs {
		var files []string
		for _, hint := range x.ForCheck(e, story.ID.Requirement(ac.ID).Check("I1"), 200) {
			if !slices.Contains(files, hint.Path) {
				files = append(files, hint.Path)
			}
		}
		ours.add(files, set.links[names[i]], 1/float64(len(names)))
		plain.add(rank(ac.Text), set.links[names[i]], 1/float64(len(names)))
	}
	return ours, plain
}

// TestFilesOnLinksThatPeopleMade needs SPECJUDGE_LINKS, the datasets folder of tobhey/finegrained-traceability.
func TestFilesOnLinksThatPeopleMade(t *testing.T) {
	root := os.Getenv("SPECJUDGE_LINKS")
	if root == "" {
		t.Skip("set SPECJUDGE_LINKS; see docs/measurements.md")
	}
	var lead [2]float64
	for _, at := range [][4]string{
		{"smos", "code", "req", "smos_solution_links_italian.txt"},
		{"smos", "trans_code", "trans_req", "smos_solution_links_italian.txt"},
		{"LibEST", "code", "req", "req_to_code_ground.txt"},
		{"albergate", "code", "req", "AnswerMatrix.txt"},
	} {
		set := readLinkSet(t, filepath.Join(root, at[0]), at[1], at[2], at[3])
		x := must(Build(t.Context(), openChange(t, map[string]string{"LICENSE": "x"}, set.code), nil))(t)
		for i, check := range []func(string) string{strings.TrimSpace, longestSentence} {
			ours, plain := set.measure(x, check)
			t.Logf("%-9s %-9s %d %-8s MAP, top, top five: %.2f, BM25 %.2f", at[0], at[2], len(set.links), [...]string{"whole", "sentence"}[i], ours, plain)
			lead[i] += ours.precision - plain.precision
		}
	}
	if min(lead[0], lead[1]) < 0 {
		t.Error("over all the sets, plain BM25 ranks files better")
	}
}
