package sidecar

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
)

func TestGlobs(t *testing.T) {
	for _, c := range []struct {
		glob Glob
		path string
		want bool
	}{
		{"a/**", "a", true}, {"a/**", "a/.b/c", true}, {"a/**", "ab", false}, {"a", "a/b", false},
		{"*.go", "a/b.go", false}, {"**/*.go", "b.go", true}, {"a/**/b", "a/b", true}, {"a**b", "a/b", false},
		{"./a/?.go", "a/é.go", true}, {"a?b", "a/b", false}, {"A/*", "a/b", false}, {"[^a]x", "bx", true}, {"a[^x]b", "a/b", false}, {"[^-a]", "-", false}, {"[^-a]", "B", true},
		{"{a,b/c}/*", "b/c/d", true}, {"!a/**", "b", true}, {"!a/**", "a/b", false}, {"!./a/*", "a/b", false},
		{"app/[id]/page.tsx", "app/[id]/page.tsx", true}, {"a[", "a[", true},
		{"app/[id]/**", "app/[id]/page.tsx", true}, {"app/[id]/**", "app/d/page.tsx", true}, {"{a,b}/[id]/*", "b/[id]/c", true},
		{"{a}/*", "a/b", false}, {"{a}/*", "{a}/b", true}, {"!!a/*", "a/b", true}, {"[!a]", "b", false},
		{"p/*/**", "p/README.md", false}, {"p/*/**", "p/q/r/s", true}, {"p/**/**", "p", true},
	} {
		if got := c.glob.Matches(c.path); got != c.want || got && !strings.HasPrefix(c.path, c.glob.Prefix()) {
			t.Errorf("%s on %s: got %t, with the prefix %q", c.glob, c.path, got, c.glob.Prefix())
		}
	}
}

const state = `{"schemaVersion": "7.0.1", "specName": "kiln", "specType": "bugfix", "workflowMode": "quick", "status": "TASKS_DRAFT",
"createdAt": "2026-05-04T08:00:00+02:00", "updatedAt": "2026-05-04T08:00:00.5Z", "stages": {
"bugfix": {"status": "draft", "file": "b.md", "approvedAt": null, "approvedHash": null},
"design": {"status": "draft", "file": "d.md", "approvedAt": null, "approvedHash": null},
"tasks": {"status": "blocked", "file": "t.md", "approvedAt": null, "approvedHash": null, "approvedPlanHash": null}}}`

func TestFaultsAreNamed(t *testing.T) {
	config := func(v jsonfile.Value) { decodeConfig(v) }
	policy := func(v jsonfile.Value) { decodePolicy(v) }
	kiln := func(v jsonfile.Value) { decodeState(v, "kiln") }
	for _, c := range []struct {
		decode        func(jsonfile.Value)
		content, want string
	}{
		{config, `{"schemaVersion": "2.1.0", "other": 1, "verification": {"commands": [{"name": "a", "argv": ["sh", "a b"], "timeoutMs": 1e3}]}}`, ""},
		{config, `[]`, "the document must be an object"},
		{config, `{"schemaVersion": "3.0.0"}`, "schemaVersion"},
		{config, `{"verification": {"commands": [{"name": "a", "argv": []}]}}`, "commands[0].argv"},
		{config, `{"verification": {"commands": [{"name": "a", "argv": ["a"], "timeoutMs": 999}]}}`, "timeoutMs"},
		{config, `{"execution": {"protectedPaths": ["a/../b"]}}`, "protectedPaths[0]"},
		{policy, `{"Mode": "other", "rules": {"SBV999": {}}}`, ""},
		{policy, `{"rules": {"SBV1": {}}}`, "rules.SBV1"},
		{policy, `{"rules": {"SBV001": {"severity": "fatal"}}}`, "severity"},
		{policy, `{"impactAreas": ["a\\b"]}`, "impactAreas[0]"},
		{policy, `{"extensionVerifiers": [{"extension": "a", "configuration": []}]}`, "configuration"},
		{kiln, state, ""},
		{kiln, strings.Replace(state, `"kiln"`, `"Kiln"`, 1), "specName"},
		{kiln, strings.Replace(state, `"blocked"`, `"approved"`, 1), "needs approvedAt"},
		{kiln, strings.Replace(state, `"approvedAt": null,`, ``, 1), "bugfix.approvedAt is missing"},
		{kiln, strings.Replace(state, `"stages": {`, `"stages": {"requirements": {},`, 1), "both"},
	} {
		doc, err := jsonfile.Parse("file", c.content)
		if err != nil {
			t.Fatal(err)
		}
		c.decode(doc)
		if err := doc.Err(); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.content, err, c.want)
		}
	}
}

func TestFileName(t *testing.T) {
	if got := FileName("line:7 / é-x.y"); got != "line-7--x.y" {
		t.Errorf("got %q", got)
	}
}

func FuzzDecoders(f *testing.F) {
	f.Add(state)
	f.Add(`{"impactAreas": ["!{a,[b"], "specContext": {}, "verification": {"commands": [null]}}`)
	f.Fuzz(func(t *testing.T, content string) {
		doc, err := jsonfile.Parse("file", content)
		if err != nil {
			return
		}
		decodeConfig(doc)
		decodeState(doc, "kiln").Lapsed()
		decodeRecord(doc).HasTest()
		for _, glob := range decodePolicy(doc).ImpactAreas {
			if path := "a/b"; glob.Matches(path) && !strings.HasPrefix(path, glob.Prefix()) {
				t.Errorf("%q matches outside its prefix", glob)
			}
		}
	})
}
