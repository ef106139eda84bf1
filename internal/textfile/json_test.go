package textfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/bvhcheck/bvhcheck/internal/allocs"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

type part struct {
	Stride uint8 `json:"stride"`
}

type sample struct {
	Name   string           `json:"name"`
	On     *bool            `json:"on,omitempty"`
	Count  int64            `json:"count"`
	Pair   [2]float32       `json:"pair"`
	Parts  []part           `json:"parts"`
	Params map[string]int64 `json:"params"`
	Host   netip.Addr       `json:"host"`
	Later  Value            `json:"later"`
}

const sloppy = "// a comment with a \" and a [\r\n{\"name\": \"caf\u00e9 \\\"//,]\", /* ] */ \"count\": 1e3,\r\n" +
	`"on": null, "pair": [1, 2.5,], "parts": [{"stride": 12.0,},], "params": {"a": -1}, }`

func TestEveryEncodingGivesTheSameValue(t *testing.T) {
	want := sample{Name: "caf\u00e9 \"//,]", Count: 1000, Pair: [2]float32{1, 2.5}, Parts: []part{{12}}, Params: map[string]int64{"a": -1}}
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		data, err := e.NewEncoder().Bytes([]byte(sloppy))
		require.NoError(t, err)
		before := bytes.Clone(data)
		var got sample
		require.NoError(t, DecodeJSON("f", data, &got), e)
		assert.Equal(t, want, got, e)
		assert.Equal(t, before, data, "the input must not be written to")

		assert.Equal(t, sloppy, string(UTF8(data)), e)
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\"parts\": [{},\n  {\"strdie\": 1}]}": `f: line 2, column 4: parts[1]: unknown key "strdie"; did you mean "stride"?`,
		`{"Name": "a"}`:                         `did you mean "name"?`,
		`{"colour": 1}`:                         `(known: name, on, count,`,
		`{"name": "a", "n\u0061me": "b"}`:       `column 15: the key "name" is given twice`,
		`{"params": {"a": 1, "a": 2}}`:          `params: the key "a" is given twice`,
		`{"parts": [{"stride": 256}]}`:          `parts[0].stride: expected a whole number from 0 to 255, found 256`,
		`{"count": 1.5}`:                        `expected a whole number`,
		`{"count": 1e18}`:                       `expected a whole number`,
		`{"count": "1"}`:                        `count: expected a number, found "1"`,
		`{"on": 1}`:                             `expected true or false, found 1`,
		`{"pair": [1]}`:                         `expected 2 elements, found 1`,
		`{"pair": [1, 1e39]}`:                   `pair[1]: 1e39 does not fit a float32`,
		`{"parts": [null]}`:                     `expected an object, found null`,
		`{"host": "x"}`:                         `column 10: host: `,
		`{"parts": [,]}`:                        `column 12: invalid character ','`,
		`{"name": "c:\data"}`:                   `write a backslash as`,
		`{"count": 0x10}`:                       `hexadecimal number in quotes`,
		`{"pair": [nan, 1]}`:                    `no bare NaN`,
		`{"pair": [-inf, 1]}`:                   `no bare NaN`,
		"{\n\"name\": \"caf\xe9\"}":             `line 2, column 13: the text is not UTF-8`,
		`{"name": `:                             `cut short`,
		`{} {}`:                                 `after top-level value`,
		" \n":                                   `the file is empty`,
		`[]`:                                    `expected an object, found an array`,
		strings.Repeat("[", 1e6):                `nested deeper than the limit of 64`,
	} {
		err := DecodeJSON("f", []byte(text), new(sample))
		var placed *Error
		require.ErrorAs(t, err, &placed, want)
		assert.ErrorContains(t, err, want)
	}
}

func TestAValueKeepsItsPlace(t *testing.T) {
	var got sample
	require.NoError(t, DecodeJSON("f", []byte("{\"later\":\n {\"a\": [1, \"b\",]}}"), &got))
	list := got.Later.Member("a")
	assert.Equal(t, 2, list.Len())
	assert.JSONEq(t, `[1, "b"]`, string(list.Raw()))
	require.EqualError(t, list.Errorf("too %s", "short"), "f: line 2, column 8: later.a: too short")
	assert.False(t, got.Later.Member("b").Present())
}

func TestALoneCREndsACommentAndTwoMarksAreDropped(t *testing.T) {
	var got sample
	require.NoError(t, DecodeJSON("f", []byte("\ufeff\ufeff{// first\r\"count\": 1\n}"), &got))
	assert.Equal(t, sample{Count: 1}, got)
}

func TestTextThatShrinksAfterParsingIsAnError(t *testing.T) {
	const text = `{"a": [1, 22, /* c */ 3], "b": {"c": [{}, "d",]}}`
	for size := range len(text) {
		data := []byte(text)
		root, err := ParseJSON("", data)
		require.NoError(t, err)
		clear(data[size:]) // as in the last page of a map
		var into struct {
			A []int          `json:"a"`
			B map[string]any `json:"b"`
		}
		require.Error(t, mapped.Guard(func() error { return root.Decode(&into) }), size)
	}
}

func TestCommentsCostNoCopy(t *testing.T) {
	text := []byte("// ours\n[" + strings.Repeat(`{"a": 1, /* b */},`, 1<<16) + "]")
	assert.Less(t, allocs.Bytes(func() {
		v, err := ParseJSON("", text)
		require.NoError(t, err)
		assert.Equal(t, 1<<16, v.Len())
	}), 16<<10)
}

func TestWideTextIsCopiedOnce(t *testing.T) {
	want := strings.Repeat("plain, caf\u00e9, \u6728 and \U0001f333\r\n", 1<<15)
	for _, e := range []encoding.Encoding{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)} {
		data, err := e.NewEncoder().Bytes([]byte(want))
		require.NoError(t, err)
		var got []byte
		assert.Less(t, allocs.Bytes(func() { got, err = Convert(data) }), len(want)+16<<10)
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
	}
	assert.Equal(t, "a\ufffdb\ufffd", string(UTF8([]byte("a\x00\x00\xd8b\x00c"))), "half a pair, and half a unit")
}

func TestLimitsAreExact(t *testing.T) {
	limits := JSONLimits{Token: 3, Values: 4, Objects: 2}
	for within, past := range map[string]string{
		`"abc"`: `"abcd"`, `-12`: `-123`, `{"abc": 1}`: `{"abcd": 1}`, `[1, 2, 3]`: `[1, 2, 3, 4]`, `[{}, {}]`: `[{}, {}, {}]`,
	} {
		_, err := limits.Parse("", []byte(within))
		require.NoError(t, err)
		_, err = limits.Parse("", []byte(past))
		assert.ErrorContains(t, err, "limit", past)
	}
	var keys strings.Builder
	for i := range MaxKeys {
		fmt.Fprintf(&keys, `"%d": 0,`, i)
	}
	require.NoError(t, DecodeJSON("", []byte("{"+keys.String()+"}"), new(map[string]int)))
	assert.ErrorContains(t, DecodeJSON("", []byte("{"+keys.String()+`"x": 0}`), new(map[string]int)), "limit of 65536 keys")
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(sloppy))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	for _, seed := range []string{
		`[-0.5e+3, 1E2, 0/**/, true//]` + "\n" + `, "\u00e9\/"/* , */]`, `{"a"/*:*/:/*"*/null/*}*/,/**/} /* open`,
		`01`, `1.`, `-`, `1e`, `.5`, `+1`, `[1 2]`, `[1,,]`, `{,}`, `{"a"}`, `{"a":}`, `{1:1}`, `[1}`, `tru`, `"\u12g4"`, "\"\t\"", "[1]\x00", `[/]`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := ParseJSON("f", data)
		if err != nil {
			if text := UTF8(data); json.Valid(text) && utf8.Valid(text) {
				require.ErrorContains(t, err, "limit", "encoding/json takes it")
			}
			return
		}
		var visit func(Value)
		visit = func(v Value) {
			require.True(t, json.Valid(v.Raw()))
			require.Error(t, v.Errorf("here"))
			for element := range v.Elements() {
				visit(element)
			}
			for key, value := range v.Members() {
				visit(key)
				visit(value)
			}
		}
		visit(v)
		_ = v.Decode(new(sample))
	})
}

func TestEveryLineEndCounts(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		_, err := ParseJSON("", []byte("["+end+"1,"+end+" ?]"))
		assert.ErrorContains(t, err, "line 3, column 2", "%q", end)
	}
}
