package inventory

import (
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/scoring"
)

// FileLevel guesses the level of a file's tests: e2e if its path says so, or
// if it starts a server, a browser, a database or the program; otherwise unit.
// Whether a test asserts an outcome is for the judge to say.
func FileLevel(path string, lines []string) scoring.Level {
	words := wordsOf(path)
	switch {
	case slices.Contains(words, "unit"):
		return scoring.Unit
	case slices.ContainsFunc(words, namesOuterPath), strings.HasSuffix(path, "IT.java"), strings.HasSuffix(path, "IT.kt"):
		return scoring.E2E
	}
	// What a file drives shows in its imports and annotations.
	head := strings.Join(lines[:min(len(lines), 60)], "\n")
	for _, mark := range [...]string{
		"supertest", "@playwright/test", "TestClient", "AsyncClient", "APIClient", "test_client(", "CliRunner", "estcontainers",
		"SpringBootTest", "MockMvc", "QuarkusTest", "RestAssured", "testApplication", "MockWebServer", "WebApplicationFactory",
		"assert_cmd", "net/http/httptest", "go:build integration", "go:build e2e", "mark.integration", "mark.e2e",
		"type: :request", "type: :system", "IntegrationTest", "WebTestCase", "RefreshDatabase", "createNestApplication",
	} {
		if strings.Contains(head, mark) {
			return scoring.E2E
		}
	}
	return scoring.Unit
}

// TestLevel guesses the level of a test or group from its name and the level around it.
func TestLevel(around scoring.Level, name string) scoring.Level {
	lower := strings.ToLower(name)
	if around == scoring.E2E || strings.Contains(lower, "e2e") || strings.Contains(lower, "integration") ||
		strings.Contains(lower, "end-to-end") || strings.Contains(lower, "end to end") || strings.Contains(lower, "endtoend") {
		return scoring.E2E
	}
	return scoring.Unit
}

func namesOuterPath(word string) bool {
	switch word {
	case "e2e", "integration", "acceptance", "functional", "smoke", "cypress", "cy", "playwright":
		return true
	}
	return false
}

// wordsOf splits at punctuation and before capitals, and gives lower case.
func wordsOf(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return similarity.Words(spaced.String())
}
