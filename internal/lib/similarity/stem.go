package similarity

import "strings"

// Stem makes the forms of a lower-case English word alike: carry, carries,
// carried. It works in place, since an index calls it for every word of a change.
func Stem(word []byte) []byte {
	n := len(word)
	if isPlural(word) {
		n--
	}
	if n > 3 {
		n = withoutEnding(word[:n])
	}
	if n > 0 && word[n-1] == 'y' {
		word[n-1] = 'i'
	}
	return word[:n]
}

// isPlural is true of "loans", and false of "class", "status" and "basis".
func isPlural(word []byte) bool {
	n := len(word)
	return n > 2 && word[n-1] == 's' && strings.IndexByte("sui", word[n-2]) < 0
}

// withoutEnding returns the length of the word less its suffix, such as -ed or -ing.
func withoutEnding(word []byte) int {
	n := len(word)
	switch last := word[n-1]; {
	case last == 'e':
		return n - 1
	case last == 'd' && word[n-2] == 'e' && word[n-3] != 'e':
		n -= 2
	case n > 4 && string(word[n-3:]) == "ing" && string(word) != "string":
		n -= 3
	case last == 'n' && n > 6 && string(word[n-4:]) == "tion":
		return n - 3
	case last == 'l' && n > 6 && string(word[n-3:]) == "ful":
		return n - 3
	default:
		return n
	}
	// "stopped" doubled its p, while "called" and "passed" had theirs already.
	doubled := n > 3 && word[n-1] == word[n-2]
	if doubled && word[n-1] != 'l' && word[n-1] != 's' {
		n--
	}
	return n
}
