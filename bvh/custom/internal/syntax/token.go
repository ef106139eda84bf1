package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

var pairs = []string{"||", "&&", "==", "!=", "<=", ">=", "<<", ">>"}

// tokenLength returns the length of the token that text starts with.
func tokenLength(text string) int {
	switch {
	case startsNumber(text):
		return numberLength(text)
	case wordLength(text) > 0:
		return wordLength(text)
	case len(text) >= 2 && slices.Contains(pairs, text[:2]):
		return 2
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func startsNumber(text string) bool {
	text = strings.TrimPrefix(text, ".")
	return text != "" && isDigit(text[0])
}

func wordLength(text string) int {
	for i := range len(text) {
		if c := text[i]; !isDigit(c) && c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') {
			return i
		}
	}
	return len(text)
}

func numberLength(text string) int {
	n := wordLength(text)
	if len(text) > 1 && text[1]|0x20 == 'x' {
		return n
	}
	if strings.HasPrefix(text[n:], ".") {
		n += 1 + wordLength(text[n+1:])
	}
	if n < len(text) && text[n-1]|0x20 == 'e' && (text[n] == '-' || text[n] == '+') {
		n += 1 + wordLength(text[n+1:])
	}
	return n
}
