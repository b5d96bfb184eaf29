package mark

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/cite"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A rowKind is the key that says what a row is about.
type rowKind string

const (
	checkRow     rowKind = "check"
	categoryRow  rowKind = "category"
	additionRow  rowKind = "addition"
	scopeRow     rowKind = "scope"
	testRow      rowKind = "test"
	inventoryRow rowKind = "inventory"
	gateRow      rowKind = "gate"
	findingRow   rowKind = "finding"
	detailsRow   rowKind = "details"
	confirmRow   rowKind = "confirm"
)

// A rowSchema lists the fields that a kind of row may have, and says how it becomes actions.
type rowSchema struct {
	kind    rowKind
	fields  string
	actions func(*row, *scoring.Evaluation) ([]scoring.Action, error)
}

func rowSchemas() []rowSchema {
	return []rowSchema{
		{checkRow, "verdict cite search regexp searched fix note borderline dismiss drop", (*row).checkActions},
		{categoryRow, "verdict cite search regexp reason note drop", (*row).categoryActions},
		{additionRow, "text verdict built justified cite warrant checks drop", (*row).additionActions},
		{scopeRow, "behaviour kind to cite note drop", (*row).scopeActions},
		{testRow, "name group at count level tier value story drop", (*row).testActions},
		{inventoryRow, "older", (*row).inventoryActions},
		{gateRow, "reason note route_to drop", (*row).gateActions},
		{findingRow, "severity drop", (*row).findingActions},
		{detailsRow, "", (*row).detailsActions},
		{confirmRow, "", (*row).confirmActions},
	}
}

// A row is one line of a script.
type row struct {
	line int
	kind rowKind
	// id is the value of the kind's key.
	id string
	// given are the other keys.
	given []string
	fields
	err error

	citations []scoring.Citation
	searches  []scoring.Search
	span      *scoring.Span
}

// fields are those of all kinds. A nil one was not given, and keeps its value.
type fields struct {
	Verdict, Searched, Fix, Note, Reason *string
	Dismiss                              *string
	Cite, Search, Regexp                 stringList
	Borderline, Built                    *bool
	Drop                                 bool

	Text, Warrant *string
	Justified     *justification
	Checks        []scoring.Check

	Behaviour, Kind, To *string

	Name, Group, At, Level, Tier, Value, Story *string
	Count                                      *int
	Older                                      []scoring.OlderTests

	RouteTo  *string `json:"route_to"`
	Severity *string
	Details  struct {
		Judge, Author *string
		Pass          *int
		Derived       stringList
	}

	// The kinds' own keys are read into id.
	Check, Category, Addition, Scope, Test, Inventory, Gate, Finding, Confirm json.RawMessage
}

// A stringList is a JSON array of strings, or a single string.
type stringList []string

func (l *stringList) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*l = stringList{""}
		return json.Unmarshal(data, &(*l)[0])
	}
	return json.Unmarshal(data, (*[]string)(l))
}

// A justification may be written as true or false.
type justification string

func (j *justification) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "true":
		*j = "yes"
	case "false":
		*j = "no"
	default:
		return json.Unmarshal(data, (*string)(j))
	}
	return nil
}

func parseRow(number int, line string) *row {
	r := &row{line: number}
	r.err = r.parse(line)
	return r
}

func (r *row) parse(line string) error {
	values, err := parseObject(line)
	if err != nil {
		const example = `{"check": "S1.AC1.I1", "verdict": "met", "cite": ["a.go:3"]}`
		return fmt.Errorf("%w; write one object on each line, such as %s", err, example)
	}
	schemas := rowSchemas()
	at := slices.IndexFunc(schemas, func(schema rowSchema) bool { return values[string(schema.kind)] != nil })
	if at < 0 {
		return errors.New("the row does not say what it marks; " +
			"give it one of check, category, addition, scope, test, inventory, gate, finding, details, confirm")
	}
	r.kind = schemas[at].kind
	id := values[string(r.kind)]
	if err := json.Unmarshal(id, &r.id); err != nil {
		// The id is not a JSON string: a category may be given as a number.
		r.id = string(id)
	}
	r.id = strings.TrimSpace(r.id)
	delete(values, string(r.kind))
	r.given = slices.Sorted(maps.Keys(values))
	allowed := append([]string{string(r.kind)}, strings.Fields(schemas[at].fields)...)
	for _, key := range r.given {
		if !slices.Contains(allowed, key) {
			return fmt.Errorf("unknown field %q; this kind of row has %s", key, strings.Join(allowed, ", "))
		}
	}
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r.fields); err != nil {
		return explainField(err)
	}
	if r.Drop && len(r.given) > 1 {
		return errors.New(`a row with "drop" sets nothing; remove its other fields`)
	}
	return nil
}

// parseObject returns a JSON object's values by their keys in lower case. Unlike [json.Unmarshal],
// it rejects a key that is given twice.
func parseObject(line string) (map[string]json.RawMessage, error) {
	if err := json.Unmarshal([]byte(line), new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	decoder := json.NewDecoder(strings.NewReader(line))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, errors.New("the row is no JSON object")
	}
	values := map[string]json.RawMessage{}
	for decoder.More() {
		token, err := decoder.Token()
		var value json.RawMessage
		err = cmp.Or(err, decoder.Decode(&value))
		if err != nil {
			return nil, err
		}
		key := strings.ToLower(fmt.Sprint(token))
		if values[key] != nil {
			return nil, fmt.Errorf("the field %q is given twice", key)
		}
		values[key] = value
	}
	return values, nil
}

// explainField rewrites a JSON decoding error so that it names the field and what to put there.
func explainField(err error) error {
	var wrongType *json.UnmarshalTypeError
	if !errors.As(err, &wrongType) {
		return fmt.Errorf("%s; remove it, or check its spelling", strings.TrimPrefix(err.Error(), "json: "))
	}
	wanted := map[reflect.Kind]string{
		reflect.String: "text in quotes",
		reflect.Bool:   "true or false",
		reflect.Int:    "a whole number",
		reflect.Slice:  "a list",
	}
	return fmt.Errorf("the field %q holds a JSON %s; give %s",
		strings.ToLower(wrongType.Field), wrongType.Value, cmp.Or(wanted[wrongType.Type.Kind()], "an object"))
}

func (r *row) needsSubject() bool {
	return r.err == nil && (len(r.Cite)+len(r.Search)+len(r.Regexp)+len(r.Details.Derived) > 0 || r.At != nil)
}

// resolve reads the lines that the row cites and runs its searches. The cache saves repeating a
// search that an earlier row ran.
func (r *row) resolve(
	ctx context.Context, s *subject.Subject, finder *cite.Finder, cache map[subject.Query]scoring.Search,
) (err error) {
	for _, written := range r.Cite {
		citations, err := finder.Find(ctx, written)
		if err != nil {
			return err
		}
		r.citations = scoring.Judgement{Citations: r.citations}.Citing(citations...).Citations
	}
	for i, term := range slices.Concat(r.Search, r.Regexp) {
		query := subject.Query{Term: term, Regexp: i >= len(r.Search)}
		if _, known := cache[query]; !known {
			search, err := s.Search(ctx, query, nil)
			if err != nil {
				return err
			}
			cache[query] = search
		}
		r.searches = scoring.Judgement{Searches: r.searches}.Searching(cache[query]).Searches
	}
	if r.At != nil {
		citations, err := finder.Find(ctx, *r.At)
		if err != nil {
			return err
		}
		r.span = &citations[0].Span
	}
	if len(r.Details.Derived) > 0 {
		r.Details.Derived, err = workspace.DerivedFiles(ctx, s, r.Details.Derived)
	}
	return err
}

func (r *row) apply(e *scoring.Evaluation) error {
	if r.err != nil {
		return r.err
	}
	schemas := rowSchemas()
	at := slices.IndexFunc(schemas, func(schema rowSchema) bool { return schema.kind == r.kind })
	actions, err := schemas[at].actions(r, e)
	if err == nil {
		_, err = e.Apply(actions...)
	}
	return err
}
