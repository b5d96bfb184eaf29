package scoring

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Digest is a SHA-256 sum in lower-case hex.
type Digest string

// Short is enough of the digest to tell it from others.
func (d Digest) Short() string { return string(d[:min(12, len(d))]) }

// Digest identifies what is judged: ids, priorities, the text of criteria and
// checks, levels, waivers, categories and the out-of-scope list. Titles, labels
// and white space are left out, so re-saving or re-wrapping a file keeps it.
func (b Baseline) Digest() Digest {
	sum := sha256.New()
	var record []byte
	write := func(fields ...string) {
		record = record[:0]
		for _, field := range fields {
			if !utf8.ValidString(field) {
				// JSON stores each broken byte as U+FFFD, and the file must still match.
				field = string([]rune(field))
			}
			field = squeeze(field)
			record = append(strconv.AppendInt(record, int64(len(field)), 10), ':')
			record = append(record, field...)
		}
		record = append(record, '\n')
		sum.Write(record)
	}
	for _, story := range b.Stories {
		write("story", string(story.ID), string(story.Priority))
		for _, ac := range story.ACs {
			write("ac", string(ac.ID), ac.Text, ac.Waiver)
			for _, check := range ac.Checks {
				write("check", string(check.ID), string(check.Level), check.Text)
			}
		}
	}
	for _, category := range b.Categories {
		write("category", category)
	}
	for _, item := range b.OutOfScope {
		write("out-of-scope", item)
	}
	return Digest(hex.EncodeToString(sum.Sum(nil)))
}

func squeeze(text string) string {
	// Most text has only single spaces between its words, and needs no copy.
	gap := true
	for _, r := range text {
		if unicode.IsSpace(r) && (gap || r != ' ') {
			return squeezed(text)
		}
		gap = r == ' '
	}
	return strings.TrimSuffix(text, " ")
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }
