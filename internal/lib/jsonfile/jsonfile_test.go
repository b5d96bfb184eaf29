package jsonfile

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestEveryFaultIsNamedOnce(t *testing.T) {
	doc, _ := Parse("f.json", `{"Name": "a", "on": null, "list": [{"n": 1.5}], "maybe": null}`)
	doc.Get("name").Text()
	doc.Optional("on").Bool()
	doc.Get("list").Items()[0].Get("n").Int(0, 9)
	doc.Get("maybe").Nullable().Text()
	doc.Optional("absent").Get("child").Text()
	doc.Get("gone").Get("a").Text()
	doc.Get("gone").Get("b").Text()
	const want = "f.json: name is missing; on must be true or false; list[0].n must be a whole number from 0 to 9; gone is missing"
	if got := doc.Err().Error(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSyntaxErrorsHaveALine(t *testing.T) {
	for content, want := range map[string]string{"{\n\"a\": 1,\n}": "f:3: not valid JSON", "": "f:1:", "{\n<<<<<<< a\n>>>>>>> b\n}": "f:2: the file holds merge-conflict"} {
		if _, err := Parse("f", content); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func FuzzEditKeepsAnObject(f *testing.F) {
	f.Add(`{"b": [1, {"c": null}], "a": "<\u2028>", "b": 2}`)
	f.Fuzz(func(t *testing.T, content string) {
		var before, after map[string]any
		if _, err := Parse("f", content); err != nil || json.Unmarshal([]byte(content), &before) != nil || before == nil {
			return
		}
		data, err := Format(Edit([]byte(content)))
		if err != nil || json.Unmarshal(data, &after) != nil || !reflect.DeepEqual(before, after) {
			t.Errorf("%s became %s (%v)", content, data, err)
		}
	})
}
