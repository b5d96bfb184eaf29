package contract

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// readContract reads a contract, and reports all of its faults at once.
func readContract(path string) (*Contract, error) {
	content, err := readText(path)
	if err != nil {
		return nil, err
	}
	return parse(path, content)
}

func parse(path, content string) (*Contract, error) {
	front, _, hasFrontmatter := splitFrontmatter(content)
	switch {
	case strings.HasPrefix(content, "\ufeff"), strings.Contains(content, "\x00") && !hasFrontmatter:
		return nil, text.Errorf(path, 1,
			"the format wants --- as the very first bytes; save the file as UTF-8 without a byte-order mark")
	case !hasFrontmatter && strings.HasPrefix(content, "---") && !strings.HasPrefix(content, "---\n"):
		return nil, text.Errorf(path, 1,
			"the first line must be --- and nothing else; "+
				"remove what follows it, spaces too, and end lines with LF or CRLF")
	case !hasFrontmatter:
		return nil, text.Errorf(path, 1,
			"there is no frontmatter; start the file with a --- line, the contract's keys and another --- line")
	}
	var faults []error
	top := reader{path, parseFrontmatter(front), &faults}
	top.checkKeys([]string{"sprintNumber", "feature", "criteria"}, "scope", "negotiationRound", "status")
	contract := &Contract{
		SprintNumber:     top.integer("sprintNumber", 1, math.MaxInt32, "a whole number of 1 or more"),
		Feature:          top.text("feature", 2),
		Scope:            top.text("scope", 0),
		NegotiationRound: top.integer("negotiationRound", 0, 2, "0, 1 or 2"),
		Status:           cmp.Or(choice(top, "status", Draft, UnderReview, Approved, Rejected), Draft),
		Criteria:         top.criteria(),
		Digest:           digestOf(content),
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return contract, nil
}

// A reader takes typed values from a mapping, and collects their faults.
type reader struct {
	path string
	*mapping
	faults *[]error
}

func (r reader) faultf(line int, format string, args ...any) {
	*r.faults = append(*r.faults, text.Errorf(r.path, line, format, args...))
}

func (r reader) checkKeys(required []string, optional ...string) {
	for _, key := range required {
		if r.fields[key] == nil {
			r.faultf(r.first, "%s is missing; add it", key)
		}
	}
	allowed := slices.Concat(required, optional)
	for _, key := range slices.Sorted(maps.Keys(r.fields)) {
		if !slices.Contains(allowed, key) {
			r.faultf(r.fields[key].line, "%s is not allowed here; use only %s", key, strings.Join(allowed, ", "))
		}
	}
}

// fieldOfKind returns nil for a field that is absent or of another kind. The latter is a fault.
func (r reader) fieldOfKind(key string, kind valueKind) *field {
	value := r.fields[key]
	if value != nil && value.kind != kind {
		r.faultf(value.line, "%s must be %s", key, kind)
		return nil
	}
	return value
}

func (r reader) text(key string, minLength int) string {
	value := r.fieldOfKind(key, textKind)
	if value == nil {
		return ""
	}
	if utf8.RuneCountInString(value.text) < minLength {
		r.faultf(value.line, "%s is %q; write %d characters or more, on the key's own line",
			key, value.text, minLength)
	}
	return value.text
}

func (r reader) integer(key string, least, most float64, expectation string) int {
	value := r.fieldOfKind(key, numberKind)
	if value == nil {
		return 0
	}
	if n := value.number; n < least || n > most || n != math.Trunc(n) {
		r.faultf(value.line, "%s must be %s", key, expectation)
		return 0
	}
	return int(value.number)
}

func choice[T ~string](r reader, key string, values ...T) T {
	value := r.fieldOfKind(key, textKind)
	if value == nil {
		return ""
	}
	if !slices.Contains(values, T(value.text)) {
		r.faultf(value.line, "%s is %q; use one of %q", key, value.text, values)
	}
	return T(value.text)
}

func (r reader) criteria() []Criterion {
	list := r.fieldOfKind("criteria", listKind)
	if list == nil {
		return nil
	}
	if len(list.items) == 0 {
		r.faultf(list.line, "criteria is empty; add an item that starts - id: CRIT-001")
	}
	var criteria []Criterion
	seen := map[CriterionID]int{}
	for _, item := range list.items {
		criterion := reader{r.path, item, r.faults}.criterion()
		if line, repeated := seen[criterion.ID]; repeated && criterion.ID != "" {
			r.faultf(item.first, "%s is already used on line %d; give each criterion its own id", criterion.ID, line)
		}
		seen[criterion.ID] = item.first
		criteria = append(criteria, criterion)
	}
	return criteria
}

func (r reader) criterion() Criterion {
	r.checkKeys([]string{"id", "dimension", "description", "weight", "passThreshold"}, "beadId")
	criterion := Criterion{
		Dimension:     choice(r, "dimension", Dimensions()...),
		Description:   r.text("description", 10),
		PassThreshold: r.text("passThreshold", 10),
		BeadID:        r.text("beadId", 0),
		First:         r.first,
		Last:          r.last,
	}
	if id := r.fieldOfKind("id", textKind); id != nil {
		criterion.ID = CriterionID(id.text)
		if !isCriterionID(id.text) {
			r.faultf(id.line, "id is %q; write CRIT- and three or more digits", id.text)
		}
	}
	if weight := r.fieldOfKind("weight", numberKind); weight != nil {
		criterion.Weight = weight.number
		if weight.number < 0 || weight.number > 1 {
			r.faultf(weight.line, "weight must be from 0 to 1")
		}
	}
	return criterion
}

func isCriterionID(id string) bool { return isNumbered("CRIT-", id) }

func isFindingID(id string) bool { return isNumbered("FIND-", id) }

func isNumbered(prefix, id string) bool {
	digits, ok := strings.CutPrefix(id, prefix)
	return ok && len(digits) >= 3 && strings.Trim(digits, "0123456789") == ""
}
