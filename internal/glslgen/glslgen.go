package glslgen

import (
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"
)

// sharedDirs maps the packages that every kernel holds to the folders of their GLSL.
var sharedDirs = map[string]string{"internal/kernel": "shaders/kernel", "cpu": "shaders/passes"}

// describedDir has intrinsics of its own, whose twins it writes from a layout description at run time.
const describedDir = "bvh/custom/internal/decoder"

// Generate translates the kernel code of the module at root. It returns the text
// of each GLSL file by its path from the root, or an error that has the file and
// line of everything that is outside the subset.
func Generate(root string) (map[string]string, error) {
	p, err := load(root)
	if err != nil {
		return nil, err
	}
	outputs := map[string]string{}
	for _, dir := range slices.Sorted(maps.Keys(p.units)) {
		u := p.units[dir]
		if len(u.files) == 0 {
			continue
		}
		if to, ok := sharedDirs[dir]; ok {
			for _, file := range u.files {
				name := strings.TrimSuffix(path.Base(p.nameOf(file)), ".go")
				outputs[path.Join(to, name+".glsl")] = heading(p.nameOf(file)) + p.translate(file)
			}
			continue
		}
		text := heading(dir)
		for _, file := range p.closure(u, nil) {
			text += "\n// " + p.nameOf(file) + "\n" + p.translate(file)
		}
		outputs[path.Join(dir, u.types.Name()+".glsl")] = text
	}
	return outputs, errors.Join(p.errors...)
}

func heading(source string) string {
	return fmt.Sprintf("// Code generated from %s by \"go generate ./shaders\". DO NOT EDIT.\n", source)
}

func (p *program) nameOf(file *ast.File) string { return p.fset.File(file.Pos()).Name() }

// closure appends the kernel code of a layout's package, and of the layouts that it imports.
func (p *program) closure(u *unit, files []*ast.File) []*ast.File {
	if u == nil || sharedDirs[u.dir] != "" || len(u.files) == 0 || slices.Contains(files, u.files[0]) {
		return files
	}
	files = append(files, u.files...)
	for _, file := range u.files {
		for _, imported := range importsOf(file) {
			files = p.closure(p.units[strings.TrimPrefix(imported, module+"/")], files)
		}
	}
	return files
}
