package detect

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// Read reads a file of any kind, and returns its kind and its decoded content.
func Read(path string, isSpec SpecTest) (Kind, string, error) {
	limit := int64(text.MaxDocument)
	if hasExtension(path, ".json") || opensWithObject(path) {
		limit = evalfile.MaxEvaluation
	}
	content, err := text.ReadFile(path, limit)
	if err != nil {
		return "", "", err
	}
	if NamedAsEvaluation(path) {
		return Evaluation, content, nil
	}
	return KindOf(path, content, isSpec), content, nil
}

// NamedAsEvaluation reports whether a file's name ends as an evaluation's does.
func NamedAsEvaluation(path string) bool {
	return strings.HasSuffix(strings.ToLower(path), evalfile.EvaluationSuffix)
}

// EvaluationOrReport tells the two apart where a command takes only those. It
// looks inside the file only if the extension does not tell.
func EvaluationOrReport(path string) Kind {
	if hasExtension(path, ".json") || !hasExtension(path, ".md") && opensWithObject(path) {
		return Evaluation
	}
	return Report
}

// OwnFile reports whether a path holds, or is named for, an evaluation or a
// baseline. The file need not exist, and may be damaged.
func OwnFile(path string) (kind Kind, found bool) {
	name := filepath.Base(fsutil.RealPath(path))
	content := peek(path)
	switch {
	case NamedAsEvaluation(name), hasEvaluationFields(content), isJSONInConflict(path, content):
		return Evaluation, true
	case strings.EqualFold(name, evalfile.BaselineName), declaresBaseline(path, content):
		return Baseline, true
	default:
		return "", false
	}
}

var (
	baselineTitle = text.Pattern(`(?i)^(frozen\s+)?AC[ -]baseline\b`)
	versionLine   = text.Pattern(`(?im)^specjudge:\s*\d`)
)

// declaresBaseline reports whether a document has a baseline's title or its
// format version. Damaged front matter parses as prose, so prose counts too.
func declaresBaseline(path, content string) bool {
	if startsAsFrozenBaseline(content) {
		return true
	}
	doc, err := markdown.Parse(path, content)
	if err != nil {
		return false
	}
	for block := range doc.ByLine {
		isTitle := block.Kind == markdown.Heading && block.Level == 1
		if isTitle && baselineTitle().MatchString(block.Text) || versionLine().MatchString(block.Text) {
			return true
		}
	}
	return hasOwnFrontMatter(doc)
}

// isJSONInConflict recognises JSON with merge conflict markers, which may hide an
// evaluation's fields from the decoder.
func isJSONInConflict(path, content string) bool {
	return isJSONObject(content) && text.RefuseConflict(path, content) != nil
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// opensWithObject reports whether a file's first JSON token opens an object.
func opensWithObject(path string) bool {
	file, err := openRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const enough = 4096
	start := transform.NewReader(io.LimitReader(file, enough), unicode.BOMOverride(transform.Nop))
	return opensObject(json.NewDecoder(start))
}

// peek returns as much of a file as a document may hold, or "" if it cannot be read.
func peek(path string) string {
	file, err := openRegular(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, text.MaxDocument))
	content, _ := text.Decode(data)
	return content
}

// openRegular refuses a pipe, whose bytes would be lost to the real reader.
func openRegular(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fs.ErrInvalid
	}
	return os.Open(path)
}
