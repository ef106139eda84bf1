package glslgen

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	module        = "github.com/bvhcheck/bvhcheck"
	translateMark = "//glsl:translate"
	tableMark     = "//glsl:table "
)

// unit is a package of the module.
type unit struct {
	dir   string // from the module's root, with slashes
	types *types.Package
	files []*ast.File // those to translate
}

// program holds the packages that have kernel code, and what they import.
// It checks types from source and without the go command, so that it works on a
// package whose embedded GLSL does not exist yet.
type program struct {
	root      string
	fset      *token.FileSet
	info      *types.Info
	units     map[string]*unit
	standard  types.Importer
	functions map[*types.Func]*ast.FuncDecl
	tables    map[*types.TypeName]string
	kernel    map[*token.File]bool
	effects   map[*types.Func]*effects
	errors    []error
}

func load(root string) (*program, error) {
	p := &program{
		root: root, fset: token.NewFileSet(), units: map[string]*unit{},
		info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		},
		functions: map[*types.Func]*ast.FuncDecl{}, tables: map[*types.TypeName]string{},
		kernel: map[*token.File]bool{}, effects: map[*types.Func]*effects{},
	}
	p.standard = importer.ForCompiler(p.fset, "source", nil)
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		if err == nil && bytes.HasPrefix(text, []byte(translateMark)) {
			_, err = p.unit(path.Dir(name))
		}
		return err
	})
	return p, errors.Join(append(p.errors, err)...)
}

func (p *program) unit(dir string) (*unit, error) {
	if u := p.units[dir]; u != nil {
		return u, nil
	}
	u := &unit{dir: dir}
	p.units[dir] = u
	listed, err := build.ImportDir(filepath.Join(p.root, dir), 0)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range listed.GoFiles {
		text, err := os.ReadFile(filepath.Join(listed.Dir, name))
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(p.fset, path.Join(dir, name), text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if bytes.HasPrefix(text, []byte(translateMark)) {
			u.files = append(u.files, file)
			p.kernel[p.fset.File(file.Pos())] = true
		}
		files = append(files, file)
	}
	config := types.Config{
		Importer:         importerFunc(func(path string) (*types.Package, error) { return p.imported(u, path) }),
		IgnoreFuncBodies: len(u.files) == 0,
		// Other files have errors, because most of what they import is not loaded.
		Error: func(err error) {
			var typeError types.Error
			if errors.As(err, &typeError) && p.isKernel(typeError.Pos) {
				p.errors = append(p.errors, err)
			}
		},
	}
	u.types, _ = config.Check(module+"/"+dir, p.fset, files, p.info)
	for _, file := range u.files {
		p.index(file)
	}
	return u, nil
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (p *program) imported(by *unit, path string) (*types.Package, error) {
	if dir, ok := strings.CutPrefix(path, module+"/"); ok {
		u, err := p.unit(dir)
		if err != nil {
			return nil, err
		}
		return u.types, nil
	}
	if path == "unsafe" || slices.ContainsFunc(by.files, func(f *ast.File) bool { return slices.Contains(importsOf(f), path) }) {
		return p.standard.Import(path)
	}
	return nil, errors.ErrUnsupported
}

func importsOf(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, `"`))
	}
	return paths
}

// index notes a file's functions and tables.
func (p *program) index(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if f, ok := p.info.Defs[decl.Name].(*types.Func); ok {
				p.functions[f] = decl
			}
		case *ast.GenDecl:
			if decl.Tok != token.TYPE || decl.Doc == nil {
				continue
			}
			for _, comment := range decl.Doc.List {
				if name, ok := strings.CutPrefix(comment.Text, tableMark); ok {
					p.tables[p.info.Defs[decl.Specs[0].(*ast.TypeSpec).Name].(*types.TypeName)] = name
				}
			}
		}
	}
}

func (p *program) isKernel(pos token.Pos) bool { return p.kernel[p.fset.File(pos)] }

// refuse notes something that is outside the subset. It returns a stand-in for its text.
func (p *program) refuse(pos token.Pos, format string, args ...any) string {
	err := fmt.Errorf("%s: %s", p.fset.Position(pos), fmt.Sprintf(format, args...))
	if !slices.ContainsFunc(p.errors, func(e error) bool { return e.Error() == err.Error() }) {
		p.errors = append(p.errors, err)
	}
	return "?"
}
