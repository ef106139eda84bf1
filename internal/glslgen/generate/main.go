// Command generate writes the GLSL of all kernel code in the module whose root is its argument.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/bvhcheck/bvhcheck/internal/glslgen"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate MODULE-ROOT")
	}
	outputs, err := glslgen.Generate(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range outputs {
		name = filepath.Join(os.Args[1], name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
