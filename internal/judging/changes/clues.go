package changes

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// clues are what a spec says about the work on it.
type clues struct {
	// feature is the name of the spec's folder or file, which it keeps when it is archived.
	feature string
	// formerNames are those that it had before it was renamed, or migrated from another format.
	formerNames []string
	// mention matches any of those names, or the spec's number, in a commit message.
	mention *regexp.Regexp
	// words are those of the name and the title.
	words similarity.Stems
	// files are the base names of the files that the spec and its plan mention.
	files map[string]bool
}

var (
	archiveDate = text.Pattern(`^\d{4}-\d\d-\d\d-`)
	// The number of "1.2.login", "story-1-2-login", "001-login" or "task-12 - Login".
	storyNumber = text.Pattern(`^(?:story-?)?(\d+)[.-](\d+)(?:\D|$)`)
	specNumber  = text.Pattern(`^(\d{3,4}|[a-z]+-\d+(?:\.\d+)*)\b`)
	digits      = text.Pattern(`\d+`)
	fileName    = text.Pattern(`[\w.-]+\.[A-Za-z]{1,6}\b`)
	heading     = text.Pattern(`(?m)^# (.+)`)
)

// isMainDocument is true of a spec, its tasks or a numbered story, and false of notes and roadmaps.
func isMainDocument(file string) bool {
	name := strings.ToLower(path.Base(file))
	isNumbered := storyNumber().MatchString(name) || specNumber().MatchString(name)
	return isNumbered || slices.Contains([]string{"spec.md", "requirements.md", "tasks.md", "proposal.md"}, name)
}

// featureOf names the spec that a document belongs to.
func featureOf(file string) string {
	// OpenSpec keeps a change's specs in folders below the change's own.
	if before, after, found := strings.Cut(file, "changes/"); found && strings.HasSuffix(before, "openspec/") {
		change, _, _ := strings.Cut(strings.TrimPrefix(after, "archive/"), "/")
		return archiveDate().ReplaceAllString(change, "")
	}
	return nameOf(file)
}

func nameOf(file string) string {
	name := strings.ToLower(spec.Name(file))
	if slices.Contains([]string{"tasks", "design", "plan", "proposal"}, name) && path.Dir(file) != "." {
		name = strings.ToLower(path.Base(path.Dir(file)))
	}
	return archiveDate().ReplaceAllString(name, "")
}

// cluesOf reads a spec, given by its path from the root, and the documents beside it that are of its feature.
func cluesOf(root, specFile string) (clues, error) {
	content, err := text.ReadFile(filepath.Join(root, specFile), text.MaxDocument)
	if err != nil {
		return clues{}, err
	}
	c := clues{feature: featureOf(specFile), files: map[string]bool{}}
	title := ""
	if match := heading().FindStringSubmatch(content); match != nil {
		title = match[1]
	}
	c.words = similarity.Of(c.feature + " " + title)
	for _, folder := range c.foldersOf(specFile) {
		entries, _ := os.ReadDir(filepath.Join(root, folder))
		for _, entry := range entries {
			if entry.Type().IsRegular() && c.owns(path.Join(folder, entry.Name())) {
				more, _ := text.ReadFile(filepath.Join(root, folder, entry.Name()), text.MaxDocument)
				content += "\n" + more
			}
		}
	}
	for _, name := range fileName().FindAllString(content, -1) {
		c.files[strings.ToLower(name)] = true
	}
	return c, nil
}

// foldersOf lists the spec's folder, and those above it that are still the feature's.
func (c clues) foldersOf(specFile string) []string {
	folders := []string{path.Dir(specFile)}
	for folder := path.Dir(folders[0]); folder != "." && c.owns(folder+"/tasks.md"); folder = path.Dir(folder) {
		folders = append(folders, folder)
	}
	return folders
}

// owns reports whether a file is one of the feature's documents, where it is now or where it once was.
func (c clues) owns(file string) bool {
	isOf := func(feature string) bool { return isDocumentOf(feature, file) }
	return isOf(c.feature) || slices.ContainsFunc(c.formerNames, isOf)
}

func isDocumentOf(feature, file string) bool {
	lower := strings.ToLower(file)
	if !strings.Contains(lower, feature) || filekind.Of(file) != scoring.SpecFile {
		return false
	}
	for part := range strings.SplitSeq(strings.TrimSuffix(lower, path.Ext(lower)), "/") {
		if archiveDate().ReplaceAllString(part, "") == feature {
			return true
		}
	}
	return false
}

// followRenames learns the spec's former names: a commit added it, and deleted a spec of much the same name.
// The log is newest first.
func (c *clues) followRenames(log []subject.LogEntry) {
	for _, entry := range log {
		if len(entry.Deleted) == 0 || !slices.ContainsFunc(entry.Added, c.owns) {
			continue
		}
		// A commit that moves the spec under its own name replaces no other.
		if slices.ContainsFunc(entry.Deleted, c.owns) {
			continue
		}
		for _, file := range entry.Deleted {
			isOtherSpec := filekind.Of(file) == scoring.SpecFile && isMainDocument(file) && !c.owns(file)
			if isOtherSpec && areAlike(c.feature, featureOf(file)) {
				c.formerNames = append(c.formerNames, featureOf(file))
			}
		}
	}
	c.mention = mentionOf(append([]string{c.feature}, c.formerNames...))
}

// areAlike reports whether two names, without their numbers, have the same words, or one only adds to the other's.
func areAlike(a, b string) bool {
	stemsOf := func(feature string) similarity.Stems {
		_, words := splitName(feature)
		return similarity.Of(strings.Join(words, " "))
	}
	first, second := stemsOf(a), stemsOf(b)
	shared := first.Shared(second)
	if len(first) == len(second) {
		return shared > 0 && shared == len(first)
	}
	return shared > 1 && shared == min(len(first), len(second))
}

// splitName gives the pattern of a feature's number in a commit message, if it has a number, and the rest of its name.
func splitName(feature string) (numberPattern string, words []string) {
	words = similarity.Words(feature)
	if story := storyNumber().FindStringSubmatch(feature); story != nil {
		return `(?:story\W*|[\s(\[]|^)` + story[1] + `[.-]` + story[2] + `(?:$|[^.\d]|\.\D)`, words[min(2, len(words)):]
	}
	number := specNumber().FindString(feature)
	if number == "" {
		return "", words
	}
	// A padded number is plain enough to be known behind a letter, as in "F009".
	letter := ""
	if strings.HasPrefix(number, "0") {
		letter = `[a-z]?`
	}
	return `(?:^|[^\w#.])` + letter + regexp.QuoteMeta(number) + `(?:$|[^.\w]|\.\D)`,
		similarity.Words(strings.TrimPrefix(feature, number))
}

func mentionOf(features []string) *regexp.Regexp {
	var forms []string
	for _, feature := range features {
		number, words := splitName(feature)
		forms = append(forms, number)
		// One word, such as "auth" or "prd", is too common to name a spec.
		if len(words) > 1 {
			forms = append(forms, strings.Join(words, `[\W_]+`))
		}
	}
	return anyOf(forms)
}

// A numberIndex holds the patterns of specs' numbers by their first digits, so that a title is tried against few.
type numberIndex map[string]*regexp.Regexp

func indexNumbers(features map[string]bool) numberIndex {
	patterns := map[string][]string{}
	for feature := range features {
		number, _ := splitName(feature)
		key := digits().FindString(feature)
		patterns[key] = append(patterns[key], number)
	}
	index := numberIndex{}
	for key, group := range patterns {
		index[key] = anyOf(group)
	}
	return index
}

func (index numberIndex) occurIn(title string) bool {
	return slices.ContainsFunc(digits().FindAllString(title, -1), func(key string) bool {
		return index[key] != nil && index[key].MatchString(title)
	})
}

// anyOf matches any of the patterns that are not empty, in any letter case. It is nil if there is none.
func anyOf(patterns []string) *regexp.Regexp {
	patterns = slices.DeleteFunc(patterns, func(pattern string) bool { return pattern == "" })
	if len(patterns) == 0 {
		return nil
	}
	return regexp.MustCompile(`(?i)` + strings.Join(patterns, "|"))
}
