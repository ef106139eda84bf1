package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Error is a fault at a place in a text file.
type Error struct {
	File         string
	Line, Column int // from 1; columns count characters
	Err          error
}

func (e *Error) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
	}
	return fmt.Sprintf("%s: line %d, column %d: %v", e.File, e.Line, e.Column, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// ErrorAt places err at a byte offset in a file's text.
func ErrorAt(file string, text []byte, offset int, err error) error {
	before := text[:min(max(offset, 0), len(text))]
	lineStart := bytes.LastIndexAny(before, "\r\n") + 1
	count := func(lineEnd string) int { return bytes.Count(before, []byte(lineEnd)) }
	return &Error{
		File:   file,
		Line:   count("\n") + count("\r") - count("\r\n") + 1,
		Column: utf8.RuneCount(before[lineStart:]) + 1,
		Err:    err,
	}
}

// Unknown returns the error for a word that is not among the known ones, such as
// `unknown key "strde"; did you mean "stride"?`. Without a near match it lists them.
func Unknown(what, word string, known []string) error {
	if near := Nearest(word, known); near != "" {
		return fmt.Errorf("unknown %s %.80q; did you mean %q?", what, word, near) //nolint:staticcheck,revive // It is a question.
	}
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %.80q (there are none)", what, word)
	}
	return fmt.Errorf("unknown %s %.80q (known: %s)", what, word, strings.Join(known, ", "))
}

// Nearest returns the known word that word is most likely a misspelling of, or "".
func Nearest(word string, known []string) string {
	best, bestDistance := "", max(1, len(word)/3)+1
	for _, candidate := range known {
		if len(word) > 2*len(candidate) {
			continue
		}
		if d := editDistance(strings.ToLower(word), strings.ToLower(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
