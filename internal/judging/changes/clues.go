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
	"github.com/specjudge/specjudge/scoring"
)

// clues are what a spec says about the work on it.
type clues struct {
	// feature is the name of the spec's folder or file, which it keeps when it is archived.
	feature string
	// mention matches that name, or the spec's number, in a commit message.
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
	c.mention = mentionOf(c.feature)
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
	lower := strings.ToLower(file)
	if !strings.Contains(lower, c.feature) || filekind.Of(file) != scoring.SpecFile {
		return false
	}
	for part := range strings.SplitSeq(strings.TrimSuffix(lower, path.Ext(lower)), "/") {
		if archiveDate().ReplaceAllString(part, "") == c.feature {
			return true
		}
	}
	return false
}

func mentionOf(feature string) *regexp.Regexp {
	var forms []string
	words := similarity.Words(feature)
	if story := storyNumber().FindStringSubmatch(feature); story != nil {
		forms = append(forms, `(?:story\W*|[\s(\[]|^)`+story[1]+`[.-]`+story[2]+`(?:$|[^.\d]|\.\D)`)
		words = words[min(2, len(words)):]
	} else if number := specNumber().FindString(feature); number != "" {
		forms = append(forms, `(?:^|[^\w#.])`+regexp.QuoteMeta(number)+`(?:$|[^.\w]|\.\D)`)
		words = similarity.Words(strings.TrimPrefix(feature, number))
	}
	// One word, such as "auth" or "prd", is too common to name a spec.
	if len(words) > 1 {
		forms = append(forms, strings.Join(words, `[\W_]+`))
	}
	if len(forms) == 0 {
		return nil
	}
	return regexp.MustCompile(`(?i)` + strings.Join(forms, "|"))
}
