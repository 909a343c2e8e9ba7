package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"path"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
)

// Cargo is chains on their way between stores. Its files are named by digests, as they are below
// imports/, so snapshots share what they have in common.
type Cargo struct {
	// Name is for messages.
	Name   string
	Chains []Listed
	Files  []string
	// Open is asked only for names in Files.
	Open func(name string) (io.ReadCloser, error)
}

// Listed is a snapshot of the chain with this name.
type Listed struct {
	Chain string `json:"chain"`
	history.Snapshot
}

// ErrBadCargo is the error for a cargo that is not whole. Nothing was written.
var ErrBadCargo = errors.New("not a whole bundle")

// The limits on a cargo's records, which are held in memory. One that forks share counts for each.
const (
	maxRecords     = 500_000
	maxRecordBytes = 512 << 20
)

func carriedRecord(chain, digest string) string { return chain + "/" + digest + ".json" }

func carriedFolder(a *history.Attempt) string { return a.Subject.Name() + "/" + a.EndDigest() }

// runFiles are in the folder of each attempt that hasRunFiles. Other logs have no digest, and stay behind.
var runFiles = []string{receipt.File, receipt.StdoutLog, receipt.StderrLog}

func hasRunFiles(a *history.Attempt) bool { return a.Source == nil && a.Finish.Receipt != "" }

// eachFile visits a chain's files, with their names in a cargo and in the store that holds the chain.
func eachFile(chain *history.Chain, imported bool, visit func(carried, stored string)) {
	name := chain.Subject.Name()
	for i, digest := range chain.Digests {
		if carried := carriedRecord(name, digest); imported {
			visit(carried, importedFile(carried))
		} else {
			visit(carried, recordFile(name, i+1))
		}
	}
	for _, a := range chain.Attempts {
		if hasRunFiles(a) {
			for _, file := range runFiles {
				visit(path.Join(carriedFolder(a), file), path.Join(FolderOf(a), file))
			}
		}
	}
}

// inspection is a cargo, and what was found to be in it.
type inspection struct {
	Cargo
	chains []*history.Chain
	// sums has each file of the cargo, with its SHA-256 once a chain has accounted for it.
	sums           map[string]string
	records, bytes int
}

// inspect reads all of a cargo, and writes nothing.
func inspect(ctx context.Context, cargo Cargo) (*inspection, error) {
	in := &inspection{Cargo: cargo, sums: map[string]string{}}
	for _, name := range cargo.Files {
		if _, twice := in.sums[name]; twice {
			return nil, fmt.Errorf("it holds %q twice", name)
		}
		in.sums[name] = ""
	}
	heads := map[string]bool{}
	for _, listed := range cargo.Chains {
		if heads[listed.Head] {
			return nil, fmt.Errorf("it lists the snapshot %s twice", listed.Head)
		}
		heads[listed.Head] = true
		if err := in.chain(ctx, listed); err != nil {
			return nil, err
		}
	}
	for _, chain := range in.chains {
		for _, f := range chain.Imports {
			if in.sums[carriedRecord(chain.Subject.Name(), f.Head)] == "" {
				return nil, fmt.Errorf("chain %s imported the snapshot %q, which is missing", chain.Subject.Name(), f.Head)
			}
		}
	}
	for _, name := range cargo.Files {
		if in.sums[name] == "" {
			return nil, fmt.Errorf("it holds %q, which no chain accounts for", name)
		}
	}
	return in, nil
}

func (in *inspection) chain(ctx context.Context, listed Listed) error {
	chain, err := history.Unwind(listed.Chain, listed.Snapshot, func(sum string) ([]byte, error) {
		data, err := in.read(ctx, carriedRecord(listed.Chain, sum))
		in.records, in.bytes = in.records+1, in.bytes+len(data)
		if in.records > maxRecords || in.bytes > maxRecordBytes {
			return nil, fmt.Errorf("the chains are over the limit of %d records, or of %d MiB of them", maxRecords, maxRecordBytes>>20)
		}
		return data, err
	})
	if err != nil {
		return fmt.Errorf("chain %q: %w", listed.Chain, err)
	}
	for _, a := range chain.Attempts {
		if hasRunFiles(a) {
			if err := in.run(ctx, a); err != nil {
				return fmt.Errorf("attempt %s: %w", a.Attempt, err)
			}
		}
	}
	in.chains = append(in.chains, chain)
	return nil
}

// run holds an attempt's receipt to its record, and its logs to the receipt.
func (in *inspection) run(ctx context.Context, a *history.Attempt) error {
	name := path.Join(carriedFolder(a), receipt.File)
	if in.sums[name] != "" {
		return nil // a fork has it too
	}
	data, err := in.read(ctx, name)
	if err != nil {
		return err
	}
	if in.sums[name] != a.Finish.Receipt {
		return fmt.Errorf("%s: %w", name, errAltered)
	}
	r, codes := receipt.Decode(data)
	if r == nil {
		return fmt.Errorf("%s cannot be read, and may be from a newer Surety: %s", name, codes)
	}
	for i, log := range []receipt.Log{r.Logs.Stdout, r.Logs.Stderr} {
		name := path.Join(carriedFolder(a), runFiles[i+1])
		if err := in.stream(ctx, name, log.SHA256, func(r io.Reader) error { _, err := io.Copy(io.Discard, r); return err }); err != nil {
			return err
		}
		in.sums[name] = log.SHA256
	}
	return nil
}

func (in *inspection) open(name string) (io.ReadCloser, error) {
	if _, held := in.sums[name]; !held {
		return nil, fmt.Errorf("%q is missing", name)
	}
	return in.Open(name)
}

// read is for a record or a receipt.
func (in *inspection) read(ctx context.Context, name string) ([]byte, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	file, err := in.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, maxFileBytes+1)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	} else if data.Len() > maxFileBytes {
		return nil, fmt.Errorf("%s is over the record limit of %d MiB", name, maxFileBytes>>20)
	}
	in.sums[name] = digest.Bytes(data.Bytes())
	return data.Bytes(), nil
}

// stream hands on a file whose end is an error unless it has this SHA-256.
func (in *inspection) stream(ctx context.Context, name, sum string, use func(io.Reader) error) error {
	file, err := in.open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := use(&verifying{ctx: ctx, from: file, hash: sha256.New(), want: sum}); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

var errAltered = errors.New("it was altered")

type verifying struct {
	ctx  context.Context
	from io.Reader
	hash hash.Hash
	want string
}

func (v *verifying) Read(p []byte) (int, error) {
	if v.ctx.Err() != nil {
		return 0, context.Cause(v.ctx)
	}
	n, err := v.from.Read(p)
	v.hash.Write(p[:n])
	if errors.Is(err, io.EOF) && hex.EncodeToString(v.hash.Sum(nil)) != v.want {
		return n, errAltered
	}
	return n, err
}
