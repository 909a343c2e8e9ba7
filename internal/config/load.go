package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/textfile"
)

// Find returns the nearest folder, at or above dir, that holds a config.
// Symlinks are resolved first, so every way into a module finds the same root.
func Find(dir string) (string, error) {
	dir, err := resolve(dir)
	if err != nil {
		return "", err
	}
	for {
		_, err := os.Lstat(filepath.Join(dir, FileName))
		switch {
		case err == nil:
			return dir, nil
		case !errors.Is(err, fs.ErrNotExist):
			return "", fmt.Errorf("looking for the config: %w", err)
		case dir == filepath.Dir(dir):
			return "", fmt.Errorf("%w; `surety init` writes one", ErrNotFound)
		}
		dir = filepath.Dir(dir)
	}
}

// Load reads and validates the config in root. Its error holds an *Error for
// each fault, one a line.
func Load(root string) (*Config, error) {
	root, err := resolve(root)
	if err != nil {
		return nil, err
	}
	return LoadFrom(root, func(name string) (string, []byte, error) {
		path, err := filepath.EvalSymlinks(filepath.Join(root, name))
		if err != nil {
			return "", nil, err
		}
		text, err := textfile.Read(path, textfile.Config)
		return path, text, err
	})
}

// LoadOrEmpty is [Load] for a module that need not have a config.
func LoadOrEmpty(root string) (*Config, error) {
	if _, err := os.Lstat(filepath.Join(root, FileName)); errors.Is(err, fs.ErrNotExist) {
		return &Config{Root: root}, nil
	}
	return Load(root)
}

// ReadFunc gives the text of a file that is named from the root, and its absolute path without symlinks.
type ReadFunc func(name string) (path string, text []byte, err error)

// LoadFrom is [Load] for files that need not be on disk, such as those of a commit.
func LoadFrom(root string, source ReadFunc) (*Config, error) {
	l := loader{config: &Config{Root: root}, source: source, digest: digest.New(), seen: map[string]bool{}}
	if err := l.read(FileName, Pos{File: FileName}); err != nil {
		return nil, err
	}
	l.config.Digest = l.digest.Sum()
	l.config.GrantsWaivers = l.config.Policy.Waivers == PolicyAllow // before the default is filled in
	if err := validate(l.config, l.policyAt); err != nil {
		return nil, err
	}
	return l.config, nil
}

func resolve(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", fmt.Errorf("looking for the config: %w", err)
	}
	return dir, nil
}

// document is the schema of one file.
type document struct {
	Include     []include       `yaml:"include"`
	Checks      []Check         `yaml:"checks"`
	Policy      *declaredPolicy `yaml:"policy"`
	Models      []Model         `yaml:"models"`
	Proofs      []Proof         `yaml:"proofs"`
	Mutants     []Mutant        `yaml:"mutants"`
	Mutate      Mutate          `yaml:"mutate"`
	Nightly     *Nightly        `yaml:"nightly"`
	Assumptions []Assumption    `yaml:"assumptions"`
	Claims      []Claim         `yaml:"claims"`
	Guides      *Guides         `yaml:"guides"`
	Rules       []Rule          `yaml:"rules"`
	Assurance   *Assurance      `yaml:"assurance"`
	Corpus      *include        `yaml:"corpus"`
	Specs       *Specs          `yaml:"specs"`
}

type include struct {
	pos  Pos
	path string
}

type declaredPolicy struct {
	Policy
	pos Pos
}

type loader struct {
	config *Config
	source ReadFunc
	// policyAt is the zero Pos until a file declares the policy.
	policyAt Pos
	digest   *digest.Framer
	// chain holds the files being read, outermost first, and seen every file
	// begun. Both go by resolved path, so a symlink cannot hide a cycle.
	chain []string
	seen  map[string]bool
}

func (l *loader) read(name string, from Pos) error {
	path, text, err := l.source(name)
	if err != nil {
		return from.errorf("cannot read %s: %v", name, err)
	}
	switch {
	case slices.Contains(l.chain, path):
		cycle := strings.Join(append(l.chain, path), " -> ")
		return from.errorf("include cycle: %s", strings.ReplaceAll(cycle, l.config.Root+"/", ""))
	case l.seen[path]:
		return nil
	case len(l.chain) >= maxNesting:
		return from.errorf("includes go past the nesting limit of %d", maxNesting)
	}
	l.seen[path] = true
	l.digest.Add(name, string(text))
	doc, err := decodeDocument(name, string(text))
	if err != nil {
		return err
	}

	l.chain = append(l.chain, path)
	for _, included := range doc.Include {
		name, err := localPath(included.path)
		if err != nil {
			return included.pos.errorf("include: %v", err)
		}
		if err := l.read(name, included.pos); err != nil {
			return err
		}
	}
	l.chain = l.chain[:len(l.chain)-1]

	c := l.config
	if doc.Policy != nil {
		if l.policyAt != (Pos{}) {
			return doc.Policy.pos.errorf("policy: already declared at %s", l.policyAt)
		}
		c.Policy, l.policyAt = doc.Policy.Policy, doc.Policy.pos
	}
	if err := l.readNightly(doc.Nightly); err != nil {
		return err
	}
	if err := l.readSpecs(doc.Specs); err != nil {
		return err
	}
	if err := l.readRegister(doc); err != nil {
		return err
	}
	c.Checks = append(c.Checks, doc.Checks...)
	c.Models = append(c.Models, doc.Models...)
	c.Proofs = append(c.Proofs, doc.Proofs...)
	c.Mutants = append(c.Mutants, doc.Mutants...)
	c.Mutate.Packages = append(c.Mutate.Packages, doc.Mutate.Packages...)
	c.Mutate.Equivalent = append(c.Mutate.Equivalent, doc.Mutate.Equivalent...)
	c.Assumptions = append(c.Assumptions, doc.Assumptions...)
	c.Claims = append(c.Claims, doc.Claims...)
	return l.readCorpus(doc.Corpus)
}

// localPath refuses a path outside the root, which no fingerprint would cover.
func localPath(path string) (string, error) {
	if !filepath.IsLocal(path) {
		return "", fmt.Errorf("%q must be a path below the root, relative to it", path)
	}
	return filepath.ToSlash(filepath.Clean(path)), nil
}
