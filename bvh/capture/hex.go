package capture

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

const notHex = 0xff

// hexValues is a table because branches on random digits cannot be predicted.
var hexValues = func() (values [256]byte) {
	for i := range values {
		values[i] = notHex
	}
	for i := range byte(16) {
		values["0123456789abcdef"[i]], values["0123456789ABCDEF"[i]] = i, i
	}
	return values
}()

func checkHexSize(size int64) error {
	if size > maxHexText {
		return fmt.Errorf("the dump has %d bytes of text, more than the limit of %d GiB", size, maxHexText>>30)
	}
	return nil
}

// decodeHex decodes pairs of hexadecimal digits, with any white space between pairs.
// It allocates only once it has found them all sound.
func decodeHex(name string, data []byte) ([]byte, error) {
	if err := checkHexSize(int64(len(data))); err != nil {
		return nil, err
	}
	text, err := textfile.Convert(data)
	if err != nil {
		return nil, textfile.ErrorAt(name, nil, 0, err)
	}
	size, end := scanHex(nil, text)
	if end < len(text) {
		return nil, textfile.ErrorAt(name, text, end, fmt.Errorf("expected two hexadecimal digits, found %+.2q", text[end:min(end+8, len(text))]))
	}
	decoded := make([]byte, size)
	scanHex(decoded, text)
	return decoded, nil
}

// scanHex stores the pairs that fit into decoded. It returns their number, and where it had to stop.
func scanHex(decoded, text []byte) (pairs, at int) {
	for at < len(text) {
		if high := hexValues[text[at]]; high != notHex && at+1 < len(text) && hexValues[text[at+1]] != notHex {
			if pairs < len(decoded) {
				decoded[pairs] = high<<4 | hexValues[text[at+1]]
			}
			pairs, at = pairs+1, at+2
		} else if text[at] == ' ' {
			at++
		} else if r, width := utf8.DecodeRune(text[at:]); unicode.IsSpace(r) {
			at += width
		} else {
			break
		}
	}
	return pairs, at
}
