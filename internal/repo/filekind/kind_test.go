package filekind

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func TestOf(t *testing.T) {
	for kind, paths := range map[scoring.FileKind]string{
		scoring.CodeFile: `main.go src/latest.ts src/contest.py Contest.java AUDIT.java src/contests/Scoreboard.java requirements.txt internal/spec/read.go internal/build/run.go
			openapi-spec.yaml spec/openapi.yaml src/features/cart.ts src/evaluations/grade.py internal/target/x.go src/UserSpec.java CMakeLists.txt
			api/v1/pod_spec.go src/ab-test/split.ts CMakeLists.txt`,
		scoring.TestFile: `a_test.go src/a.test.ts a.spec.jsx __tests__/a.js test_a.py a_test.py conftest.py tests/a.rs src/test/java/A.java ATest.kt OrderIT.java
			App.Tests/A.cs AppUITests/A.swift spec/models/user_spec.rb spec/support/x.rb a_test.exs a_test.dart cypress/e2e/a.cy.ts a_unittest.cc t/a.t a.bats
			UserSpec.scala testdata/a.json app.e2e-spec.ts features/step_definitions/a.rb integration-tests/a.sh`,
		scoring.SpecFile: `.kiro/specs/a/requirements.md .specs/features/a/spec.md specs/001-a/contracts/api.yaml specs/a/notes.md openspec/changes/a/tasks.md
			docs/prd.md docs/stories/1.1.md features/a.feature .taskmaster/docs/prd.txt tasks/prd-login.md design.md`,
		scoring.GeneratedFile: `package-lock.json pnpm-lock.yaml yarn.lock Cargo.lock go.sum uv.lock bun.lockb vendor/a/a_test.go node_modules/a/index.js dist/a.js
			a.min.js a.js.map a.pb.go a_pb2.py a.g.dart A.Designer.cs zz_generated.deepcopy.go __snapshots__/a.snap target/debug/x ana-1234567.eval.json`,
	} {
		for path := range strings.FieldsSeq(paths) {
			if got := Of(path); got != kind {
				t.Errorf("Of(%s) is %v, want %v", path, got, kind)
			}
		}
	}
}

func TestADocumentIsNoCodeAndNotAlwaysASpec(t *testing.T) {
	for file, isSpec := range map[string]bool{"README.md": false, "docs/install.rst": false, "LICENSE": false, "docs/prd.md": true} {
		if Of(file) != scoring.SpecFile || IsSpec(file) != isSpec {
			t.Errorf("%s is %s, and IsSpec is %v", file, Of(file), IsSpec(file))
		}
	}
}
