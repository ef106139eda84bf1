package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
)

// What the first bytes of each kind of output contain.
const (
	pageMark    = "<!DOCTYPE html>"
	pictureMark = "\x89PNG"
	profileMark = `"displayTimeUnit"`
)

// spareInputs refuses an output that would replace one of the inputs, or a file of a
// capture among them. An earlier output, which has the mark, may be replaced anywhere.
func spareInputs(output, mark string, inputs ...string) error {
	if !holdsOtherData(output, mark) {
		return nil
	}
	for _, input := range inputs {
		if filepath.Base(input) == "capture.json" {
			input = filepath.Dir(input)
		}
		if isWithin(output, input) {
			return usagef("%s may be an input, and will not be replaced: choose another name, or remove it first", output)
		}
	}
	return nil
}

func holdsOtherData(path, mark string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(2*len(mark))))
	return err == nil && !bytes.Contains(start, []byte(mark))
}

// isWithin tells whether a file is the place, or lies below it, by whichever names they go.
func isWithin(file, place string) bool {
	outer, err := os.Stat(place)
	if err == nil {
		file, err = filepath.Abs(file)
	}
	if err == nil {
		file, err = filepath.EvalSymlinks(file)
	}
	for last := ""; err == nil && file != last; last, file = file, filepath.Dir(file) {
		if info, err := os.Stat(file); err == nil && os.SameFile(info, outer) {
			return true
		}
	}
	return false
}
