package detect

import (
	"encoding/json"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// isJSONObject reports whether content starts as a JSON object does, even if it
// is cut short or has merge conflict markers.
func isJSONObject(content string) bool {
	rest := strings.TrimSpace(content)
	if strings.HasPrefix(rest, "<<<<<<<") {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	rest, opened := strings.CutPrefix(strings.TrimSpace(rest), "{")
	rest = strings.TrimSpace(rest)
	return opened && (rest == "" || strings.ContainsAny(rest[:1], `"}<`))
}

// HasImportOrigin reports whether an evaluation came from an imported report.
// It decodes only the fields up to the origin, so opening a large evaluation
// does not parse it twice. It is false for a file that is damaged before there.
func HasImportOrigin(content string) bool {
	// specjudge writes the subject, any origin and the baseline in that order.
	// A file whose keys another tool has sorted is read to its end.
	afterSubject := false
	key, decoder := seekField(content, func(key string) bool {
		afterSubject = afterSubject || key == "subject"
		return key == "origin" || afterSubject && key == "baseline"
	})
	var origin scoring.Origin
	return key == "origin" && decoder.Decode(&origin) == nil && origin.Import != nil
}

// hasEvaluationFields reports whether content is a JSON object with the format
// version or the baseline digest that specjudge's own JSON files have.
func hasEvaluationFields(content string) bool {
	key, _ := seekField(content, func(key string) bool { return key == "specjudge" || key == "baseline_digest" })
	return key != ""
}

// seekField finds the first top-level field of a JSON object whose key, in lower
// case, is wanted. It returns that key and a decoder that stands before the
// value, or "" if the object ends or is damaged first.
func seekField(content string, wanted func(key string) bool) (string, *json.Decoder) {
	decoder := json.NewDecoder(strings.NewReader(content))
	if !opensObject(decoder) {
		return "", nil
	}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		key, _ := token.(string)
		key = strings.ToLower(key)
		if wanted(key) {
			return key, decoder
		}
		var skipped json.RawMessage
		if err := decoder.Decode(&skipped); err != nil {
			break
		}
	}
	return "", nil
}

func opensObject(decoder *json.Decoder) bool {
	token, err := decoder.Token()
	return err == nil && token == json.Delim('{')
}
