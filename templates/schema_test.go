package templates_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/templates"
)

func evaluationSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("evaluation.json", parsed(t, []byte(templates.EvaluationSchema()))); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("evaluation.json")
}

func parsed(t rapid.TB, data []byte) any {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func encoded(t rapid.TB, e *scoring.Evaluation) []byte {
	data, err := e.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWhatWeWriteFitsTheSchema(t *testing.T) {
	schema := evaluationSchema(t)
	evaltest.Check(t, func(t *rapid.T) {
		if err := schema.Validate(parsed(t, encoded(t, evaltest.Evaluation().Draw(t, "evaluation")))); err != nil {
			t.Fatal(err)
		}
	})
}

func TestTheSchemaRefusesWhatWeRefuse(t *testing.T) {
	schema, good := evaluationSchema(t), encoded(t, evaltest.FromPattern("P0 +/-"))
	for _, edit := range [][2]string{
		{`"specjudge": 2`, `"specjudge": 3`}, {`"judge"`, `"jugde"`}, {`"sample judge"`, `" "`},
		{`"UNMET"`, `"MET"`}, {`"MET"`, `"UNMET"`}, {`"MET"`, `"PARTIAL"`}, {`"first": 40`, `"first": 0`},
	} {
		bad := bytes.Replace(good, []byte(edit[0]), []byte(edit[1]), 1)
		if _, err := scoring.Decode(bad); err == nil || schema.Validate(parsed(t, bad)) == nil {
			t.Errorf("%s in place of %s is accepted", edit[1], edit[0])
		}
	}
}

// fields lists a struct's fields by their names in JSON.
func fields(structure reflect.Type) map[string]reflect.StructField {
	byName := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(structure) {
		if !field.Anonymous && field.IsExported() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			byName[name] = field
		}
	}
	return byName
}

func TestTheSchemaHasEveryFieldAndNoOther(t *testing.T) {
	var compare func(path string, goType reflect.Type, schema *jsonschema.Schema)
	compare = func(path string, goType reflect.Type, schema *jsonschema.Schema) {
		if schema.Ref != nil {
			schema = schema.Ref
		}
		switch goType.Kind() {
		case reflect.Pointer:
			compare(path, goType.Elem(), schema)
		case reflect.Slice:
			compare(path, goType.Elem(), schema.Items2020)
		case reflect.Map:
			compare(path, goType.Elem(), schema.AdditionalProperties.(*jsonschema.Schema))
		case reflect.Struct:
			inGo, inSchema := fields(goType), maps.Clone(schema.Properties)
			delete(inSchema, "specjudge")
			delete(inSchema, "baseline_digest")
			if got, want := slices.Sorted(maps.Keys(inSchema)), slices.Sorted(maps.Keys(inGo)); !slices.Equal(got, want) {
				t.Fatalf("%s: evaluation.schema.json has %v, and Go has %v", path, got, want)
			}
			for name, field := range inGo {
				compare(path+"."+name, field.Type, inSchema[name])
			}
		default:
		}
	}
	compare("evaluation", reflect.TypeFor[scoring.Evaluation](), evaluationSchema(t))
}

// noteFields records, for each field under value, whether it was ever set.
func noteFields(value reflect.Value, set map[string]bool) {
	switch value.Kind() {
	case reflect.Pointer:
		noteFields(value.Elem(), set)
	case reflect.Slice, reflect.Map:
		for _, element := range value.Seq2() {
			noteFields(element, set)
		}
	case reflect.Struct:
		for _, field := range fields(value.Type()) {
			name, inner := value.Type().Name()+"."+field.Name, value.FieldByIndex(field.Index)
			set[name] = set[name] || !inner.IsZero()
			noteFields(inner, set)
		}
	default:
	}
}

// The files in testdata/formats stand for users' files: add to them, never edit one.
func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/formats/*.eval.json")
	if len(paths) < scoring.FormatVersion {
		t.Fatalf("%d formats, and only these fixtures: %v", scoring.FormatVersion, paths)
	}
	set := map[string]bool{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		e, err := scoring.Decode(data)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		saved := parsed(t, encoded(t, e))
		if err := evaluationSchema(t).Validate(saved); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		var header struct{ Specjudge int }
		if _ = json.Unmarshal(data, &header); header.Specjudge == scoring.FormatVersion && !reflect.DeepEqual(saved, parsed(t, data)) {
			t.Errorf("%s: saving changes it", path)
		}
		noteFields(reflect.ValueOf(e), set)
	}
	for name, isSet := range set {
		if !isSet {
			t.Errorf("no fixture in testdata/formats sets %s", name)
		}
	}
}
