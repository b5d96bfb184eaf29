package changes

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A commit is a log entry with what ties it to the spec.
type commit struct {
	subject.LogEntry
	// code lists the programs and tests that it changed.
	code []string
	// addsSpec is set on the commit that first has the spec, and editsSpec on one that edits it or its tasks.
	addsSpec, editsSpec, movesSpec bool
	// otherSpecs counts the other features whose documents it adds or edits.
	otherSpecs int
	// mentionsSpec is set when its title names the spec.
	mentionsSpec bool
	// namedFiles counts the files among code that the spec mentions.
	namedFiles int
	// distance counts the commits with code between it and the nearest one that touches or names the spec.
	distance int
	// followsPlan is set from a commit that adds the spec with no code, until the team turns to something else.
	followsPlan bool
	// score is above zero when the commit is likelier part of the work than not.
	score float64
}

func (c *commit) title() string {
	title, _, _ := strings.Cut(c.Message, "\n")
	return title
}

func (c *commit) touchesSpec() bool { return c.addsSpec || c.editsSpec || c.movesSpec }

// isAnchor is true of a commit that adds or names the spec, or touches it and few others.
func (c *commit) isAnchor() bool {
	touchesFew := c.touchesSpec() && c.otherSpecs < 3
	return c.addsSpec || c.mentionsSpec || touchesFew
}

// A fileRole is what a path is to the search. Most paths recur, so each is classed once.
type fileRole struct {
	isCode, isOurs bool
	otherFeature   string
}

// examine finds the ties of each commit, and the names of the other specs. The log is newest first.
func examine(log []subject.LogEntry, clues clues) (commits []*commit, otherFeatures map[string]bool) {
	otherFeatures = map[string]bool{}
	roles := map[string]fileRole{}
	roleOf := func(file string) fileRole {
		role, known := roles[file]
		if !known {
			role = clues.roleOf(file)
			roles[file] = role
		}
		return role
	}
	commits = make([]*commit, len(log))
	specExists := false
	for i, entry := range slices.Backward(log) {
		c := &commit{LogEntry: entry}
		others := map[string]bool{}
		touches := false
		for _, file := range slices.Concat(entry.Added, entry.Edited) {
			switch role := roleOf(file); {
			case role.isOurs:
				touches = true
			case role.otherFeature != "":
				others[role.otherFeature] = true
				otherFeatures[role.otherFeature] = true
			case role.isCode:
				c.code = append(c.code, file)
			}
		}
		c.movesSpec = touches && slices.ContainsFunc(entry.Deleted, func(file string) bool { return roleOf(file).isOurs })
		c.addsSpec = touches && !specExists
		c.editsSpec = touches && specExists && !c.movesSpec
		specExists = specExists || touches
		c.otherSpecs = len(others)
		c.mentionsSpec = clues.mention != nil && clues.mention.MatchString(c.title())
		commits[i] = c
	}
	measureDistances(commits)
	markWorkAfterPlan(commits)
	return commits, otherFeatures
}

func (c clues) roleOf(file string) fileRole {
	kind := filekind.Of(file)
	if kind != scoring.SpecFile {
		return fileRole{isCode: kind != scoring.GeneratedFile && outline.IsProgram(file)}
	}
	if c.owns(file) {
		return fileRole{isOurs: true}
	}
	if !isMainDocument(file) {
		return fileRole{}
	}
	return fileRole{otherFeature: featureOf(file)}
}

// measureDistances walks the log both ways. Work tends to follow its spec, so a step into the past counts double.
func measureDistances(commits []*commit) {
	const far = 1000
	for _, c := range commits {
		c.distance = far
	}
	walk := func(inOrder func(func(int, *commit) bool), step int) {
		distance := far
		for _, c := range inOrder {
			switch {
			case c.isAnchor():
				distance = 0
			case c.otherSpecs > 0:
				distance += 2 * step // The team has turned to another spec.
			case len(c.code) > 0:
				distance += step
			}
			c.distance = min(c.distance, distance)
		}
	}
	walk(slices.Backward(commits), 1)
	walk(slices.All(commits), 2)
}

// markWorkAfterPlan ends the work at another spec, or where this one is revisited after code was written.
func markWorkAfterPlan(commits []*commit) {
	planned, begun := false, false
	for _, c := range slices.Backward(commits) {
		switch {
		case c.addsSpec:
			planned = len(c.code) == 0 && c.otherSpecs < 3
		case c.otherSpecs > 0, c.touchesSpec() && begun:
			planned = false
		case planned && len(c.code) > 0:
			c.followsPlan, begun = true, true
		}
	}
}

// weigh scores each commit that has code. The others neither help nor harm a range.
func weigh(commits []*commit, clues clues) {
	for _, c := range commits {
		if len(c.code) == 0 {
			continue
		}
		for _, file := range c.code {
			if clues.files[strings.ToLower(path.Base(file))] {
				c.namedFiles++
			}
		}
		c.score = c.ties() + c.nearness()*c.resemblance(clues) - doubt
	}
}

// setAsideOtherWork makes a commit that is another spec's work end a range. Neighbouring features share
// their files and words, so resemblance cannot tell them apart, but a number in the title or a ticked task can.
func setAsideOtherWork(commits []*commit, otherFeatures map[string]bool) {
	otherNumbers := indexNumbers(otherFeatures)
	for _, c := range commits {
		if len(c.code) == 0 || c.mentionsSpec || c.addsSpec {
			continue
		}
		editsOnlyOthers := c.otherSpecs > 0 && !c.touchesSpec()
		if editsOnlyOthers || otherNumbers.occurIn(c.title()) {
			c.score = -maxDrop
		}
	}
}

// favourFirstWork ranks the first commit that names the spec and changes it with code above later runs of fixes.
func favourFirstWork(commits []*commit) {
	for _, c := range slices.Backward(commits) {
		if len(c.code) > 0 && c.mentionsSpec && c.touchesSpec() {
			c.score *= 2
			return
		}
	}
}

// doubt is what a commit must overcome to be counted in.
const doubt = 1.2

// ties is the evidence that a commit says itself: it names the spec, or changes it along with code.
func (c *commit) ties() (score float64) {
	if c.mentionsSpec {
		score += 3
	}
	// A commit that touches many specs is an import or a tidying.
	share := 1 / math.Sqrt(float64(1+c.otherSpecs))
	switch {
	case c.addsSpec:
		score += max(2.5*share, doubt)
	case c.editsSpec:
		score += 2.5 * share
	case c.movesSpec:
		score += share
	case c.otherSpecs > 0:
		score--
	}
	return score
}

// nearness falls from 1 beside the spec's own commits to a floor far from them.
func (c *commit) nearness() float64 {
	const floor, reach = 0.25, 6
	return floor + (1-floor)*math.Exp(-float64(c.distance)/reach)
}

// resemblance is the evidence of content: the files that the spec names, and its words in the message and the paths.
func (c *commit) resemblance(clues clues) float64 {
	const beingNear, enoughFiles = 0.6, 6
	shareOfWords := func(s string) float64 {
		return float64(clues.words.Shared(similarity.Of(s))) / float64(max(1, min(len(clues.words), 4)))
	}
	named := float64(c.namedFiles)
	files := named/float64(len(c.code)) + min(named, enoughFiles)/enoughFiles
	paths := strings.Join(c.code[:min(len(c.code), 50)], " ")
	words := 2*min(1, shareOfWords(c.title())) + 0.5*min(1, shareOfWords(paths))
	return beingNear + 0.9*float64(count(c.followsPlan)) + 1.5*files + words
}
