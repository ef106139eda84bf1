// Package textfile reads text files as people's tools write them: with a
// byte-order mark, in UTF-16, with CRLF, and as JSON with comments and trailing
// commas. What it cannot accept, it refuses with a line and a column.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const utf8Mark = "\xef\xbb\xbf"

// wideEncoding tells from a file's first four bytes whether it is UTF-16 or
// UTF-32, and returns nil otherwise. All our formats start with an ASCII
// character, so a zero byte gives UTF-16 away even without a mark.
func wideEncoding(head []byte) encoding.Encoding {
	switch {
	case len(head) < 2:
		return nil
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM)
	case bytes.HasPrefix(head, []byte("\xff\xfe")), head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(head, []byte("\xfe\xff")), head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// UTF8 returns data as UTF-8 without a byte-order mark. Data that is neither
// UTF-16 nor UTF-32 is passed through unchecked and uncopied. Line ends are kept.
func UTF8(data []byte) []byte {
	if wide := wideEncoding(data); wide != nil {
		// The decoders replace what they cannot read, and so never fail.
		data, _, _ = transform.Bytes(wide.NewDecoder(), data)
	}
	return bytes.TrimPrefix(data, []byte(utf8Mark))
}

// ReadFile returns the bytes of a file of at most limit bytes.
// It reads no more than that from a pipe or a device.
func ReadFile(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes", path, limit)
	}
	return data, nil
}
