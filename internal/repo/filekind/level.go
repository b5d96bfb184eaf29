package filekind

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/scoring"
)

// FileLevel guesses the level of a file's tests: e2e if its path says so, or
// if it starts a server, a browser, a database or the program; otherwise unit.
// Whether a test asserts an outcome is for the judge to say.
func FileLevel(path string, lines []string) scoring.Level {
	words := similarity.NameWords(path)
	switch {
	case slices.Contains(words, "unit"):
		return scoring.Unit
	case slices.ContainsFunc(words, isE2EWord), hasSuffix(path, "IT.java", "IT.kt"):
		return scoring.E2E
	}
	// What a file drives shows in its imports and annotations.
	head := strings.Join(lines[:min(len(lines), 60)], "\n")
	if containsAny(head, e2eMarkers) {
		return scoring.E2E
	}
	return scoring.Unit
}

// TestLevel guesses the level of a test or group from its name and the level around it.
func TestLevel(around scoring.Level, name string) scoring.Level {
	if around == scoring.E2E || containsAny(strings.ToLower(name), e2eTitleWords) {
		return scoring.E2E
	}
	return scoring.Unit
}

// e2eMarkers are imports and annotations of tools that start a server, a browser or a database.
var e2eMarkers = []string{
	"supertest", "@playwright/test", "TestClient", "AsyncClient", "APIClient", "test_client(", "CliRunner",
	"estcontainers", "SpringBootTest", "MockMvc", "QuarkusTest", "RestAssured", "testApplication", "MockWebServer",
	"WebApplicationFactory", "assert_cmd", "net/http/httptest", "go:build integration", "go:build e2e",
	"mark.integration", "mark.e2e", "type: :request", "type: :system", "IntegrationTest", "WebTestCase",
	"RefreshDatabase", "createNestApplication",
}

var e2eTitleWords = []string{"e2e", "integration", "end-to-end", "end to end", "endtoend"}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// isE2EWord reports whether a word of a path marks end-to-end tests.
func isE2EWord(word string) bool {
	switch word {
	case "e2e", "integration", "acceptance", "functional", "smoke", "cypress", "cy", "playwright":
		return true
	}
	return false
}
