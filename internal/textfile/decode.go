package textfile

import (
	"encoding"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Unmarshaler is a type that decodes itself and keeps the file's positions in
// its errors, which a json.Unmarshaler cannot.
type Unmarshaler interface {
	UnmarshalValue(Value) error
}

// Decode stores v in what into points to, following the json tags of structs.
// Unlike encoding/json, it refuses keys that are unknown, repeated or in the
// wrong case. Null leaves a key's field alone. It honours [Unmarshaler],
// json.Unmarshaler and encoding.TextUnmarshaler, in that order.
// The error is an [*Error].
func (v Value) Decode(into any) error {
	if !v.Present() {
		return nil
	}
	return v.decode(reflect.ValueOf(into).Elem())
}

func (v Value) decode(into reflect.Value) error {
	if done, err := v.decodeByMethod(into); done {
		return err
	}
	switch into.Kind() {
	case reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		return v.decode(into.Elem())
	case reflect.Struct:
		return v.decodeStruct(into)
	case reflect.Map:
		return v.decodeMap(into)
	case reflect.Slice, reflect.Array:
		return v.decodeList(into)
	case reflect.String:
		into.SetString(v.Text())
		return v.Expect(String)
	case reflect.Bool:
		into.SetBool(v.doc.text[v.start] == 't')
		return v.Expect(Bool)
	case reflect.Interface:
		return v.place(json.Unmarshal(v.Raw(), into.Addr().Interface()))
	}
	return v.decodeNumber(into)
}

// Expect returns an error unless v is of the given kind.
func (v Value) Expect(kind Kind) error {
	switch found := v.Kind(); found {
	case kind:
		return nil
	case Bool, Number, String:
		return v.Errorf("expected %s, found %.80s", kind, v.Raw())
	default:
		return v.Errorf("expected %s, found %s", kind, found)
	}
}

func (v Value) decodeByMethod(into reflect.Value) (done bool, err error) {
	switch target := into.Addr().Interface().(type) {
	case *Value:
		*target = v
	case Unmarshaler:
		err = target.UnmarshalValue(v)
	case json.Unmarshaler:
		err = target.UnmarshalJSON(v.Raw())
	case encoding.TextUnmarshaler:
		if err = v.Expect(String); err == nil {
			err = target.UnmarshalText(v.text())
		}
	default:
		return false, nil
	}
	return true, v.place(err)
}

// place gives err the position of v, unless it has one in this file.
func (v Value) place(err error) error {
	if err == nil {
		return nil
	}
	if placed, ok := errors.AsType[*Error](err); ok && placed.File == v.doc.file {
		return err
	}
	return v.Errorf("%w", err)
}

func (v Value) decodeStruct(into reflect.Value) error {
	if err := v.Expect(Object); err != nil {
		return err
	}
	fields := fieldsOf(into.Type())
	seen := make([]int, 0, 16)
	for key, value := range v.Members() {
		i, ok := fields.byName[string(key.text())]
		if !ok {
			return key.Errorf("%w", Unknown("key", key.Text(), fields.names))
		}
		if slices.Contains(seen, i) {
			return key.repeated()
		}
		seen = append(seen, i)
		if value.Kind() == Null {
			continue
		}
		if err := value.decode(into.FieldByIndex(fields.indices[i])); err != nil {
			return err
		}
	}
	return nil
}

func (v Value) repeated() error { return v.Errorf("the key %.80q is given twice", v.Text()) }

func (v Value) decodeMap(into reflect.Value) error {
	if err := v.Expect(Object); err != nil {
		return err
	}
	into.Set(reflect.MakeMap(into.Type()))
	for key, value := range v.Members() {
		if into.Len() == MaxKeys {
			return v.Errorf("the object has more than the limit of %d keys", MaxKeys)
		}
		k, element := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		if err := key.decode(k); err != nil {
			return err
		}
		if into.MapIndex(k).IsValid() {
			return key.repeated()
		}
		if err := value.decode(element); err != nil {
			return err
		}
		into.SetMapIndex(k, element)
	}
	return nil
}

// Len returns the number of elements of an array, and 0 for any other value.
func (v Value) Len() int {
	n := 0
	for range v.Elements() {
		n++
	}
	return n
}

// Limits on what [Value.Decode] puts in a slice and in a map, where a few bytes of JSON cost many.
// Read longer arrays through [Value.Elements].
const (
	MaxElements = 1 << 22
	MaxKeys     = 1 << 16
)

func (v Value) decodeList(into reflect.Value) error {
	if err := v.Expect(Array); err != nil {
		return err
	}
	switch n := v.Len(); {
	case n > MaxElements:
		return v.Errorf("the array has %d elements, more than the limit of %d", n, MaxElements)
	case into.Kind() == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), n, n))
	case n != into.Len():
		return v.Errorf("expected %d elements, found %d", into.Len(), n)
	}
	i := 0
	for element := range v.Elements() {
		if err := element.decode(into.Index(i)); err != nil {
			return err
		}
		i++
	}
	return nil
}

func (v Value) decodeNumber(into reflect.Value) error {
	if err := v.Expect(Number); err != nil {
		return err
	}
	text, bits := v.Text(), into.Type().Bits()
	switch {
	case into.CanInt():
		n, err := strconv.ParseInt(wholeNumber(text), 10, bits)
		if err != nil {
			return v.Errorf("expected a whole number from %d to %d, found %.80s", int64(math.MinInt64)>>(64-bits), int64(math.MaxInt64)>>(64-bits), text)
		}
		into.SetInt(n)
	case into.CanUint():
		n, err := strconv.ParseUint(wholeNumber(text), 10, bits)
		if err != nil {
			return v.Errorf("expected a whole number from 0 to %d, found %.80s", uint64(math.MaxUint64)>>(64-bits), text)
		}
		into.SetUint(n)
	default:
		f, err := strconv.ParseFloat(text, bits)
		if err != nil {
			return v.Errorf("%.80s does not fit a float%d", text, bits)
		}
		into.SetFloat(f)
	}
	return nil
}

// wholeNumber rewrites 12.0 and 1e3, which scripts print, as digits. Past 2^53
// such a number has probably been rounded, and is left to be refused.
func wholeNumber(text string) string {
	if !strings.ContainsAny(text, ".eE") {
		return text
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) >= 1<<53 {
		return text
	}
	return strconv.FormatInt(int64(f), 10)
}

// structFields lists a struct's keys in the order of their fields.
type structFields struct {
	names   []string
	indices [][]int
	byName  map[string]int
}

var fieldCache sync.Map // reflect.Type to *structFields

func fieldsOf(t reflect.Type) *structFields {
	cached, _ := fieldCache.Load(t)
	if fields, ok := cached.(*structFields); ok {
		return fields
	}
	fields := &structFields{byName: map[string]int{}}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || name == "-" || field.Anonymous && name == "" {
			continue
		}
		if name == "" {
			name = field.Name
		}
		fields.byName[name] = len(fields.names)
		fields.names = append(fields.names, name)
		fields.indices = append(fields.indices, field.Index)
	}
	fieldCache.Store(t, fields)
	return fields
}
