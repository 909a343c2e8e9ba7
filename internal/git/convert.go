package git

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Config holds the settings that decide when a working file equals a blob.
type Config struct {
	// FileMode is false where the executable bit means nothing.
	FileMode bool
	// Symlinks is false where a link is checked out as a plain file.
	Symlinks bool
	// drivers has every filter driver that is mentioned, and whether it has a command.
	drivers map[string]bool
}

// Config reads the settings as they are now.
func (r *Repo) Config(ctx context.Context) (Config, error) {
	// This type has git spell booleans one way and leave commands alone.
	out, err := r.Output(ctx, "config", "-z", "--type=bool-or-str", "--get-regexp", `^(core\.(filemode|symlinks)$|filter\.)`)
	if err != nil && !saidNo(err) {
		return Config{}, err
	}
	return parseConfig(out), nil
}

func parseConfig(out []byte) Config {
	settings := map[string]string{}
	_, all := records(out)
	for record := range all {
		key, value, _ := strings.Cut(record, "\n")
		settings[key] = value
	}
	config := Config{
		FileMode: settings["core.filemode"] != "false",
		Symlinks: settings["core.symlinks"] != "false",
		drivers:  map[string]bool{},
	}
	for key := range settings {
		rest, isFilter := strings.CutPrefix(key, "filter.")
		if dot := strings.LastIndexByte(rest, '.'); isFilter && dot >= 0 {
			name := rest[:dot]
			config.drivers[name] = config.drivers[name] || slices.Contains(filterCommands, rest[dot+1:])
		}
	}
	return config
}

// filterCommands are the settings of a driver that name a program.
var filterCommands = []string{"clean", "smudge", "process"}

// Filters holds, in order, the paths of the regular files that attributes route through a filter.
type Filters struct {
	// Driven go through a configured driver. A filter attribute that names none has no effect in git.
	Driven []string
	// LFS have filter=lfs, here or by the tracked attributes alone. It is filled in only on request,
	// and then that driver is not among Driven.
	LFS []string
}

// Filters sorts out the entries that have a filter. With withLFS it also finds the files that the
// project's attributes give to Git LFS where that is not installed.
func (r *Repo) Filters(ctx context.Context, config Config, entries []IndexEntry, withLFS bool) (Filters, error) {
	if len(config.drivers) == 0 && (!withLFS || !slices.ContainsFunc(entries, isAttributes)) {
		return Filters{}, nil
	}
	var paths []string
	for _, entry := range entries {
		if entry.Mode.isFile() {
			paths = append(paths, entry.Path)
		}
	}
	paths = slices.Compact(paths)
	drivers, err := r.driversOf(ctx, paths)
	if err != nil {
		return Filters{}, err
	}
	var tracked []string
	if withLFS {
		if tracked, err = r.trackedDrivers(ctx, entries, paths); err != nil {
			return Filters{}, err
		}
	}
	var found Filters
	for i, path := range paths {
		isLFS := withLFS && drivers[i] == lfs
		if isLFS || tracked != nil && tracked[i] == lfs {
			found.LFS = append(found.LFS, path)
		}
		if !isLFS && config.drivers[drivers[i]] {
			found.Driven = append(found.Driven, path)
		}
	}
	return found, nil
}

// driversOf returns each path's filter attribute.
func (r *Repo) driversOf(ctx context.Context, paths []string) ([]string, error) {
	var input strings.Builder
	for _, path := range paths {
		input.WriteString(path)
		input.WriteByte(0)
	}
	q := r.query("check-attr", "-z", "--stdin", "filter")
	q.stdin = strings.NewReader(input.String())
	out, err := q.run(ctx)
	if err != nil {
		return nil, err
	}
	count, all := records(out)
	if count != 3*len(paths) {
		return nil, unexpected("check-attr", string(out))
	}
	drivers := make([]string, 0, len(paths))
	for answer := range slices.Chunk(slices.AppendSeq(make([]string, 0, count), all), 3) {
		drivers = append(drivers, answer[2])
	}
	return drivers, nil
}

// pathQuoter escapes what would end a C-quoted line early.
var pathQuoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// BlobIDs returns the id that each regular working file would have after git's
// built-in conversions: line endings, ident and working-tree-encoding. The
// filter drivers in config are switched off, and no object is written.
func (r *Repo) BlobIDs(ctx context.Context, config Config, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	var input strings.Builder
	for _, path := range paths {
		input.WriteString(`"` + pathQuoter.Replace(path) + "\"\n")
	}
	q := r.query("hash-object", "--stdin-paths")
	q.stdin = strings.NewReader(input.String())
	q.env = append(q.env, config.withoutFilters()...)
	out, err := q.run(ctx)
	if err != nil {
		return nil, err
	}
	ids := strings.Fields(string(out))
	if len(ids) != len(paths) {
		return nil, unexpected("hash-object", string(out))
	}
	return ids, nil
}

// withoutFilters returns variables that empty every driver's settings. Unlike
// `git -c`, they can name a driver that has "=" in its name.
func (c Config) withoutFilters() []string {
	var env []string
	count := 0
	for name := range c.drivers {
		for _, setting := range append([]string{"required"}, filterCommands...) {
			env = append(env,
				fmt.Sprintf("GIT_CONFIG_KEY_%d=filter.%s.%s", count, name, setting),
				fmt.Sprintf("GIT_CONFIG_VALUE_%d=", count))
			count++
		}
	}
	return append(env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
}
