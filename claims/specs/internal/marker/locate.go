package marker

import (
	"bytes"
	"go/build"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
)

// maxSource is the size past which a file is not searched for markers.
const maxSource = 4 << 20

var (
	spelled  = regexp.MustCompile(`proof:([^\pC:/\\]+:PROOF-[0-9]+:RULE-[0-9]+)`)
	testLike = regexp.MustCompile(`(?i)test|[._]spec\.`)
)

// Locator finds the file of a test among a project's files.
type Locator struct {
	root string
	// tests are those of the files that are named as tests are.
	files, tests []string
	// modules holds the folder of each Go module, by its path.
	modules map[string]string
	// functions holds, by folder and name, the test files that declare a function.
	functions map[string]map[string][]string
	// holders holds, by a marker's text, the files that spell it out. It is nil until it is needed.
	holders map[string][]string
}

// NewLocator takes the sorted slash paths of the files below root.
func NewLocator(root string, files []string) *Locator {
	l := &Locator{root: root, files: files, modules: map[string]string{}, functions: map[string]map[string][]string{}}
	l.modules[gotest.ImportPath(root)] = "."
	for _, file := range files {
		if testLike.MatchString(file) {
			l.tests = append(l.tests, file)
		}
		if path.Base(file) != "go.mod" {
			continue
		}
		// Of two modules with one path, the deeper is a fixture or a copy.
		module := gotest.ImportPath(filepath.Join(root, path.Dir(file)))
		if dir, known := l.modules[module]; !known || dir != "." && strings.Count(file, "/") <= strings.Count(dir, "/") {
			l.modules[module] = path.Dir(file)
		}
	}
	return l
}

// File returns the path of the proof's test file, or "" if that cannot be told. The test ran in the folder cwd.
func (l *Locator) File(p Proof, cwd string) string {
	for _, candidates := range []func() []string{
		func() []string { return l.reported(p.File, cwd) },
		func() []string { return l.declaring(p) },
		func() []string { return named(l.holding(p.Mark), p.Class) },
		func() []string { return l.holding(p.Mark) },
		func() []string { return named(l.tests, p.Class) },
	} {
		if found := candidates(); len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

// Written returns the path from the root of a test_file in a proof file. A runner may give it in
// full, or from its own folder. One that leads to no file, or to several, stays as it is.
func (l *Locator) Written(file, cwd string) string {
	if _, err := os.Stat(filepath.Join(l.root, file)); err == nil {
		return file
	}
	found := l.reported(file, cwd)
	if tail := "/" + path.Clean(file); found == nil {
		found = filter(l.files, func(listed string) bool { return strings.HasSuffix(listed, tail) })
	}
	if len(found) != 1 {
		return file
	}
	return found[0]
}

func (l *Locator) reported(file, cwd string) []string {
	for _, base := range []string{filepath.Join(l.root, cwd), l.root} {
		below, _ := filepath.Rel(l.root, fspath.Real(base, file)) // Both are absolute.
		if _, known := slices.BinarySearch(l.files, below); known {
			return []string{below}
		}
	}
	return nil
}

// declaring lists the files with the function of a Go test. A JUnit report gives its package as the class.
func (l *Locator) declaring(p Proof) []string {
	function, _, _ := strings.Cut(p.Test, "/")
	pkg := p.Package + p.Class
	for end := len(pkg); end > 0; end = strings.LastIndex(pkg[:end], "/") {
		dir, known := l.modules[pkg[:end]]
		if !known {
			continue
		}
		files := l.declarers(path.Join(dir, pkg[end:]), function)
		if len(files) < 2 {
			return files
		}
		// Build constraints chose among them.
		for _, fits := range []func(file string) bool{
			func(file string) bool { return bytes.Contains(l.read(file), []byte(p.text())) },
			func(file string) bool {
				built, _ := build.Default.MatchFile(filepath.Join(l.root, path.Dir(file)), path.Base(file))
				return built
			},
		} {
			if fitting := filter(files, fits); len(fitting) > 0 {
				files = fitting
			}
		}
		return files
	}
	return nil
}

func (l *Locator) declarers(dir, function string) (files []string) {
	if l.functions[dir] == nil {
		l.functions[dir], _ = gotest.Functions(filepath.Join(l.root, dir)) // What cannot be read was not built.
	}
	for _, name := range l.functions[dir][function] {
		files = append(files, path.Join(dir, name))
	}
	return files
}

func (l *Locator) holding(m Mark) []string {
	if l.holders == nil {
		l.holders = map[string][]string{}
		for _, file := range l.files {
			if path.Ext(file) == ".md" {
				continue
			}
			for _, match := range spelled.FindAllSubmatch(l.read(file), -1) {
				if text := string(match[1]); !slices.Contains(l.holders[text], file) {
					l.holders[text] = append(l.holders[text], file)
				}
			}
		}
	}
	return l.holders[m.text()]
}

// read returns nothing for what cannot be a test's source.
func (l *Locator) read(file string) []byte {
	full := filepath.Join(l.root, file)
	if info, err := os.Stat(full); err != nil || !info.Mode().IsRegular() || info.Size() > maxSource {
		return nil
	}
	text, _ := os.ReadFile(full)
	return text
}

// named lists the files that a class is named after, as tests/test_cart.py is by tests.test_cart.TestTotal.
func named(files []string, class string) []string {
	dotted := strings.NewReplacer("/", ".", `\`, ".", "$", ".")
	class = dotted.Replace(class)
	for end := len(class); end > 0; end = strings.LastIndex(class[:end], ".") {
		found := filter(files, func(file string) bool {
			return strings.HasSuffix("."+dotted.Replace(strings.TrimSuffix(file, path.Ext(file))), "."+class[:end])
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func filter(files []string, keep func(file string) bool) (kept []string) {
	for _, file := range files {
		if keep(file) {
			kept = append(kept, file)
		}
	}
	return kept
}
