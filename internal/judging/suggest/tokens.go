package suggest

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/lib/similarity"
)

// A term is the hash of a word's stem, or of a whole name. Its low bits are
// free for the marks of a token.
type term uint32

// A token is a term as it stands in a file.
type token uint32

// The marks of a token.
const (
	// wholeName marks the extra token that follows the words of createTask.
	wholeName token = 1 << iota
	// called marks the last token of a name that has a bracket after it.
	called
	markBits = 2
)

func (t token) term() term { return term(t >> markBits) }

// isWord is false of a stop word, and of the token that stands for a whole name.
func (t token) isWord() bool { return t&wholeName == 0 && !words().stop[t.term()] }

// tokenOf spreads a hash over the bits of a term, and leaves the marks clear.
func tokenOf(hash uint64) token { return token(hash*0x9E3779B97F4A7C15>>32) &^ (1<<markBits - 1) }

// stemLength is short enough that config and configuração are one word.
const stemLength = 6

// stem packs the start of a lower-case word, less its English ending. It may change the word.
func stem(word []byte) (packed uint64) {
	if len(word) > 7 && (string(word[:8]) == "authoriz" || string(word[:8]) == "authoris") {
		word = append(word[:0], "authz"...) // cut short, it would be an author
	}
	if len(word) < stemLength+5 {
		word = similarity.Stem(word)
	}
	for _, c := range word[:min(len(word), stemLength)] {
		packed = packed<<8 | uint64(c)
	}
	return packed
}

func isLower(c byte) bool { return c-'a' < 26 }

func isUpper(c byte) bool { return c-'A' < 26 }

func isDigit(c byte) bool { return c-'0' < 10 }

func isNameByte(c byte) bool { return isLower(c|0x20) || isDigit(c) || c == '_' }

// appendTokens splits text into words, and names into theirs.
func appendTokens(tokens []token, text string) []token {
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			tokens, i = appendNonASCII(tokens, text, i)
		case isNameByte(c):
			tokens, i = appendName(tokens, text, i)
		default:
			i++
		}
	}
	return tokens
}

// appendName reads an ASCII word, or a name in snake or camel case.
func appendName(tokens []token, text string, i int) ([]token, int) {
	var buffer [stemLength + 6]byte
	var whole uint64
	words := 0
	for i < len(text) && isNameByte(text[i]) {
		end := wordEnd(text, i)
		if accentFollows(text, end) {
			return appendNonASCII(tokens, text, i)
		}
		if end-i > 1 {
			word := buffer[:min(len(buffer), end-i)]
			for j := range word {
				word[j] = text[i+j] | 0x20
			}
			packed := stem(word)
			tokens = append(tokens, tokenOf(packed))
			whole = whole*1099511628211 + packed
			words++
		}
		i = end
	}
	if words > 1 {
		tokens = append(tokens, tokenOf(whole)|wholeName)
	}
	if words > 0 && i < len(text) && text[i] == '(' {
		tokens[len(tokens)-1] |= called
	}
	return tokens, i
}

// accentFollows reports whether an accented Latin letter at i continues an ASCII word.
func accentFollows(text string, i int) bool {
	isAccented := i < len(text) && text[i] >= 0xC3 && text[i] <= 0xC5 // the first byte of U+00C0 to U+017F
	return isAccented && isLower(text[i-1]|0x20)
}

// wordEnd finds the end of the word at i. It cuts HTTPServer2 into HTTP, Server and 2.
func wordEnd(text string, i int) int {
	j := i + 1
	switch c := text[i]; {
	case c == '_':
	case isDigit(c):
		for j < len(text) && isDigit(text[j]) {
			j++
		}
	case isUpper(c) && j < len(text) && isUpper(text[j]):
		for j < len(text) && isUpper(text[j]) {
			j++
		}
		if j < len(text) && isLower(text[j]) {
			if text[j] == 's' && (j+1 == len(text) || !isLower(text[j+1])) {
				return j + 1 // IDs
			}
			j--
		}
	default:
		for j < len(text) && isLower(text[j]) {
			j++
		}
	}
	return j
}

// appendNonASCII reads a run of one script. Chinese characters, written with no spaces, give
// overlapping pairs. Katakana gives whole words, and hiragana, which is grammar, gives nothing.
func appendNonASCII(tokens []token, text string, start int) ([]token, int) {
	first, size := utf8.DecodeRuneInString(text[start:])
	kind := scriptOf(first)
	end := start + size
	for end < len(text) && kind != otherScript {
		r, size := utf8.DecodeRuneInString(text[end:])
		if scriptOf(r) != kind {
			break
		}
		end += size
	}
	switch run := text[start:end]; kind {
	case alphabet:
		tokens = append(tokens, tokenOf(nonASCIIStem(run)))
	case katakana:
		tokens = append(tokens, tokenOf(hashRunes([]rune(strings.TrimRight(run, "ー")))))
	case ideographs:
		runes := []rune(run)
		for i := range max(1, len(runes)-1) {
			tokens = append(tokens, tokenOf(hashRunes(runes[i:min(i+2, len(runes))])))
		}
	}
	return tokens, end
}

type script uint8

const (
	otherScript script = iota
	alphabet
	katakana
	ideographs
)

func scriptOf(r rune) script {
	switch {
	case r >= 0x3040 && r <= 0x309F, !unicode.IsLetter(r):
		return otherScript
	case r >= 0x30A0 && r <= 0x30FF:
		return katakana
	case r >= 0x2E80:
		return ideographs
	default:
		return alphabet
	}
}

// nonASCIIStem drops accents, so that a word meets its spelling in code.
func nonASCIIStem(word string) uint64 {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(word))
	if runes := []rune(bare); len(runes) < len(bare) {
		return hashRunes(runes[:min(len(runes), stemLength)])
	}
	return stem([]byte(bare))
}

func hashRunes(runes []rune) uint64 {
	hash := uint64(1)
	for _, r := range runes {
		hash = hash*1099511628211 + uint64(r)
	}
	return hash
}

// nameTerm is the one term that stands for a name wherever it is used.
func nameTerm(name string) term {
	tokens := appendTokens(nil, name)
	if len(tokens) == 0 {
		return 0
	}
	return tokens[len(tokens)-1].term()
}
