// Package memdisk is a store's disk in memory, shared by simulated processes that can die at any
// step. It is for tests, and for one goroutine.
package memdisk

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/digest"
)

// Root is where the disk's files are said to lie.
const Root = "/evidence"

// Disk is the files, by slash path, and who holds which lock.
type Disk struct {
	Files map[string][]byte
	locks map[string]*Process
}

// New returns an empty disk.
func New() *Disk { return &Disk{Files: map[string][]byte{}, locks: map[string]*Process{}} }

// Process is one process's view of the disk.
type Process struct {
	// Before, if set, is called before each operation, and may fail it, kill the process, or let
	// another process act. The operations are read, list, locked, create, replace and lock.
	Before func(operation, name string) error
	disk   *Disk
	dead   bool
}

// Process starts a process.
func (d *Disk) Process() *Process { return &Process{disk: d} }

// Store is the production store, as this process sees it. Its clock runs backwards.
func (p *Process) Store() store.Store {
	return store.Store{Disk: p, Now: func() time.Time { return time.Unix(int64(2e9-len(p.disk.Files)), 0) }}
}

// ErrDead is the error of every operation of a process that was killed.
var ErrDead = errors.New("the process is dead")

// Kill frees the process's locks, and lets it do nothing more.
func (p *Process) Kill() {
	p.dead = true
	maps.DeleteFunc(p.disk.locks, func(_ string, holder *Process) bool { return holder == p })
}

func (p *Process) step(operation, name string) error {
	if p.Before != nil && !p.dead {
		if err := p.Before(operation, name); err != nil {
			return err
		}
	}
	if p.dead {
		return ErrDead
	}
	return nil
}

// Read implements [store.Disk].
func (p *Process) Read(name string) ([]byte, error) {
	if err := p.step("read", name); err != nil {
		return nil, err
	}
	if data, exists := p.disk.Files[name]; exists {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

// List implements [store.Disk].
func (p *Process) List(dir string) ([]string, error) {
	if err := p.step("list", dir); err != nil {
		return nil, err
	}
	var names []string
	dir += "/"
	for name := range p.disk.Files {
		if below, inside := strings.CutPrefix(name, dir); inside {
			first, _, _ := strings.Cut(below, "/")
			names = append(names, first)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// Create implements [store.Disk].
func (p *Process) Create(name string, data []byte) error {
	if err := p.step("create", name); err != nil {
		return err
	}
	if _, exists := p.disk.Files[name]; exists {
		return fs.ErrExist
	}
	p.disk.Files[name] = data
	return nil
}

// Replace implements [store.Disk].
func (p *Process) Replace(name string, data []byte) error {
	err := p.step("replace", name)
	if err == nil {
		p.disk.Files[name] = data
	}
	return err
}

// Open implements [store.Disk].
func (p *Process) Open(name string) (io.ReadCloser, error) {
	data, err := p.Read(name)
	return io.NopCloser(bytes.NewReader(data)), err
}

// Put implements [store.Disk].
func (p *Process) Put(name string, from io.Reader) error {
	data, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	return p.Replace(name, data)
}

// Sync implements [store.Disk].
func (p *Process) Sync(string) error { return nil }

type lock struct {
	holder *Process
	name   string
}

func (l lock) Release() {
	if l.holder.disk.locks[l.name] == l.holder {
		delete(l.holder.disk.locks, l.name)
	}
}

// ErrWouldBlock is the error of a Lock that a real process would wait for.
var ErrWouldBlock = errors.New("another process holds the lock")

// Lock implements [store.Disk].
func (p *Process) Lock(_ context.Context, name string) (store.Lock, error) {
	if err := p.step("lock", name); err != nil {
		return nil, err
	}
	if p.disk.locks[name] != nil {
		return nil, ErrWouldBlock
	}
	p.disk.Files[name], p.disk.locks[name] = nil, p
	return lock{p, name}, nil
}

// Locked implements [store.Disk]. A lock whose file was deleted cannot be seen.
func (p *Process) Locked(name string) (bool, error) {
	err := p.step("locked", name)
	_, exists := p.disk.Files[name]
	return exists && p.disk.locks[name] != nil, err
}

// Evidence implements [store.Disk].
func (p *Process) Evidence(name string) decide.Evidence {
	dir := path.Dir(name)
	file := func(name string, inode uint64) decide.File {
		data, err := p.Read(name)
		if err != nil {
			return decide.File{Fault: decide.Missing}
		}
		return decide.File{Links: 1, ID: [2]uint64{1, inode}, Size: int64(len(data)), SHA256: digest.Bytes(data)}
	}
	return decide.Evidence{
		Dir: path.Join(Root, dir), Bytes: p.disk.Files[name], Receipt: file(name, 1),
		Stdout: file(path.Join(dir, receipt.StdoutLog), 2), Stderr: file(path.Join(dir, receipt.StderrLog), 3),
	}
}
